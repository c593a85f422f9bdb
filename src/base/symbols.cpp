#include "base/symbols.h"

namespace sheen {

Symbol Symbols::look_up(std::string_view text, IfAbsent if_absent) {
  char padded[kHeadSize] = {};
  const bool is_long = text.size() > kHeadSize;
  if (!is_long) text.copy(padded, kHeadSize);
  const char* const head = is_long ? text.data() : padded;
  const Entry wanted{text, word_at(head), word_at(head + 8)};
  Symbol& slot = slot_of(wanted.hash_of_head(hash_of_rest(text)), [&](const Entry& entry) {
    return entry.begins_like(wanted) && (!is_long || entry.text == text);
  });
  if (slot || if_absent == IfAbsent::GiveNone) return slot;
  if (if_absent == IfAbsent::AddCopy && !copies_all_texts_) text = arena_.copy_text(text);
  return add(text, wanted.first_word, wanted.second_word, slot);
}

// Reads whole words, the last of which may overlap the one before.
uint64_t Symbols::hash_of_rest(std::string_view text) {
  uint64_t hash = 0;
  for (size_t at = kHeadSize; at < text.size(); at += 8) {
    hash = hash_mix(hash, word_at(&text[std::min(at, text.size() - 8)]));
  }
  return hash;
}

Symbol Symbols::add(std::string_view text, uint64_t first_word, uint64_t second_word, Symbol& slot) {
  const Symbol symbol = slot = Symbol(size());
  entries_.push_back({copies_all_texts_ ? arena_.copy_text(text) : text, first_word, second_word});
  if (entries_.size() == entries_.capacity()) reserve(2 * entries_.size());
  return symbol;
}

void Symbols::reserve(size_t count) {
  if (count <= entries_.capacity()) return;
  entries_.reserve(count);
  slots_.assign(std::bit_ceil(4 * entries_.capacity()), Symbol());
  mask_ = static_cast<uint32_t>(slots_.size() - 1);
  for (uint32_t i = 0; i < size(); ++i) {
    const Entry& entry = entries_[i];
    slot_of(entry.hash_of_head(hash_of_rest(entry.text)), [](const Entry& /*other*/) { return false; }) = Symbol(i);
  }
}

}  // namespace sheen
