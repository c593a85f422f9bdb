// The command's `new` and `delete`. One compile has one thread and soon ends, so its blocks come from a pool: they are
// cut from a stretch of memory one after another, and a freed block waits in a list for the next request of its size.
//
// Most compiles need so little memory that clearing one huge page would take a fifth of their time. So the first
// stretch has small pages, and only a compile that proves to be large goes on to stretches of huge pages.

#include "heap.h"

#include "pages.h"

#if defined(SHEEN_STATIC_LINUX) && defined(__cpp_sized_deallocation)

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdlib>
#include <new>
#include <span>
#include <utility>

namespace sheen::tool {
namespace {

constexpr size_t kAlignment = alignof(std::max_align_t);
constexpr size_t kSmallPagesBytes = 448 << 10;     // As costly as one huge page.
constexpr size_t kLargestInSmallPages = 64 << 10;  // A compile that asks for more at once will outgrow them.
constexpr size_t kStretchBytes = 8 * kHugePageBytes;
constexpr size_t kLargestPooled = 1 << 20;  // A larger block has pages of its own, and gives them back.

// Sizes go up in steps of the alignment, and then in two steps to each doubling.
struct SizeClass {
  static constexpr size_t kEvenSteps = 16;
  static constexpr int kFirstPower = std::bit_width(kEvenSteps * kAlignment);
  static constexpr size_t kCount = kEvenSteps + 1 + 2 * (std::bit_width(kLargestPooled) - kFirstPower);

  size_t index;
  size_t bytes;

  explicit SizeClass(size_t size) {
    if (size <= kEvenSteps * kAlignment) {
      index = (size + kAlignment - (size != 0 ? 1 : 0)) / kAlignment;
      bytes = index * kAlignment;
      return;
    }
    const int power = std::bit_width(size - 1);
    const size_t quarters = ((size - 1) >> (power - 2)) + 1;  // Three or four.
    index = kEvenSteps + 2 * static_cast<size_t>(power - kFirstPower) + quarters - 2;
    bytes = quarters << (power - 2);
  }
};

void* checked(void* block) {
  if (block == nullptr) throw std::bad_alloc();
  return block;
}

std::span<std::byte> allocate_huge_pages(size_t size) {
  const size_t bytes = (size + kHugePageBytes - 1) / kHugePageBytes * kHugePageBytes;
  if (bytes < size) throw std::bad_alloc();
  const std::span pages(static_cast<std::byte*>(checked(std::aligned_alloc(kHugePageBytes, bytes))), bytes);
  prefer_huge_pages(pages);
  return pages;
}

// Until it opens, the process may have several threads, and each block comes from `malloc`.
class Pool {
 public:
  void open(std::span<std::byte> memory) {
    unused_ = memory;
    is_open_ = true;
  }

  void* allocate(size_t size) {
    if (size > kLargestPooled) return allocate_large(size);
    const SizeClass kind(size);
    if (FreeBlock* block = free_blocks_[kind.index]) {
      free_blocks_[kind.index] = block->next;
      return block;
    }
    if (kind.bytes > std::min(unused_.size(), kLargestInSmallPages)) return allocate_slowly(kind.bytes);
    return cut(kind.bytes);
  }

  void release(void* block, size_t size) {
    if (!is_open_ || size > kLargestPooled || block == nullptr) return std::free(block);
    FreeBlock*& first = free_blocks_[SizeClass(size).index];
    first = new (block) FreeBlock{first};
  }

  // Without its size, a block has no list to go to, and may not be `malloc`'s. So it waits for the process to end.
  void release_unsized(void* block) const {
    if (!is_open_) std::free(block);
  }

 private:
  struct FreeBlock {
    FreeBlock* next;
  };

  void* cut(size_t bytes) { return std::exchange(unused_, unused_.subspan(bytes)).data(); }

  [[gnu::noinline]] void* allocate_large(size_t size) const {
    return is_open_ ? allocate_huge_pages(size).data() : checked(std::malloc(size));
  }

  [[gnu::noinline]] void* allocate_slowly(size_t bytes) {
    if (!is_open_) return checked(std::malloc(bytes));
    if (!std::exchange(has_huge_pages_, true) || bytes > unused_.size()) unused_ = allocate_huge_pages(kStretchBytes);
    return cut(bytes);
  }

  FreeBlock* free_blocks_[SizeClass::kCount] = {};
  std::span<std::byte> unused_;
  bool is_open_ = false;
  bool has_huge_pages_ = false;
};

constinit Pool pool;
alignas(kAlignment) constinit std::byte small_pages[kSmallPagesBytes] = {};

}  // namespace

void prepare_heap_for_one_compile() {
  return_freed_blocks(kLargestPooled);
  pool.open(small_pages);
}

}  // namespace sheen::tool

void* operator new(size_t size) { return sheen::tool::pool.allocate(size); }
void operator delete(void* block, size_t size) noexcept { sheen::tool::pool.release(block, size); }
void operator delete(void* block) noexcept { sheen::tool::pool.release_unsized(block); }

#else

void sheen::tool::prepare_heap_for_one_compile() { keep_freed_memory(); }

#endif
