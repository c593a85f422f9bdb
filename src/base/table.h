#pragma once

#include <cassert>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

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

// For the records that are looked up most, which lie in one array. When that grows, the old one stays for a while: a
// reference remains valid, but does not see later edits.
template <typename IdType, typename T>
class FlatTable {
 public:
  FlatTable() { reserve(kLeastCapacity); }

  IdType add(const T& record) {
    begin_record(record);
    return end_record();
  }
  // Between these two a record may be edited in its place. There is always room for it, so that the table grows last,
  // when the caller has nothing left to keep in registers.
  T& begin_record(const T& record) { return *new (records_ + size_) T(record); }
  IdType end_record() {
    const IdType id(static_cast<uint32_t>(size_));
    return ++size_ == capacity_ ? grow() : id;
  }
  [[gnu::noinline]] void reserve(size_t count) {
    if (count <= capacity_) return;
    T* const larger = arrays_.emplace_back(std::allocator<T>().allocate(count), Deleter{count}).get();
    std::uninitialized_copy_n(records_, size_, larger);
    records_ = larger;
    capacity_ = count;
  }

  std::span<std::byte> room() { return std::as_writable_bytes(std::span(records_, capacity_)); }

  // Ends the references that were taken before it last grew.
  void free_old_arrays() { arrays_.erase(arrays_.begin(), arrays_.end() - 1); }
  // No record may be added afterwards.
  void free_records() {
    arrays_.clear();
    records_ = nullptr;
    size_ = capacity_ = 0;
  }
  size_t memory() const { return size_ * sizeof(T); }  // Room that was never touched takes none.

  const T& operator[](IdType id) const {
    assert(id.index < size_);
    return records_[id.index];
  }
  T& edit(IdType id) { return records_[id.index]; }

  uint32_t size() const { return static_cast<uint32_t>(size_); }
  IdRange<IdType> ids() const { return {0, size()}; }

 private:
  static constexpr size_t kLeastCapacity = 64;
  static_assert(std::is_trivially_destructible_v<T>);

  struct Deleter {
    size_t count;
    void operator()(T* array) const { std::allocator<T>().deallocate(array, count); }
  };

  [[gnu::noinline]] IdType grow() {
    reserve(2 * capacity_);
    return IdType(size() - 1);
  }

  std::vector<std::unique_ptr<T, Deleter>> arrays_;
  T* records_ = nullptr;
  size_t size_ = 0;
  size_t capacity_ = 0;
};

}  // namespace sheen
