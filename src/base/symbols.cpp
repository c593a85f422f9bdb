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

// Names are short, so this reads whole words, the last of which may overlap the one before.
uint64_t hash_text(std::string_view text) {
  const char* bytes = text.data();
  const size_t size = text.size();
  if (size == 0) return 0;
  if (size < 4) {
    return hash_mix(size, load<uint8_t>(bytes) << 8 | load<uint8_t>(bytes + size / 2) << 16 |
                              load<uint8_t>(bytes + size - 1) << 24);
  }
  if (size <= 8) return hash_mix(hash_mix(size, load<uint32_t>(bytes) << 8), load<uint32_t>(bytes + size - 4));
  uint64_t hash = size;
  for (size_t at = 0; at + 8 < size; at += 8) hash = hash_mix(hash, load<uint64_t>(bytes + at));
  return hash_mix(hash_mix(hash, load<uint64_t>(bytes + size - 8)), size);
}

}  // namespace

Symbol Symbols::intern(std::string_view text) {
  return index_.intern(
      hash_text(text), [&](Symbol symbol) { return texts_[symbol.index] == text; },
      [&] {
        texts_.push_back(arena_.copy_text(text));
        return Symbol(size() - 1);
      });
}

}  // namespace sheen
