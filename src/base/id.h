#pragma once

#include <cstdint>

namespace sheen {

// A typed 32-bit index. The default value names nothing and is false.
template <typename Tag>
struct Id {
  static constexpr uint32_t kNone = UINT32_MAX;
  uint32_t index = kNone;

  constexpr Id() = default;
  constexpr explicit Id(uint32_t position) : index(position) {}
  constexpr explicit operator bool() const { return index != kNone; }
  constexpr bool operator==(const Id&) const = default;
};

// The ids in [first, last), for range-based `for`.
template <typename IdType>
struct IdRange {
  struct Iterator {
    uint32_t index;
    IdType operator*() const { return IdType(index); }
    void operator++() { ++index; }
    bool operator==(const Iterator&) const = default;
  };

  uint32_t first = 0;
  uint32_t last = 0;

  Iterator begin() const { return {first}; }
  Iterator end() const { return {last}; }
  uint32_t size() const { return last - first; }
  bool empty() const { return first == last; }
  IdType operator[](uint32_t offset) const { return IdType(first + offset); }
};

}  // namespace sheen
