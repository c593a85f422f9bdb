#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <type_traits>

namespace sheen {

// A vector of plain records whose first `N` elements need no allocation.
template <typename T, uint32_t N = 8>
class SmallVector {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  using value_type = T;

  SmallVector() = default;
  explicit SmallVector(size_t count, T value = {}) { resize(count, value); }
  explicit SmallVector(std::span<const T> items) { append(items); }
  SmallVector(std::initializer_list<T> items) { append({items.begin(), items.size()}); }
  SmallVector(const SmallVector& other) { append(other); }
  SmallVector& operator=(const SmallVector& other) {
    if (this != &other) {
      clear();
      append(other);
    }
    return *this;
  }
  ~SmallVector() { release(); }

  void push_back(T item) {
    reserve(size_ + 1);
    new (data_ + size_++) T(item);
  }
  void append(std::span<const T> items) {
    reserve(size_ + items.size());
    std::uninitialized_copy(items.begin(), items.end(), end());
    size_ += items.size();
  }
  void resize(size_t count, T value = {}) {
    reserve(count);
    for (size_t i = size_; i < count; ++i) new (data_ + i) T(value);
    size_ = count;
  }
  void pop_back() { --size_; }
  void clear() { size_ = 0; }

  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T* data() { return data_; }
  const T* data() const { return data_; }
  T* begin() { return data_; }
  const T* begin() const { return data_; }
  T* end() { return data_ + size_; }
  const T* end() const { return data_ + size_; }
  T& back() { return (*this)[size_ - 1]; }
  const T& back() const { return (*this)[size_ - 1]; }
  T& operator[](size_t at) {
    assert(at < size_);
    return data_[at];
  }
  const T& operator[](size_t at) const {
    assert(at < size_);
    return data_[at];
  }

 private:
  void reserve(size_t count) {
    if (count <= capacity_) return;
    const size_t capacity = std::max(count, capacity_ * 2);
    T* larger = static_cast<T*>(::operator new(capacity * sizeof(T)));
    std::uninitialized_copy(begin(), end(), larger);
    release();
    data_ = larger;
    capacity_ = capacity;
  }
  void release() {
    if (capacity_ > N) ::operator delete(data_);
  }

  alignas(T) std::byte inline_[N * sizeof(T)];
  T* data_ = reinterpret_cast<T*>(inline_);
  size_t size_ = 0;
  size_t capacity_ = N;
};

}  // namespace sheen
