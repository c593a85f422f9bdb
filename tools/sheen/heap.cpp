// Most compiles need so little memory that clearing one huge page would take a fifth of their time. So the pool starts
// in small pages, and the heap with its huge pages is first touched when a compile proves to be large.

#include "heap.h"

#include "pages.h"

#if defined(SHEEN_STATIC_LINUX) && defined(__cpp_sized_deallocation)

#include <bit>
#include <cstddef>
#include <cstdlib>
#include <new>
#include <span>
#include <utility>

namespace sheen::tool {
namespace {

constexpr size_t kAlignment = alignof(std::max_align_t);
constexpr size_t kLargestPooled = 64 << 10;
constexpr size_t kSmallPagesBytes = 448 << 10;  // As costly as one huge page.
constexpr size_t kSureBytes = 128 << 10;        // What nearly every compile uses.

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

void* allocate_on_heap(size_t size) {
  void* block = std::malloc(size);
  if (block == nullptr) throw std::bad_alloc();
  return block;
}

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
    if (kind.bytes > unused_.size()) return allocate_anew(kind.bytes);
    return std::exchange(unused_, unused_.subspan(kind.bytes)).data();
  }

  void release(void* block, size_t size) {
    if (!is_open_ || size > kLargestPooled || block == nullptr) return std::free(block);
    FreeBlock*& first = free_blocks_[SizeClass(size).index];
    first = new (block) FreeBlock{first};
  }

  // The pool cannot tell its own blocks from the heap's, so these wait for the process to end.
  void release_unsized(void* block) const {
    if (!is_open_) std::free(block);
  }

 private:
  struct FreeBlock {
    FreeBlock* next;
  };

  [[gnu::noinline]] void* allocate_large(size_t size) {
    if (is_open_ && !std::exchange(has_huge_pages_, true)) {
      prepare_heap();
      unused_ = {};
    }
    return allocate_on_heap(size);
  }

  // Until the pool opens, its blocks come from the heap one by one.
  [[gnu::noinline]] void* allocate_anew(size_t bytes) {
    constexpr size_t kRefill = kLargestPooled / 2;
    if (!is_open_ || bytes > kRefill / 4) return allocate_large(bytes);
    auto* block = static_cast<std::byte*>(allocate_large(kRefill));
    unused_ = {block + bytes, kRefill - bytes};
    return block;
  }

  FreeBlock* free_blocks_[SizeClass::kCount] = {};
  std::span<std::byte> unused_;
  bool is_open_ = false;
  bool has_huge_pages_ = false;
};

constinit Pool pool;
alignas(kPageBytes) constinit std::byte small_pages[kSmallPagesBytes] = {};

}  // namespace

void prepare_heap_for_one_compile() {
  prepare_pages(std::span(small_pages).first(kSureBytes));
  pool.open(small_pages);
}

}  // namespace sheen::tool

void* operator new(size_t size) { return sheen::tool::pool.allocate(size); }
void operator delete(void* block, size_t size) noexcept { sheen::tool::pool.release(block, size); }
void operator delete(void* block) noexcept { sheen::tool::pool.release_unsized(block); }

#else

void sheen::tool::prepare_heap_for_one_compile() { prepare_heap(); }

#endif
