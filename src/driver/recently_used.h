#pragma once

#include <cstddef>
#include <list>
#include <mutex>
#include <optional>
#include <unordered_map>
#include <utility>

#include "base/content_hash.h"

namespace sheen::driver {

// The last values that were added or asked for. Any number of threads may use one of these at once.
template <typename Value>
class RecentlyUsed {
 public:
  std::optional<Value> find(ContentHash key) {
    const std::lock_guard lock(mutex_);
    const auto found = by_key_.find(key);
    if (found == by_key_.end()) return std::nullopt;
    items_.splice(items_.begin(), items_, found->second);
    return items_.front().value;
  }

  // Gives whether the key is new; otherwise nothing changes. `bytes` are those that the value points to.
  bool add(ContentHash key, Value value, size_t bytes = 0) {
    constexpr size_t kLinkBytes = 64;  // In the list and the index.
    const std::lock_guard lock(mutex_);
    if (by_key_.contains(key)) return false;
    items_.push_front({key, std::move(value), sizeof(Item) + kLinkBytes + bytes});
    memory_ += items_.front().memory;
    by_key_.emplace(key, items_.begin());
    drop_oldest();
    return true;
  }

  void set_limit(size_t bytes) {
    const std::lock_guard lock(mutex_);
    limit_ = bytes;
    drop_oldest();
  }
  size_t memory() const {
    const std::lock_guard lock(mutex_);
    return memory_;
  }

 private:
  struct Item {
    ContentHash key;
    Value value;
    size_t memory;
  };

  void drop_oldest() {
    for (; memory_ > limit_; items_.pop_back()) {
      memory_ -= items_.back().memory;
      by_key_.erase(items_.back().key);
    }
  }

  mutable std::mutex mutex_;
  std::list<Item> items_;  // The last that was used comes first.
  std::unordered_map<ContentHash, typename std::list<Item>::iterator> by_key_;
  size_t memory_ = 0;
  size_t limit_ = 0;
};

}  // namespace sheen::driver
