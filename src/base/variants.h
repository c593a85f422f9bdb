#pragma once

#include <utility>

namespace sheen {

// Kept work that may fit one place in the source, linked through `next`, with the last that was used first.
template <typename T>
class Variants {
 public:
  bool empty() const { return first_ == nullptr; }
  T& front() const { return *first_; }
  T& take_front() { return *std::exchange(first_, first_->next); }
  void add(T& variant) { variant.next = std::exchange(first_, &variant); }

  // Null if none fits. It gives up after a while, so that a place with ever more variants does not get ever slower.
  template <typename Fits>
  T* find(Fits fits) {
    constexpr int kMostTried = 64;
    T** link = &first_;
    for (int tried = 0; *link != nullptr && tried < kMostTried; link = &(*link)->next, ++tried) {
      if (!fits(**link)) continue;
      add(*std::exchange(*link, (*link)->next));
      return first_;
    }
    return nullptr;
  }

 private:
  T* first_ = nullptr;
};

}  // namespace sheen
