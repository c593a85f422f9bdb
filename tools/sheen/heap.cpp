// The command's `new` and `delete`. One compile has one thread and soon ends, so its blocks come from a pool: they are
// cut from a stretch of memory one after another, and a freed block waits in a list for the next request of its size.
// Large blocks serve requests of any size instead, since each fresh page must first be cleared.
//
// Most compiles need so little memory that clearing one huge page would take a fifth of their time. So the first
// stretch has small pages, and only a compile that proves to be large goes on to stretches of huge pages.
//
// A batch or a server has threads and may run for days. Its blocks come from `malloc`, and each thread keeps some.

#include "heap.h"

#include "pages.h"

#if defined(SHEEN_STATIC_LINUX) && defined(__cpp_sized_deallocation)

#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdlib>
#include <memory>
#include <new>
#include <span>
#include <utility>

#include "base/lasting_memory.h"
#include "base/spare_blocks.h"

namespace sheen::tool {
namespace {

constexpr size_t kAlignment = SizeClass::kAlignment;
constexpr size_t kSmallPagesBytes = 448 << 10;  // As costly as one huge page.
// A compile that asks for more at once will outgrow the small pages.
constexpr size_t kLargestListed = SizeClass::kLargest;
constexpr size_t kStretchBytes = 32 * kHugePageBytes;
constexpr size_t kLargestPooled = 8 * kHugePageBytes;  // A larger block has pages of its own, and gives them back.

// Not from `malloc`, whose notes beside a block would each take a page, and a page table for it.
std::span<std::byte> map_huge_pages(size_t bytes) {
  void* const pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED) throw std::bad_alloc();
  madvise(pages, bytes, MADV_HUGEPAGE);  // Only a hint, which the system may refuse.
  return {static_cast<std::byte*>(pages), bytes};
}

// It begins where a huge page can.
std::span<std::byte> map_stretch() {
  size_t room = kStretchBytes + kHugePageBytes;
  void* start = map_huge_pages(room).data();
  return {static_cast<std::byte*>(std::align(kHugePageBytes, kStretchBytes, start, room)), kStretchBytes};
}

std::byte* cut(std::span<std::byte>& from, size_t bytes) { return std::exchange(from, from.subspan(bytes)).data(); }

// The huge pages, with the holes that freed blocks have left in them.
class Stretches {
 public:
  std::span<std::byte> take(size_t bytes) {
    for (std::span<std::byte>& hole : holes_) {
      if (hole.size() >= bytes) return {cut(hole, bytes), bytes};
    }
    if (bytes > untouched_.size()) untouched_ = map_stretch();
    return {cut(untouched_, bytes), bytes};
  }

  // When there are too many holes, the smallest is forgotten.
  void give_back(std::span<std::byte> block) {
    for (std::span<std::byte>& hole : holes_) {
      if (!hole.empty() && join(hole, block)) block = std::exchange(hole, {});
    }
    if (join(untouched_, block)) return;
    std::span<std::byte>& smallest = *std::ranges::min_element(holes_, {}, &std::span<std::byte>::size);
    if (smallest.size() < block.size()) smallest = block;
  }

 private:
  static bool join(std::span<std::byte>& grown, std::span<std::byte> neighbour) {
    const bool follows = grown.data() + grown.size() == neighbour.data();
    if (!follows && neighbour.data() + neighbour.size() != grown.data()) return false;
    grown = {follows ? grown.data() : neighbour.data(), grown.size() + neighbour.size()};
    return true;
  }

  std::array<std::span<std::byte>, 16> holes_;
  std::span<std::byte> untouched_;
};

constinit thread_local SpareBlocks* own_spares = nullptr;
constinit thread_local bool has_allocated = false;

// A thread has spares only while this lives, since it may still free blocks while it ends.
struct ThreadSpares {
  ThreadSpares() { own_spares = &spares; }
  ThreadSpares(const ThreadSpares&) = delete;
  ThreadSpares& operator=(const ThreadSpares&) = delete;
  ~ThreadSpares() { own_spares = nullptr; }
  SpareBlocks spares;
};

void* allocate_on_any_thread(size_t size) {
  if (!std::exchange(has_allocated, true)) {
    thread_local ThreadSpares kept;
  }
  return SpareBlocks::allocate(own_spares, size);
}

// Until it opens, the process may have several threads.
class Pool {
 public:
  void open(std::span<std::byte> memory) {
    unused_ = memory;
    is_open_ = true;
  }

  void* allocate(size_t size) {
    if (!is_open_) return allocate_on_any_thread(size);
    if (size > kLargestListed) return allocate_large(size);
    const SizeClass kind(size);
    if (void* const block = lists_.take(kind)) return block;
    return kind.bytes > unused_.size() ? allocate_slowly(kind.bytes) : cut(unused_, kind.bytes);
  }

  void release(void* block, size_t size) {
    if (!is_open_) return SpareBlocks::release(own_spares, block, size);
    if (size > kLargestListed || block == nullptr) return release_large(block, size);
    lists_.add(block, SizeClass(size));
  }

  // Without its size, a block has no list to go to, and may not be `malloc`'s. So it waits for the process to end.
  void release_unsized(void* block) const {
    if (!is_open_) std::free(block);
  }

 private:
  static size_t aligned(size_t size) { return (size + kAlignment - 1) / kAlignment * kAlignment; }

  [[gnu::noinline]] void* allocate_large(size_t size) {
    if (!std::exchange(has_huge_pages_, true)) unused_ = {};
    return (size > kLargestPooled ? map_huge_pages(size) : stretches_.take(aligned(size))).data();
  }

  [[gnu::noinline]] void release_large(void* block, size_t size) {
    if (block == nullptr) return;
    if (size > kLargestPooled) {
      munmap(block, size);
    } else {
      stretches_.give_back({static_cast<std::byte*>(block), aligned(size)});
    }
  }

  [[gnu::noinline]] void* allocate_slowly(size_t bytes) {
    constexpr size_t kRefill = kLargestListed / 2;
    if (bytes > kRefill / 4) return allocate_large(bytes);
    auto* const refill = static_cast<std::byte*>(allocate_large(kRefill));
    unused_ = {refill + bytes, kRefill - bytes};
    return refill;
  }

  Stretches stretches_;
  FreeLists lists_;
  std::span<std::byte> unused_;
  bool is_open_ = false;
  bool has_huge_pages_ = false;
};

constinit Pool pool;
alignas(kAlignment) constinit std::byte small_pages[kSmallPagesBytes] = {};

}  // namespace

void prepare_heap_for_one_compile() { pool.open(small_pages); }

}  // namespace sheen::tool

void* operator new(size_t size) { return sheen::tool::pool.allocate(size); }
void operator delete(void* block, size_t size) noexcept { sheen::tool::pool.release(block, size); }
void operator delete(void* block) noexcept { sheen::tool::pool.release_unsized(block); }

#else

void sheen::tool::prepare_heap_for_one_compile() { keep_freed_memory(); }

#endif
