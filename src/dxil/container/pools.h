#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "base/hash_index.h"
#include "base/id.h"
#include "base/small_vector.h"

namespace sheen::dxil {

// Sequences of items, stored one after another. Inserting one that is already there gives its earlier position.
template <typename Item>
class Pool {
 public:
  // The position of the run's first item.
  uint32_t insert(std::span<const Item> run) {
    uint64_t hash = 1;
    for (const Item item : run) hash = hash_mix(hash, item);
    const auto matches = [&](Id<Run> id) {
      const Run known = runs_[id.index];
      return known.size == run.size() && std::equal(run.begin(), run.end(), items_.begin() + known.first);
    };
    const Id<Run> id = index_.intern(hash, matches, [&] {
      runs_.push_back({uint32_t(items_.size()), uint32_t(run.size())});
      items_.insert(items_.end(), run.begin(), run.end());
      return Id<Run>(uint32_t(runs_.size() - 1));
    });
    return runs_[id.index].first;
  }

  std::span<const Item> items() const { return items_; }

 private:
  struct Run {
    uint32_t first;
    uint32_t size;
  };

  std::vector<Item> items_;
  std::vector<Run> runs_;
  HashIndex<Id<Run>> index_;
};

// Lists of words, each after its length.
class ListPool {
 public:
  uint32_t insert(std::span<const uint32_t> items) {
    SmallVector<uint32_t, 16> counted{uint32_t(items.size())};
    counted.append(items);
    return pool_.insert(counted);
  }
  std::span<const uint8_t> bytes() const {
    return {reinterpret_cast<const uint8_t*>(pool_.items().data()), pool_.items().size_bytes()};
  }

 private:
  Pool<uint32_t> pool_;
};

// Strings with terminators.
class StringPool {
 public:
  uint32_t insert(std::string_view text) {
    terminated_.assign(text.begin(), text.end());
    terminated_.push_back(0);
    return pool_.insert(terminated_);
  }
  std::span<const uint8_t> bytes() const { return pool_.items(); }

 private:
  Pool<uint8_t> pool_;
  std::vector<uint8_t> terminated_;
};

}  // namespace sheen::dxil
