#pragma once

#include <algorithm>
#include <array>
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
    Head head;
    Head mask;
    std::memcpy(head.data(), text.data(), sizeof head);
    std::memcpy(mask.data(),
                reinterpret_cast<const char*>(kOnesThenZeros) + (sizeof mask - std::min(text.size(), sizeof mask)),
                sizeof mask);
    return intern(text, {head[0] & mask[0], head[1] & mask[1]});
  }
  // Empty for no symbol.
  std::string_view operator[](Symbol symbol) const { return symbol ? entries_[symbol.index].text : std::string_view(); }
  uint32_t size() const { return static_cast<uint32_t>(entries_.size()); }

 private:
  // A text's first bytes, and zeros behind its end. Most names fit, and so are hashed and compared without a loop.
  using Head = std::array<uint64_t, 2>;
  struct Entry {
    std::string_view text;
    Head head;
  };

  Symbol intern(std::string_view text, Head head) {
    const bool is_long = text.size() > sizeof head;
    const uint64_t hash = hash_mix(hash_mix(is_long ? hash_of_rest(text) : 0, head[0]), head[1]);
    const Symbol known = index_.find(hash, [&](Symbol symbol) {
      const Entry& entry = entries_[symbol.index];
      return entry.head[0] == head[0] && entry.head[1] == head[1] && entry.text.size() == text.size() &&
             (!is_long || entry.text == text);
    });
    return known ? known : add(text, head, hash);
  }
  static uint64_t hash_of_rest(std::string_view text);
  Symbol add(std::string_view text, Head head, uint64_t hash);

  Arena& arena_;
  PlainVector<Entry> entries_;
  HashIndex<Symbol> index_;
};

}  // namespace sheen
