#pragma once

#include <algorithm>
#include <bit>
#include <cstring>
#include <string_view>
#include <vector>

#include "base/arena.h"
#include "base/hash_index.h"
#include "base/id.h"
#include "base/small_vector.h"

namespace sheen {

// An interned string. Ids are dense, so a phase keeps what it knows of a name in a plain vector.
using Symbol = Id<struct SymbolTag>;

// Keeps its own copy of each text, which lasts as long as the arena.
class Symbols {
 public:
  explicit Symbols(Arena& arena) : arena_(arena) { reserve(kLeastCapacity); }

  Symbol intern(std::string_view text) { return look_up(text, IfAbsent::Add); }
  // None if the text has not been interned.
  Symbol find(std::string_view text) { return look_up(text, IfAbsent::GiveNone); }
  // Quicker, for the text of a file, from whose start sixteen bytes may be read however short it is.
  Symbol intern_in_place(std::string_view text) {
    static constexpr uint64_t kOnesThenZeros[] = {UINT64_MAX, UINT64_MAX, 0, 0};
    if (text.size() > kHeadSize) return intern(text);
    const char* mask = reinterpret_cast<const char*>(kOnesThenZeros) + kHeadSize - text.size();
    const Entry wanted{{word_at(text.data()) & word_at(mask), word_at(text.data() + 8) & word_at(mask + 8)}, text};
    Symbol& slot = slot_of(wanted.hash_of_head(0), [&](const Entry& entry) { return entry.begins_like(wanted); });
    return slot ? slot : add(text, wanted.head[0], wanted.head[1], slot);
  }
  void reserve(size_t count);
  // Empty for no symbol.
  std::string_view operator[](Symbol symbol) const { return symbol ? entries_[symbol.index].text : std::string_view(); }
  uint32_t size() const { return size_; }

 private:
  enum class IfAbsent : uint8_t { GiveNone, Add };

  static constexpr size_t kLeastCapacity = 256;
  // Nearly every search then ends at its first slot, so a slot need not repeat the hash.
  static constexpr size_t kSlotsForEachEntry = 4;

  static constexpr size_t kHeadSize = 16;
  struct Entry {
    // The text's first bytes, and zeros behind its end. Most names fit, and so are hashed and compared without a loop.
    uint64_t head[2];
    std::string_view text;  // Views the head if it fits, so that reading it takes no other line of the cache.

    // The top of a product depends on most, so it goes where an index looks first.
    uint32_t hash_of_head(uint64_t seed) const {
      const uint64_t sum = (head[0] ^ seed) * 0x9E3779B97F4A7C15U + head[1] * 0xC2B2AE3D27D4EB4FU;
      return std::rotl(static_cast<uint32_t>(sum >> 32), 16);
    }
    bool begins_like(const Entry& other) const {
      return head[0] == other.head[0] && head[1] == other.head[1] && text.size() == other.text.size();
    }
  };

  static uint64_t word_at(const char* bytes) {
    uint64_t word = 0;
    std::memcpy(&word, bytes, sizeof word);
    return word;
  }
  // Where the entry that matches is, or would go.
  template <typename Matches>
  Symbol& slot_of(uint32_t hash, Matches matches) {
    uint32_t at = hash & mask_;
    while (slots_[at] && !matches(entries_[slots_[at].index])) at = (at + 1) & mask_;
    return slots_[at];
  }
  [[gnu::noinline]] Symbol look_up(std::string_view text, IfAbsent if_absent);
  static uint64_t hash_of_rest(std::string_view text);
  [[gnu::noinline]] Symbol add(std::string_view text, uint64_t first_word, uint64_t second_word, Symbol& slot);

  Arena& arena_;
  Entry* entries_ = nullptr;  // In the arena, so that views of an array that has been outgrown stay valid.
  uint32_t size_ = 0;
  size_t capacity_ = 0;
  std::vector<Symbol> slots_;
  uint32_t mask_ = 0;  // One less than the number of slots.
};

}  // namespace sheen
