#include "base/small_vector.h"

#include <cstring>

namespace sheen {

void* move_to_larger_block(std::span<std::byte> used, size_t old_size, size_t size) {
  void* larger = std::allocator<std::byte>().allocate(size);
  std::memcpy(larger, used.data(), used.size());
  if (old_size != 0) free_block(used.data(), old_size);
  return larger;
}

void free_block(void* block, size_t size) {
  std::allocator<std::byte>().deallocate(static_cast<std::byte*>(block), size);
}

}  // namespace sheen
