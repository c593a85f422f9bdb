#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>

namespace sheen {

// Gives a block of `size` bytes that begins with `used`. It frees the old block, unless that has no size.
void* move_to_larger_block(std::span<std::byte> used, size_t old_size, size_t size);
void free_block(void* block, size_t size);

// A vector of plain records whose first `N` elements need no allocation.
template <typename T, uint32_t N = 8>
class SmallVector {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  using value_type = T;

  SmallVector() {}  // NOLINT(modernize-use-equals-default): then `{}` would clear the storage.
  explicit SmallVector(size_t count, T value = {}) { resize(count, value); }
  explicit SmallVector(std::span<const T> items) { append(items); }
  SmallVector(std::initializer_list<T> items) { append({items.begin(), items.size()}); }
  SmallVector(const SmallVector& other) { append(other); }
  SmallVector(SmallVector&& other) noexcept { *this = std::move(other); }
  SmallVector& operator=(const SmallVector& other) {
    if (this != &other) {
      clear();
      append(other);
    }
    return *this;
  }
  SmallVector& operator=(SmallVector&& other) noexcept {
    if (other.capacity_ > N) {
      release();
      data_ = std::exchange(other.data_, reinterpret_cast<T*>(other.inline_));
      capacity_ = std::exchange(other.capacity_, N);
    } else {
      copy_to(data_, other);
    }
    size_ = std::exchange(other.size_, 0);
    return *this;
  }
  ~SmallVector() { release(); }

  void push_back(T item) {
    if (size_ == capacity_) [[unlikely]]
      grow(size_ + 1);
    new (data_ + size_++) T(item);
  }
  void append(std::span<const T> items) {
    copy_to(spare(items.size()), items);
    size_ += items.size();
  }
  void resize(size_t count, T value = {}) {
    reserve(count);
    for (size_t i = size_; i < count; ++i) new (data_ + i) T(value);
    size_ = count;
  }
  void reserve(size_t count) {
    if (count > capacity_) [[unlikely]]
      grow(count);
  }
  // Room for `count` elements behind the last. Those that are written there join the vector with `adopt`.
  T* spare(size_t count) {
    reserve(size_ + count);
    return end();
  }
  void adopt(size_t count) { size_ += count; }
  void pop_back() { --size_; }
  void clear() { size_ = 0; }

  size_t size() const { return size_; }
  size_t capacity() const { return capacity_; }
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
  static void copy_to(T* place, std::span<const T> items) {
    for (const T& item : items) new (place++) T(item);
  }
  [[gnu::noinline]] void grow(size_t count) {
    const size_t capacity = std::max({count, 2 * capacity_, size_t{16}});
    data_ = static_cast<T*>(move_to_larger_block({reinterpret_cast<std::byte*>(data_), size_ * sizeof(Element)},
                                                 capacity_ > N ? capacity_ * sizeof(Element) : 0,
                                                 capacity * sizeof(Element)));
    capacity_ = capacity;
  }
  void release() {
    if (capacity_ > N) free_block(data_, capacity_ * sizeof(Element));
  }

  struct Element {
    alignas(T) std::byte bytes[sizeof(T)];  // NOLINT(bugprone-sizeof-expression): T may be a pointer.
  };

  Element inline_[N];
  T* data_ = reinterpret_cast<T*>(inline_);
  size_t size_ = 0;
  size_t capacity_ = N;
};

// For long lists on hot paths, where appending to a std::vector costs more.
template <typename T>
using PlainVector = SmallVector<T, 1>;

}  // namespace sheen
