#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "base/arena.h"
#include "base/hash_index.h"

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

// Each key's list lies in the arena that its variants are about to be made in, so that they are fetched together.
template <typename T>
class VariantsByKey {
 public:
  Variants<T>& get(uint64_t key, Arena& arena) {
    const auto has_key = [key](const Keyed* each) { return each->key == key; };
    return index_.intern(hash_words(key), has_key, [&] { return arena.make<Keyed>({key}); })->variants;
  }
  size_t memory() const { return index_.memory(); }

 private:
  struct Keyed {
    uint64_t key = 0;
    Variants<T> variants;
  };

  HashIndex<Keyed*> index_;
};

}  // namespace sheen
