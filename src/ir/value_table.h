#pragma once

#include <bit>
#include <cstdint>
#include <utility>

#include "ir/function.h"

namespace sheen::ir {

// The instructions in scope, by hash. Entries leave in the reverse order of their coming, as regions close.
class ValueTable {
 public:
  ValueTable() { buckets_.resize(kLeastBuckets); }

  // The newest instruction for which `matches(id)` holds, or none.
  template <typename Matches>
  InstId find(uint32_t hash, Matches matches) const {
    for (Chain chain = buckets_[bucket(hash)]; (chain.marks & mark_of(hash)) != 0;) {
      const Entry& entry = entries_[chain.newest];
      if (entry.hash == hash && matches(entry.inst)) return entry.inst;
      chain = entry.older;
    }
    return {};
  }

  void insert(uint32_t hash, InstId inst) {
    if (entries_.size() >= kMostInBucket * buckets_.size()) rehash(buckets_.size() * 4);
    entries_.push_back({hash, inst, link(hash, entries_.size())});
  }

  // For a body of this many instructions, of which some are never numbered and many are not in scope together.
  void reserve(uint32_t instructions) {
    const uint32_t buckets = instructions / 2 / kMostInBucket;
    if (buckets > buckets_.size()) rehash(std::bit_ceil(buckets));
  }

  // Forgets every instruction that came after `marker`.
  void forget_after(InstId marker) {
    for (; !entries_.empty() && entries_.back().inst.index > marker.index; entries_.pop_back()) {
      buckets_[bucket(entries_.back().hash)] = entries_.back().older;
    }
  }

 private:
  static constexpr uint32_t kLeastBuckets = 16;
  static constexpr uint32_t kMostInBucket = 2;  // On average.

  // Most searches fail. The marks end nearly all of those without a look at an entry, which may be far from the cache.
  struct Chain {
    uint32_t newest = 0;
    uint32_t marks = 0;  // The `mark_of` each hash in it.
  };
  struct Entry {
    uint32_t hash;
    InstId inst;
    Chain older;
  };

  static uint32_t mark_of(uint32_t hash) { return 1U << (hash >> 27); }
  size_t bucket(uint32_t hash) const { return hash & (buckets_.size() - 1); }

  // Gives the chain as it was.
  Chain link(uint32_t hash, size_t entry) {
    Chain& chain = buckets_[bucket(hash)];
    return std::exchange(chain, {static_cast<uint32_t>(entry), chain.marks | mark_of(hash)});
  }

  [[gnu::noinline]] void rehash(size_t buckets) {
    buckets_.clear();
    buckets_.resize(buckets);
    entries_.reserve(kMostInBucket * buckets);
    for (size_t entry = 0; entry < entries_.size(); ++entry) entries_[entry].older = link(entries_[entry].hash, entry);
  }

  SmallVector<Entry, kMostInBucket * kLeastBuckets> entries_;
  SmallVector<Chain, kLeastBuckets> buckets_;
};

}  // namespace sheen::ir
