#include "driver/recent_outputs.h"

#include <utility>

namespace sheen::driver {

const RecentOutputs::Output* RecentOutputs::find(ContentHash fingerprint) {
  const auto found = by_fingerprint_.find(fingerprint);
  if (found == by_fingerprint_.end()) return nullptr;
  outputs_.splice(outputs_.begin(), outputs_, found->second);
  return &outputs_.front();
}

void RecentOutputs::add(Output output) {
  if (find(output.fingerprint) != nullptr) return;
  outputs_.push_front(std::move(output));
  memory_ += outputs_.front().memory();
  by_fingerprint_.emplace(outputs_.front().fingerprint, outputs_.begin());
}

bool RecentOutputs::meet(ContentHash name) {
  if (find(name) != nullptr) return true;
  add({name, {}, {}});
  return false;
}

void RecentOutputs::limit_to(size_t most_bytes) {
  for (; memory_ > most_bytes; outputs_.pop_back()) {
    memory_ -= outputs_.back().memory();
    by_fingerprint_.erase(outputs_.back().fingerprint);
  }
}

}  // namespace sheen::driver
