#pragma once

#include "base/arena.h"
#include "base/id.h"
#include "base/small_vector.h"

namespace sheen {

// Records named by id. They live in an arena, so references to them stay valid as the table grows.
template <typename IdType, typename T>
class Table {
 public:
  explicit Table(Arena& arena) : arena_(arena) {}

  IdType add(const T& record) {
    records_.push_back(arena_.make(record));
    return IdType(size() - 1);
  }

  T& operator[](IdType id) { return *records_[id.index]; }
  const T& operator[](IdType id) const { return *records_[id.index]; }

  uint32_t size() const { return static_cast<uint32_t>(records_.size()); }
  IdRange<IdType> ids() const { return {0, size()}; }

 private:
  Arena& arena_;
  PlainVector<T*> records_;
};

}  // namespace sheen
