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

  Symbol intern(std::string_view text) { return intern(text, true); }
  // Quicker, for a text that outlives this table, and from whose start sixteen bytes may be read however short it is.
  Symbol intern_in_place(std::string_view text) {
    static constexpr uint64_t kOnesThenZeros[] = {UINT64_MAX, UINT64_MAX, 0, 0};
    if (text.size() > kHeadSize) return intern(text, false);
    const char* mask = reinterpret_cast<const char*>(kOnesThenZeros) + kHeadSize - text.size();
    const Entry wanted{text, word_at(text.data()) & word_at(mask), word_at(text.data() + 8) & word_at(mask + 8)};
    const uint64_t hash = wanted.hash_of_head(0);
    const Symbol known = index_.find(hash, [&](Symbol symbol) { return entries_[symbol.index].begins_like(wanted); });
    return known ? known : add(text, wanted.first_word, wanted.second_word, hash);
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

    uint64_t hash_of_head(uint64_t seed) const { return hash_mix(hash_mix(seed, first_word), second_word); }
    bool begins_like(const Entry& other) const {
      return first_word == other.first_word && second_word == other.second_word && text.size() == other.text.size();
    }
  };

  static uint64_t word_at(const char* bytes) {
    uint64_t word = 0;
    std::memcpy(&word, bytes, sizeof word);
    return word;
  }
  [[gnu::noinline]] Symbol intern(std::string_view text, bool needs_copy);
  static uint64_t hash_of_rest(std::string_view text);
  [[gnu::noinline]] Symbol add(std::string_view text, uint64_t first_word, uint64_t second_word, uint64_t hash);

  Arena& arena_;
  PlainVector<Entry> entries_;
  HashIndex<Symbol> index_;
};

}  // namespace sheen
