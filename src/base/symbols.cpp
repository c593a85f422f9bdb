#include "base/symbols.h"

namespace sheen {

Symbol Symbols::intern(std::string_view text) {
  Head head{};
  text.copy(reinterpret_cast<char*>(head.data()), sizeof head);
  return intern(text, head);
}

// Reads whole words, the last of which may overlap the one before.
uint64_t Symbols::hash_of_rest(std::string_view text) {
  uint64_t hash = 0;
  for (size_t at = sizeof(Head); at < text.size(); at += sizeof hash) {
    uint64_t word = 0;
    std::memcpy(&word, &text[std::min(at, text.size() - sizeof word)], sizeof word);
    hash = hash_mix(hash, word);
  }
  return hash;
}

Symbol Symbols::add(std::string_view text, Head head, uint64_t hash) {
  const Symbol symbol(size());
  entries_.push_back({arena_.copy_text(text), head});
  index_.insert(hash, symbol);
  return symbol;
}

}  // namespace sheen
