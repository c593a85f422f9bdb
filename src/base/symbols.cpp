#include "base/symbols.h"

namespace sheen {

Symbol Symbols::look_up(std::string_view text, IfAbsent if_absent) {
  char padded[kHeadSize] = {};
  const bool is_long = text.size() > kHeadSize;
  if (!is_long) text.copy(padded, kHeadSize);
  const char* const head = is_long ? text.data() : padded;
  const Entry wanted{text, word_at(head), word_at(head + 8)};
  const uint64_t hash = wanted.hash_of_head(hash_of_rest(text));
  const Symbol known = index_.find(hash, [&](Symbol symbol) {
    const Entry& entry = entries_[symbol.index];
    return entry.begins_like(wanted) && (!is_long || entry.text == text);
  });
  if (known || if_absent == IfAbsent::GiveNone) return known;
  if (if_absent == IfAbsent::AddCopy && !copies_all_texts_) text = arena_.copy_text(text);
  return add(text, wanted.first_word, wanted.second_word, hash);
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
  entries_.push_back({copies_all_texts_ ? arena_.copy_text(text) : text, first_word, second_word});
  index_.insert(hash, symbol);
  return symbol;
}

}  // namespace sheen
