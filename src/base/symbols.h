#pragma once

#include <algorithm>
#include <cstring>
#include <string_view>

#include "base/arena.h"
#include "base/hash_index.h"
#include "base/id.h"
#include "base/small_vector.h"

namespace sheen {

// An interned string. Ids are dense, so a phase keeps what it knows of a name in a plain vector.
using Symbol = Id<struct SymbolTag>;

class Symbols {
 public:
  explicit Symbols(Arena& arena) : arena_(arena) {}

  Symbol intern(std::string_view text);
  // Quicker, for a text from whose start sixteen bytes may be read however short it is.
  Symbol intern_padded(std::string_view text) {
    static constexpr uint64_t kOnesThenZeros[] = {UINT64_MAX, UINT64_MAX, 0, 0};
    const char* mask = reinterpret_cast<const char*>(kOnesThenZeros) + kHeadSize - std::min(text.size(), kHeadSize);
    return intern(text, word_at(text.data()) & word_at(mask), word_at(text.data() + 8) & word_at(mask + 8));
  }
  // Empty for no symbol.
  std::string_view operator[](Symbol symbol) const { return symbol ? entries_[symbol.index].text : std::string_view(); }
  uint32_t size() const { return static_cast<uint32_t>(entries_.size()); }

 private:
  // A text's first bytes, and zeros behind its end. Most names fit, and so are hashed and compared without a loop.
  static constexpr size_t kHeadSize = 16;
  struct Entry {
    std::string_view text;
    uint64_t first_word;
    uint64_t second_word;
  };

  static uint64_t word_at(const char* bytes) {
    uint64_t word = 0;
    std::memcpy(&word, bytes, sizeof word);
    return word;
  }
  Symbol intern(std::string_view text, uint64_t first_word, uint64_t second_word) {
    const bool is_long = text.size() > kHeadSize;
    const uint64_t hash = hash_mix(hash_mix(is_long ? hash_of_rest(text) : 0, first_word), second_word);
    const Symbol known = index_.find(hash, [&](Symbol symbol) {
      const Entry& entry = entries_[symbol.index];
      return entry.first_word == first_word && entry.second_word == second_word && entry.text.size() == text.size() &&
             (!is_long || entry.text == text);
    });
    return known ? known : add(text, first_word, second_word, hash);
  }
  static uint64_t hash_of_rest(std::string_view text);
  Symbol add(std::string_view text, uint64_t first_word, uint64_t second_word, uint64_t hash);

  Arena& arena_;
  PlainVector<Entry> entries_;
  HashIndex<Symbol> index_;
};

}  // namespace sheen
