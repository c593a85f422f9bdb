#include "base/arena.h"

#include <algorithm>
#include <cstring>

namespace sheen {
namespace {

struct alignas(std::max_align_t) Chunk {
  std::byte* bytes;
  size_t capacity;
};

constexpr size_t kHeaderSize = sizeof(Chunk);
constexpr size_t kFirstChunkSize = size_t{16} << 10;
constexpr size_t kChunkSize = size_t{64} << 10;

}  // namespace

Arena::~Arena() {
  for (Chunk chunk{chunk_, capacity_}; chunk.bytes != nullptr;) {
    const Chunk freed = chunk;
    std::memcpy(&chunk, freed.bytes, sizeof chunk);
    std::allocator<std::byte>().deallocate(freed.bytes, freed.capacity);
  }
}

void* Arena::allocate_in_new_chunk(size_t size) {
  const size_t capacity = std::max(std::clamp(2 * capacity_, kFirstChunkSize, kChunkSize), kHeaderSize + size);
  auto* chunk = std::allocator<std::byte>().allocate(capacity);
  const Chunk previous{chunk_, capacity_};
  std::memcpy(chunk, &previous, sizeof previous);
  chunk_ = chunk;
  capacity_ = capacity;
  memory_ += capacity;
  used_ = kHeaderSize + size;
  return chunk + kHeaderSize;
}

}  // namespace sheen
