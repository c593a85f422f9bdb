#pragma once

#include <cassert>
#include <vector>

#include "base/arena.h"
#include "base/id.h"

namespace sheen {

// Records named by id. They live in an arena, so references to them stay valid as the table grows.
template <typename IdType, typename T>
class Table {
 public:
  explicit Table(Arena& arena) : arena_(arena) {}

  IdType add(const T& record) {
    if (size_ % kPageSize == 0) pages_.push_back(arena_.reserve<T>(kPageSize));
    new (pages_.back() + size_ % kPageSize) T(record);
    return IdType(size_++);
  }

  T& operator[](IdType id) {
    assert(id.index < size_);
    return pages_[id.index / kPageSize][id.index % kPageSize];
  }
  const T& operator[](IdType id) const {
    assert(id.index < size_);
    return pages_[id.index / kPageSize][id.index % kPageSize];
  }

  uint32_t size() const { return size_; }
  IdRange<IdType> ids() const { return {0, size_}; }

 private:
  static constexpr uint32_t kPageSize = 64;

  Arena& arena_;
  std::vector<T*> pages_;
  uint32_t size_ = 0;
};

}  // namespace sheen
