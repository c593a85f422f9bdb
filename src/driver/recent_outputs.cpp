#include "driver/recent_outputs.h"

#include <utility>

namespace sheen::driver {

const RecentOutputs::Output* RecentOutputs::find(std::string_view key) {
  const auto found = by_key_.find(key);
  if (found == by_key_.end()) return nullptr;
  outputs_.splice(outputs_.begin(), outputs_, found->second);
  return &outputs_.front();
}

void RecentOutputs::add(Output output, size_t most_bytes) {
  outputs_.push_front(std::move(output));
  memory_ += outputs_.front().memory();
  by_key_.emplace(outputs_.front().key, outputs_.begin());
  for (; memory_ > most_bytes; outputs_.pop_back()) {
    memory_ -= outputs_.back().memory();
    by_key_.erase(outputs_.back().key);
  }
}

}  // namespace sheen::driver
