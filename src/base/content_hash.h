#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string_view>

namespace sheen {

// Stands for some bytes: no other bytes are expected ever to have the same. It is XXH3 with 128 bits.
struct ContentHash {
  bool operator==(const ContentHash&) const = default;

  uint64_t low = 0;
  uint64_t high = 0;
};

ContentHash content_hash(std::string_view bytes);

inline ContentHash content_hash(std::span<const ContentHash> parts) {
  return content_hash({reinterpret_cast<const char*>(parts.data()), parts.size_bytes()});
}

}  // namespace sheen

template <>
struct std::hash<sheen::ContentHash> {
  size_t operator()(sheen::ContentHash content) const noexcept { return static_cast<size_t>(content.low); }
};
