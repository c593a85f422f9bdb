#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

namespace sheen {

class LastingMemory;

// Bump allocation for one compile. Nothing is freed or destroyed before the arena goes.
class Arena {
 public:
  Arena() = default;
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena();

  void* allocate(size_t size, size_t alignment) {
    const size_t start = (used_ + alignment - 1) & ~(alignment - 1);
    if (start + size > capacity_) return allocate_in_new_chunk(size);
    used_ = start + size;
    return chunk_ + start;
  }

  // Room for `count` objects, not yet constructed.
  template <typename T>
  T* reserve(size_t count) {
    static_assert(std::is_trivially_destructible_v<T>, "an arena runs no destructors");
    return static_cast<T*>(allocate(count * sizeof(T), alignof(T)));
  }

  template <typename T>
  T* make(const T& value = {}) {
    return new (reserve<T>(1)) T(value);
  }

  template <typename T>
  std::span<T> make_array(size_t count) {
    T* items = reserve<T>(count);
    std::uninitialized_value_construct_n(items, count);
    return {items, count};
  }

  template <typename Range, typename T = std::remove_cv_t<typename Range::value_type>>
  std::span<T> copy(const Range& range) {
    T* items = reserve<T>(range.size());
    std::uninitialized_copy(range.begin(), range.end(), items);
    return {items, range.size()};
  }

  std::string_view copy_text(std::string_view text) { return {copy(text).data(), text.size()}; }

  size_t memory() const { return memory_; }

  // Takes its further chunks from there. That must outlive all use of the arena.
  void go_on_in(LastingMemory& lasting) { lasting_ = &lasting; }

 private:
  struct OwnChunk;

  void* allocate_in_new_chunk(size_t size);

  std::byte* chunk_ = nullptr;
  size_t used_ = 0;
  size_t capacity_ = 0;
  size_t memory_ = 0;  // Of all chunks.
  OwnChunk* last_own_ = nullptr;
  LastingMemory* lasting_ = nullptr;
};

}  // namespace sheen
