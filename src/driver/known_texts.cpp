#include "driver/known_texts.h"

#include <utility>

namespace sheen::driver {

lex::SharedText KnownTexts::find(const std::string& path, ContentHash hash) const {
  const auto found = by_path_.find(path);
  return found != by_path_.end() && found->second.hash == hash ? found->second.text : nullptr;
}

void KnownTexts::add(const std::string& path, ContentHash hash, lex::SharedText text) {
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
