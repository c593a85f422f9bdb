#pragma once

// What the command and the shared libraries build their `new` and `delete` from.

#include <bit>
#include <cstddef>
#include <cstdlib>
#include <new>
#include <utility>

#include "base/prefetch.h"

namespace sheen {

// Sizes go up in steps of the alignment, and then in two steps to each doubling.
struct SizeClass {
  static constexpr size_t kAlignment = alignof(std::max_align_t);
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

inline void* allocated(void* block) {
  if (block == nullptr) throw std::bad_alloc();
  return block;
}

class FreeLists {
 public:
  void* take(SizeClass kind) {
    FreeBlock*& first = lists_[kind.index];
    if (first == nullptr) return nullptr;
    prefetch(first->next);  // The next request reads that block.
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

// Blocks from `malloc` that have been freed. A compile frees thousands at once, far more than `malloc` keeps at hand,
// and the next asks for much the same. Null stands for having none, and a block may be released to any of these.
class SpareBlocks {
 public:
  SpareBlocks() = default;
  SpareBlocks(const SpareBlocks&) = delete;
  SpareBlocks& operator=(const SpareBlocks&) = delete;
  ~SpareBlocks() { lists_.free_all(); }

  static void* allocate(SpareBlocks* spares, size_t size) {
    if (size > SizeClass::kLargest) return allocated(std::malloc(size));
    const SizeClass kind(size);
    void* const block = spares != nullptr ? spares->lists_.take(kind) : nullptr;
    if (block == nullptr) return allocated(std::malloc(kind.bytes));
    spares->memory_ -= kind.bytes;
    return block;
  }

  static void release(SpareBlocks* spares, void* block, size_t size) {
    if (size > SizeClass::kLargest || block == nullptr || spares == nullptr || spares->memory_ > kMostBytes)
      return std::free(block);
    const SizeClass kind(size);
    spares->memory_ += kind.bytes;
    spares->lists_.add(block, kind);
  }

  size_t memory() const { return memory_; }

 private:
  static constexpr size_t kMostBytes = 4 << 20;

  FreeLists lists_;
  size_t memory_ = 0;
};

// Those of the workspace that this thread has borrowed from a store, if any.
inline constinit thread_local SpareBlocks* borrowed_spares = nullptr;

}  // namespace sheen
