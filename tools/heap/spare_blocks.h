#pragma once

// What the command and the shared libraries build their `new` and `delete` from.

#include <bit>
#include <cstddef>
#include <cstdlib>
#include <new>
#include <utility>

namespace sheen::tool {

inline constexpr size_t kAlignment = alignof(std::max_align_t);

// Sizes go up in steps of the alignment, and then in two steps to each doubling.
struct SizeClass {
  static constexpr size_t kLargest = 64 << 10;
  static constexpr size_t kEvenSteps = 16;
  static constexpr int kFirstPower = std::bit_width(kEvenSteps * kAlignment);
  static constexpr size_t kCount = kEvenSteps + 1 + 2 * (std::bit_width(kLargest) - kFirstPower);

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

inline void* checked(void* block) {
  if (block == nullptr) throw std::bad_alloc();
  return block;
}

class FreeLists {
 public:
  void* take(SizeClass kind) {
    FreeBlock*& first = lists_[kind.index];
    if (first == nullptr) return nullptr;
    __builtin_prefetch(first->next);  // The next request reads that block.
    return std::exchange(first, first->next);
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
  void* allocate(size_t size) {
    if (size > SizeClass::kLargest) return checked(std::malloc(size));
    const SizeClass kind(size);
    if (void* const block = lists_.take(kind)) {
      room_ += kind.bytes;
      return block;
    }
    if (!std::exchange(has_allocated_, true)) {
      thread_local const Lease lease(*this);
    }
    return checked(std::malloc(kind.bytes));
  }

  void release(void* block, size_t size) {
    if (size > SizeClass::kLargest || block == nullptr) return std::free(block);
    const SizeClass kind(size);
    if (kind.bytes > room_) return std::free(block);
    room_ -= kind.bytes;
    lists_.add(block, kind);
  }

 private:
  static constexpr size_t kMostSpareBytes = 4 << 20;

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

}  // namespace sheen::tool
