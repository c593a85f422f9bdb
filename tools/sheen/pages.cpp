#include "pages.h"

#include <span>

#include "base/lasting_memory.h"

#ifdef __GLIBC__
#include <link.h>
#include <linux/mman.h>
#include <malloc.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#endif

namespace sheen::tool {

void prepare_code() {
#if defined(MADV_COLLAPSE) && defined(SHEEN_STATIC_LINUX)
  // NOLINTBEGIN(performance-no-int-to-ptr): the system gives these addresses as numbers.
  // The effect lasts, but each request makes the system wait for other processors. So one run in 64 asks, by chance.
  const auto* const random_bytes = reinterpret_cast<const unsigned char*>(getauxval(AT_RANDOM));
  if (random_bytes == nullptr || *random_bytes % 64 != 0) return;
  const std::span segments(reinterpret_cast<const ElfW(Phdr)*>(getauxval(AT_PHDR)), getauxval(AT_PHNUM));
  for (const auto& segment : segments) {
    if (segment.p_type == PT_LOAD && (segment.p_flags & PF_X) != 0)
      madvise(reinterpret_cast<void*>(segment.p_vaddr), segment.p_filesz / kHugePageBytes * kHugePageBytes,
              MADV_COLLAPSE);
  }
  // NOLINTEND(performance-no-int-to-ptr)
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
