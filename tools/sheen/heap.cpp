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

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdlib>
#include <new>
#include <span>
#include <utility>

namespace sheen::tool {
namespace {

constexpr size_t kAlignment = alignof(std::max_align_t);
constexpr size_t kSmallPagesBytes = 448 << 10;  // As costly as one huge page.
constexpr size_t kLargestListed = 64 << 10;     // A compile that asks for more at once will outgrow the small pages.
constexpr size_t kMostSpareBytes = 4 << 20;
constexpr size_t kStretchBytes = 32 * kHugePageBytes;
constexpr size_t kLargestPooled = 8 * kHugePageBytes;  // A larger block has pages of its own, and gives them back.

// Sizes go up in steps of the alignment, and then in two steps to each doubling.
struct SizeClass {
  static constexpr size_t kEvenSteps = 16;
  static constexpr int kFirstPower = std::bit_width(kEvenSteps * kAlignment);
  static constexpr size_t kCount = kEvenSteps + 1 + 2 * (std::bit_width(kLargestListed) - kFirstPower);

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

std::byte* cut(std::span<std::byte>& from, size_t bytes) { return std::exchange(from, from.subspan(bytes)).data(); }

// The huge pages, with the holes that freed blocks have left in them.
class Stretches {
 public:
  std::span<std::byte> take(size_t bytes) {
    for (std::span<std::byte>& hole : holes_) {
      if (hole.size() >= bytes) return {cut(hole, bytes), bytes};
    }
    if (bytes > untouched_.size()) untouched_ = allocate_huge_pages(kStretchBytes);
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

class FreeLists {
 public:
  void* take(SizeClass kind) {
    FreeBlock*& first = lists_[kind.index];
    return first == nullptr ? nullptr : std::exchange(first, first->next);
  }
  void add(void* block, SizeClass kind) { lists_[kind.index] = new (block) FreeBlock{lists_[kind.index]}; }
  void free_all() {
    for (FreeBlock*& first : lists_) {
      while (first != nullptr) std::free(std::exchange(first, first->next));
    }
  }

 private:
  struct FreeBlock {
    FreeBlock* next;
  };

  FreeBlock* lists_[SizeClass::kCount] = {};
};

// The blocks from `malloc` that one thread has freed. A compile frees thousands at once, far more than `malloc` keeps
// at hand, and the next asks for much the same.
class SpareBlocks {
 public:
  void* allocate(SizeClass kind) {
    if (void* const block = lists_.take(kind)) {
      room_ += kind.bytes;
      return block;
    }
    if (!std::exchange(has_allocated_, true)) {
      thread_local const Lease lease(*this);
    }
    return checked(std::malloc(kind.bytes));
  }

  void release(void* block, SizeClass kind) {
    if (kind.bytes > room_) return std::free(block);
    room_ -= kind.bytes;
    lists_.add(block, kind);
  }

 private:
  // A thread has room only while this lives, since it may still free blocks while it ends.
  struct Lease {
    explicit Lease(SpareBlocks& blocks) : leased(blocks) { leased.room_ = kMostSpareBytes; }
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;
    ~Lease() {
      leased.room_ = 0;
      leased.lists_.free_all();
    }
    SpareBlocks& leased;
  };

  FreeLists lists_;
  size_t room_ = 0;
  bool has_allocated_ = false;
};

constinit thread_local SpareBlocks spare_blocks;

// Until it opens, the process may have several threads.
class Pool {
 public:
  void open(std::span<std::byte> memory) {
    unused_ = memory;
    is_open_ = true;
  }

  void* allocate(size_t size) {
    if (size > kLargestListed) return allocate_large(size);
    const SizeClass kind(size);
    if (!is_open_) return spare_blocks.allocate(kind);
    if (void* const block = lists_.take(kind)) return block;
    return kind.bytes > unused_.size() ? allocate_slowly(kind.bytes) : cut(unused_, kind.bytes);
  }

  void release(void* block, size_t size) {
    if (size > kLargestListed || block == nullptr) return release_large(block, size);
    if (!is_open_) return spare_blocks.release(block, SizeClass(size));
    lists_.add(block, SizeClass(size));
  }

  // Without its size, a block has no list to go to, and may not be `malloc`'s. So it waits for the process to end.
  void release_unsized(void* block) const {
    if (!is_open_) std::free(block);
  }

 private:
  static size_t aligned(size_t size) { return (size + kAlignment - 1) / kAlignment * kAlignment; }

  [[gnu::noinline]] void* allocate_large(size_t size) {
    if (!is_open_) return checked(std::malloc(size));
    if (!std::exchange(has_huge_pages_, true)) unused_ = {};
    return (size > kLargestPooled ? allocate_huge_pages(size) : stretches_.take(aligned(size))).data();
  }

  [[gnu::noinline]] void release_large(void* block, size_t size) {
    if (!is_open_ || size > kLargestPooled || block == nullptr) return std::free(block);
    stretches_.give_back({static_cast<std::byte*>(block), aligned(size)});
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
