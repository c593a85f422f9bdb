#include "heap.h"

#include <cstdint>
#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace sheen::tool {

void prepare_heap() {
#ifdef __GLIBC__
  constexpr int kSmallPagesBytes = 768 << 10;
  constexpr uintptr_t kHugePage = 2 << 20;
  constexpr int kGrowth = 32 << 20;
  if (mallopt(M_MMAP_THRESHOLD, kGrowth) == 0) return;  // Another allocator is in charge.
  mallopt(M_TRIM_THRESHOLD, 8 * kGrowth);
  mallopt(M_TOP_PAD, kGrowth);

  // Skip ahead so that the small pages end where a huge one can begin, and then make the heap grow.
  const auto address_of = [](const void* pointer) { return reinterpret_cast<uintptr_t>(pointer); };
  const uintptr_t gap = (0 - address_of(sbrk(0)) - kSmallPagesBytes) % kHugePage;
  if (address_of(sbrk(static_cast<intptr_t>(gap))) == UINTPTR_MAX) return;
  char* huge_pages = static_cast<char*>(sbrk(0)) + kSmallPagesBytes;
  void* volatile block = std::malloc(kSmallPagesBytes);
  std::free(block);
  if (address_of(sbrk(0)) > address_of(huge_pages)) {
    madvise(huge_pages, address_of(sbrk(0)) - address_of(huge_pages), MADV_HUGEPAGE);
  }
#endif
}

}  // namespace sheen::tool
