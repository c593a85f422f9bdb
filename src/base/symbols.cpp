#include "base/symbols.h"

namespace sheen {

Symbol Symbols::intern(std::string_view text) {
  char head[kHeadSize] = {};
  text.copy(head, kHeadSize);
  return intern(text, word_at(head), word_at(head + 8));
}

// Reads whole words, the last of which may overlap the one before.
uint64_t Symbols::hash_of_rest(std::string_view text) {
  uint64_t hash = 0;
  for (size_t at = kHeadSize; at < text.size(); at += 8) {
    hash = hash_mix(hash, word_at(&text[std::min(at, text.size() - 8)]));
  }
  return hash;
}

Symbol Symbols::add(std::string_view text, uint64_t first_word, uint64_t second_word, uint64_t hash) {
  const Symbol symbol(size());
  entries_.push_back({arena_.copy_text(text), first_word, second_word});
  index_.insert(hash, symbol);
  return symbol;
}

}  // namespace sheen
