#include "pages.h"

#include <cstdint>
#include <cstdlib>

#ifdef __GLIBC__
#include <linux/mman.h>
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

extern "C" char __executable_start[];  // Defined by the linker.
#endif

namespace sheen::tool {

[[maybe_unused]] constexpr uintptr_t kHugePage = 2 << 20;

void prepare_code() {
#ifdef MADV_COLLAPSE
  madvise(__executable_start, kHugePage, MADV_COLLAPSE);
#endif
}

void prepare_pages([[maybe_unused]] std::span<std::byte> pages) {
#ifdef MADV_POPULATE_WRITE
  madvise(pages.data(), pages.size(), MADV_POPULATE_WRITE);
#endif
}

void prepare_heap() {
#ifdef __GLIBC__
  constexpr int kGrowth = 32 << 20;
  // Only this first stretch gets huge pages. It costs nothing but addresses until it is used.
  constexpr int kFirstGrowth = 256 << 20;
  mallopt(M_MMAP_THRESHOLD, kGrowth);
  mallopt(M_TRIM_THRESHOLD, 2 * kFirstGrowth);
  mallopt(M_TOP_PAD, kGrowth);

  // A block that is never used makes the heap grow, and ends just before a huge page. Nothing may touch that page
  // before the advice, not even the header that follows the block.
  const auto address_of = [](const void* pointer) { return reinterpret_cast<uintptr_t>(pointer); };
  char* const old_end = static_cast<char*>(sbrk(0));
  char* const huge_pages = old_end + 2 * kPageBytes + (0 - address_of(old_end + 2 * kPageBytes)) % kHugePage;
  static void* volatile probe = std::malloc(kPageBytes);
  if (address_of(old_end) - address_of(probe) > kHugePage) return;  // Another allocator is in charge.
  mallopt(M_TOP_PAD, kFirstGrowth);
  [[maybe_unused]] static void* volatile filler =
      std::malloc(address_of(huge_pages) - address_of(probe) - 2 * kPageBytes);
  mallopt(M_TOP_PAD, kGrowth);
  if (address_of(sbrk(0)) > address_of(huge_pages)) {
    madvise(huge_pages, address_of(sbrk(0)) - address_of(huge_pages), MADV_HUGEPAGE);
  }
#endif
}

}  // namespace sheen::tool
