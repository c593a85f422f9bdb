#include "driver/known_texts.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <utility>

namespace sheen::driver {

KnownTexts::Hash::Hash(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  low = hash.low64;
  high = hash.high64;
}

lex::SharedText KnownTexts::find(const std::string& path, Hash hash) const {
  const auto found = by_path_.find(path);
  return found != by_path_.end() && found->second.hash == hash ? found->second.text : nullptr;
}

void KnownTexts::add(const std::string& path, Hash hash, lex::SharedText text) {
  const auto memory_with = [&](const lex::SourceText& held) {
    return sizeof(Known) + sizeof held + path.size() + held.text().size();
  };
  const auto [entry, is_new] = by_path_.try_emplace(path, Known{hash, text});
  memory_ += memory_with(*text);
  if (!is_new) memory_ -= memory_with(*std::exchange(entry->second, {hash, std::move(text)}).text);
}

void KnownTexts::limit_to(size_t most_bytes) {
  if (memory_ > most_bytes) *this = {};
}

}  // namespace sheen::driver
