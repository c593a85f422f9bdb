#pragma once

#include <cstddef>
#include <list>
#include <string>
#include <string_view>
#include <unordered_map>

namespace sheen::driver {

// The last outputs that were made or asked for, by `output_key`.
class RecentOutputs {
 public:
  struct Output {
    std::string key;
    std::string object;
    std::string unstripped;

    size_t memory() const { return key.size() + object.size() + unstripped.size(); }
  };

  // Null if there is none.
  const Output* find(std::string_view key);
  // Under a key that is new. Those that were used longest ago then go, until the rest fit in `most_bytes`.
  void add(Output output, size_t most_bytes);
  size_t memory() const { return memory_; }

 private:
  std::list<Output> outputs_;  // The last that was used comes first.
  std::unordered_map<std::string_view, std::list<Output>::iterator> by_key_;
  size_t memory_ = 0;
};

}  // namespace sheen::driver
