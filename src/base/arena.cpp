#include "base/arena.h"

#include <algorithm>
#include <cstring>

namespace sheen {
namespace {

constexpr size_t kHeaderSize = alignof(std::max_align_t);
constexpr size_t kFirstChunkSize = size_t{16} << 10;
constexpr size_t kChunkSize = size_t{64} << 10;

}  // namespace

Arena::~Arena() {
  while (chunk_ != nullptr) {
    std::byte* previous = nullptr;
    std::memcpy(static_cast<void*>(&previous), chunk_, sizeof previous);
    ::operator delete(std::exchange(chunk_, previous));
  }
}

void* Arena::allocate_in_new_chunk(size_t size) {
  const size_t capacity = std::max(std::clamp(2 * capacity_, kFirstChunkSize, kChunkSize), kHeaderSize + size);
  auto* chunk = static_cast<std::byte*>(::operator new(capacity));
  std::memcpy(chunk, static_cast<const void*>(&chunk_), sizeof chunk_);
  chunk_ = chunk;
  capacity_ = capacity;
  memory_ += capacity;
  used_ = kHeaderSize + size;
  return chunk + kHeaderSize;
}

}  // namespace sheen
