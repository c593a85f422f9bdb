#include "pages.h"

#include <cstdint>
#include <memory>

#ifdef __GLIBC__
#include <linux/mman.h>
#include <malloc.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#endif

namespace sheen::tool {

void prepare_code() {
#if defined(MADV_COLLAPSE) && defined(SHEEN_STATIC_LINUX)
  // The program's headers lie in its first page.
  const uintptr_t start = getauxval(AT_PHDR) / kPageBytes * kPageBytes;
  madvise(reinterpret_cast<void*>(start), kHugePageBytes, MADV_COLLAPSE);  // NOLINT(performance-no-int-to-ptr)
#endif
}

void prepare_pages([[maybe_unused]] std::span<std::byte> pages) {
#ifdef MADV_POPULATE_WRITE
  madvise(pages.data(), pages.size(), MADV_POPULATE_WRITE);
#endif
}

void prefer_huge_pages([[maybe_unused]] std::span<std::byte> block) {
#ifdef MADV_HUGEPAGE
  void* start = block.data();
  size_t size = block.size();
  if (std::align(kHugePageBytes, kHugePageBytes, start, size) != nullptr) {
    madvise(start, size - size % kHugePageBytes, MADV_HUGEPAGE);
  }
#endif
}

void keep_freed_memory() {
#ifdef __GLIBC__
  constexpr int kGrowth = 32 << 20;
  constexpr int kMostKept = 512 << 20;
  mallopt(M_MMAP_THRESHOLD, kGrowth);
  mallopt(M_TOP_PAD, kGrowth);
  mallopt(M_TRIM_THRESHOLD, kMostKept);
#endif
}

}  // namespace sheen::tool
