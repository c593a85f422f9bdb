#pragma once

#include <bit>
#include <cstdint>
#include <utility>

#include "ir/function.h"

namespace sheen::ir {

// The instructions in scope, by hash. Entries leave in the reverse order of their coming, as regions close.
class ValueTable {
 public:
  ValueTable() { heads_.resize(kLeastBuckets, kEndOfChain); }

  // The newest instruction for which `matches(id)` holds, or none.
  template <typename Matches>
  InstId find(uint32_t hash, Matches matches) const {
    for (uint32_t at = heads_[bucket(hash)]; at != kEndOfChain; at = entries_[at].next) {
      if (entries_[at].hash == hash && matches(entries_[at].inst)) return entries_[at].inst;
    }
    return {};
  }

  void insert(uint32_t hash, InstId inst) {
    if (entries_.size() >= heads_.size()) rehash(heads_.size() * 4);
    entries_.push_back({hash, inst, std::exchange(heads_[bucket(hash)], static_cast<uint32_t>(entries_.size()))});
  }

  // For a body of this many instructions, of which some are never numbered and many are not in scope together.
  void reserve(uint32_t instructions) {
    if (instructions / 2 > heads_.size()) rehash(std::bit_ceil(instructions / 2));
  }

  // Forgets every instruction that came after `marker`.
  void forget_after(InstId marker) {
    for (; !entries_.empty() && entries_.back().inst.index > marker.index; entries_.pop_back()) {
      heads_[bucket(entries_.back().hash)] = entries_.back().next;
    }
  }

 private:
  static constexpr uint32_t kEndOfChain = UINT32_MAX;
  static constexpr size_t kLeastBuckets = 32;

  struct Entry {
    uint32_t hash;
    InstId inst;
    uint32_t next;
  };

  size_t bucket(uint32_t hash) const { return hash & (heads_.size() - 1); }

  [[gnu::noinline]] void rehash(size_t buckets) {
    heads_.clear();
    heads_.resize(buckets, kEndOfChain);
    entries_.reserve(buckets);
    for (uint32_t entry = 0; entry < entries_.size(); ++entry)
      entries_[entry].next = std::exchange(heads_[bucket(entries_[entry].hash)], entry);
  }

  SmallVector<Entry, kLeastBuckets> entries_;
  SmallVector<uint32_t, kLeastBuckets> heads_;
};

}  // namespace sheen::ir
