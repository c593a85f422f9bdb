#include "base/arena.h"

#include <algorithm>

#include "base/lasting_memory.h"

namespace sheen {
namespace {

constexpr size_t kFirstChunkSize = size_t{16} << 10;
constexpr size_t kChunkSize = size_t{64} << 10;

}  // namespace

// Each chunk leaves room for this at its start, and those that the arena must free have it.
struct alignas(std::max_align_t) Arena::OwnChunk {
  OwnChunk* previous;
  size_t capacity;
};

Arena::~Arena() {
  while (last_own_ != nullptr) {
    OwnChunk* const freed = std::exchange(last_own_, last_own_->previous);
    std::allocator<std::byte>().deallocate(reinterpret_cast<std::byte*>(freed), freed->capacity);
  }
}

void* Arena::allocate_in_new_chunk(size_t size) {
  const size_t capacity = std::max(std::clamp(2 * capacity_, kFirstChunkSize, kChunkSize), sizeof(OwnChunk) + size);
  if (lasting_ != nullptr) {
    chunk_ = lasting_->take(capacity);
  } else {
    chunk_ = std::allocator<std::byte>().allocate(capacity);
    last_own_ = new (chunk_) OwnChunk{last_own_, capacity};
  }
  capacity_ = capacity;
  memory_ += capacity;
  used_ = sizeof(OwnChunk) + size;
  return chunk_ + sizeof(OwnChunk);
}

}  // namespace sheen
