#include "base/symbols.h"

#include <cstring>

namespace sheen {
namespace {

template <typename Word>
uint64_t load(const char* bytes) {
  Word word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

constexpr size_t kWordBytes = 8;

// Reads whole words, the last of which may overlap the one before. Texts of one size that fit a word have different
// digests.
uint64_t digest_of(std::string_view text) {
  const char* bytes = text.data();
  const size_t size = text.size();
  if (size == 0) return 0;
  if (size < 4)
    return load<uint8_t>(bytes) | load<uint8_t>(bytes + size / 2) << 8 | load<uint8_t>(bytes + size - 1) << 16;
  if (size <= kWordBytes) return load<uint32_t>(bytes) | load<uint32_t>(bytes + size - 4) << 32;
  uint64_t digest = 0;
  for (size_t at = 0; at + kWordBytes < size; at += kWordBytes) digest = hash_mix(digest, load<uint64_t>(bytes + at));
  return hash_mix(digest, load<uint64_t>(bytes + size - kWordBytes));
}

}  // namespace

Symbol Symbols::intern(std::string_view text) {
  const uint64_t digest = digest_of(text);
  const uint64_t hash = hash_mix(text.size() << 24, digest);
  const Symbol known = index_.find(hash, [&](Symbol symbol) {
    const Entry& entry = entries_[symbol.index];
    return entry.digest == digest && entry.text.size() == text.size() &&
           (text.size() <= kWordBytes || entry.text == text);
  });
  return known ? known : add(text, digest, hash);
}

Symbol Symbols::add(std::string_view text, uint64_t digest, uint64_t hash) {
  const Symbol symbol(size());
  entries_.push_back({arena_.copy_text(text), digest});
  index_.insert(hash, symbol);
  return symbol;
}

}  // namespace sheen
