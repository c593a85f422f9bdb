#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace sheen {

constexpr uint64_t hash_mix(uint64_t seed, uint64_t value) {
  const uint64_t product = (seed ^ value) * 0x9E3779B97F4A7C15U;
  return product ^ (product >> 32);
}

template <typename... Words>
constexpr uint64_t hash_words(Words... words) {
  uint64_t hash = 1;
  ((hash = hash_mix(hash, static_cast<uint64_t>(words))), ...);
  return hash;
}

// Finds records that are stored elsewhere, by hash. Every interning table but the symbols' is built on this. An id may
// be a pointer.
template <typename IdType>
class HashIndex {
 public:
  // The id for which `matches(id)` holds, or none.
  template <typename Matches>
  IdType find(uint64_t hash, Matches matches) const {
    if (mask_ == 0) return {};
    const auto key = static_cast<uint32_t>(hash);
    for (size_t at = key & mask_; slots_[at].id; at = (at + 1) & mask_) {
      if (slots_[at].key == key && matches(slots_[at].id)) return slots_[at].id;
    }
    return {};
  }

  // Gives `action` every id that was inserted with this hash, and rarely others.
  template <typename Action>
  void for_each(uint64_t hash, Action action) const {
    find(hash, [&](IdType id) { return action(id), false; });
  }

  void insert(uint64_t hash, IdType id) {
    if (++count_ * 2 > mask_) grow();
    place({static_cast<uint32_t>(hash), id});
  }

  size_t memory() const { return slots_.size() * sizeof(Slot); }

  // For an index that will hold about `count` ids.
  void reserve(size_t count) {
    if (2 * count >= mask_) resize(std::bit_ceil(2 * count + 2));
  }

  // As `find`, but inserts the id that `create()` returns when there is no match.
  template <typename Matches, typename Create>
  IdType intern(uint64_t hash, Matches matches, Create create) {
    IdType id = find(hash, matches);
    if (!id) {
      id = create();
      insert(hash, id);
    }
    return id;
  }

 private:
  struct Slot {
    uint32_t key = 0;
    IdType id{};
  };

  void place(Slot slot) {
    size_t at = slot.key & mask_;
    while (slots_[at].id) at = (at + 1) & mask_;
    slots_[at] = slot;
  }

  // A small index grows in few steps. A large one stays dense, so that more of it fits in the cache.
  [[gnu::noinline]] void grow() {
    constexpr size_t kFewSlots = 4096;
    resize(mask_ == 0 ? 64 : slots_.size() * (slots_.size() < kFewSlots ? 4 : 2));
  }

  [[gnu::noinline]] void resize(size_t size) {
    mask_ = size - 1;
    std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(size));
    size_t filled = 0;
    for (const Slot slot : old) {  // Without a branch, which could not be predicted.
      old[filled] = slot;
      filled += static_cast<bool>(slot.id);
    }
    for (size_t at = 0; at < filled; ++at) place(old[at]);
  }

  std::vector<Slot> slots_;
  size_t mask_ = 0;  // One less than the number of slots, if there are any.
  size_t count_ = 0;
};

}  // namespace sheen
