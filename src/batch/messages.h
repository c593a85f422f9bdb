#pragma once

// A header's warnings can run to tens of kilobytes, and every permutation repeats them. So equal lists are kept once.

#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

namespace sheen::batch {

// One permutation's messages. Copies share the texts.
class Messages {
 public:
  Messages() = default;
  explicit Messages(std::vector<std::string> texts);

  std::span<const std::string> texts() const { return list_ ? list_->texts : std::span<const std::string>(); }
  // Empty if there are none.
  std::string hash() const { return list_ ? list_->hash : std::string(); }

  void add(std::string text);

 private:
  struct List {
    std::string hash;
    std::vector<std::string> texts;
  };
  std::shared_ptr<const List> list_;
};

// Any number of threads may use it.
class MessageTable {
 public:
  Messages find(std::vector<std::string> texts);

 private:
  std::mutex mutex_;
  std::unordered_map<std::string, Messages> by_hash_;
};

}  // namespace sheen::batch
