#include "base/small_vector.h"

#include <cstring>

namespace sheen {

void* move_to_larger_block(std::span<const std::byte> used, size_t size, void* old) {
  void* larger = ::operator new(size);
  std::memcpy(larger, used.data(), used.size());
  ::operator delete(old);
  return larger;
}

}  // namespace sheen
