#include "pages.h"

#include <cstdint>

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
  constexpr uintptr_t kPageBytes = 4 << 10;
  const uintptr_t start = getauxval(AT_PHDR) / kPageBytes * kPageBytes;
  madvise(reinterpret_cast<void*>(start), kHugePageBytes, MADV_COLLAPSE);  // NOLINT(performance-no-int-to-ptr)
#endif
}

void prefer_huge_pages([[maybe_unused]] std::span<std::byte> pages) {
#ifdef MADV_HUGEPAGE
  madvise(pages.data(), pages.size(), MADV_HUGEPAGE);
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

void return_freed_blocks([[maybe_unused]] size_t least_bytes) {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, static_cast<int>(least_bytes));
#endif
}

}  // namespace sheen::tool
