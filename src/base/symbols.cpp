#include "base/symbols.h"

#include <memory>

namespace sheen {

Symbol Symbols::look_up(std::string_view text, IfAbsent if_absent) {
  char padded[kHeadSize] = {};
  const bool is_long = text.size() > kHeadSize;
  if (!is_long) text.copy(padded, kHeadSize);
  const char* const head = is_long ? text.data() : padded;
  const Entry wanted{{word_at(head), word_at(head + 8)}, text};
  Symbol& slot = slot_of(wanted.hash_of_head(hash_of_rest(text)), [&](const Entry& entry) {
    return entry.begins_like(wanted) && (!is_long || entry.text == text);
  });
  if (slot || if_absent == IfAbsent::GiveNone) return slot;
  return add(text, wanted.head[0], wanted.head[1], slot);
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
  const Symbol symbol = slot = Symbol(size_);
  Entry& entry = *new (entries_ + size_) Entry{{first_word, second_word}};
  entry.text = text.size() > kHeadSize ? arena_.copy_text(text)
                                       : std::string_view(reinterpret_cast<const char*>(entry.head), text.size());
  if (++size_ == capacity_) reserve(2 * capacity_);
  return symbol;
}

void Symbols::reserve(size_t count) {
  if (count <= capacity_) return;
  auto* const larger = arena_.reserve<Entry>(count);
  std::uninitialized_copy_n(entries_, size_, larger);
  entries_ = larger;
  capacity_ = count;
  slots_.assign(std::bit_ceil(kSlotsForEachEntry * count), Symbol());
  mask_ = static_cast<uint32_t>(slots_.size() - 1);
  for (uint32_t i = 0; i < size(); ++i) {
    const Entry& entry = entries_[i];
    slot_of(entry.hash_of_head(hash_of_rest(entry.text)), [](const Entry& /*other*/) { return false; }) = Symbol(i);
  }
}

}  // namespace sheen
