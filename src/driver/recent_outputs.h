#pragma once

#include <cstddef>
#include <list>
#include <string>
#include <unordered_map>

#include "base/content_hash.h"

namespace sheen::driver {

// The last outputs that were made or asked for.
class RecentOutputs {
 public:
  struct Output {
    ContentHash fingerprint;
    std::string object;
    std::string unstripped;

    size_t memory() const { return sizeof(Output) + object.size() + unstripped.size(); }
  };

  // Null if there is none.
  const Output* find(ContentHash fingerprint);
  // Does nothing if another thread has added the same meanwhile.
  void add(Output output);
  // Whether this name has come before. It is remembered as an output without bytes.
  bool meet(ContentHash name);
  // Those that were used longest ago go, until the rest fit.
  void limit_to(size_t most_bytes);
  size_t memory() const { return memory_; }

 private:
  std::list<Output> outputs_;  // The last that was used comes first.
  std::unordered_map<ContentHash, std::list<Output>::iterator> by_fingerprint_;
  size_t memory_ = 0;
};

}  // namespace sheen::driver
