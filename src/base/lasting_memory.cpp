#include "base/lasting_memory.h"

#include <algorithm>
#include <utility>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace sheen {

void prefer_huge_pages([[maybe_unused]] std::span<std::byte> block) {
#ifdef MADV_HUGEPAGE
  block = block.subspan(std::min(block.size(), kHugePageBytes / 4));
  void* start = block.data();
  size_t room = block.size();
  if (std::align(kHugePageBytes, kHugePageBytes, start, room) != nullptr)
    madvise(start, room / kHugePageBytes * kHugePageBytes, MADV_HUGEPAGE);
#endif
}

std::byte* LastingMemory::take(size_t bytes) {
  constexpr size_t kAlignment = alignof(std::max_align_t);
  constexpr size_t kBlockBytes = 8 * kHugePageBytes;
  bytes = (bytes + kAlignment - 1) / kAlignment * kAlignment;
  if (bytes > unused_.size()) {
    const size_t size = std::max(bytes, kBlockBytes);
    unused_ = {blocks_.emplace_back(std::make_unique_for_overwrite<std::byte[]>(size)).get(), size};
    prefer_huge_pages(unused_);
  }
  return std::exchange(unused_, unused_.subspan(bytes)).data();
}

}  // namespace sheen
