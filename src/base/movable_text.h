#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>

#include "base/id.h"
#include "base/small_vector.h"
#include "base/source_loc.h"

namespace sheen {

// Locations for stretches of text that outlive a compile. Each stretch keeps its own, wherever it stands in later
// compiles, so that nothing made from it has to be rewritten. A compile only says where it stands now.
class MovableText {
 public:
  using StretchId = Id<struct StretchTag>;

  MovableText(uint32_t first, uint32_t limit) : first_(first), next_(first), limit_(limit) {}

  // Begins a stretch, which must be closed before the next begins. None if there is no room for `most_bytes`.
  StretchId open(SourceLoc place, size_t most_bytes) {
    if (most_bytes >= limit_ - next_) return {};
    stretches_.push_back({next_, place});
    return StretchId(static_cast<uint32_t>(stretches_.size() - 1));
  }
  void close(size_t bytes) { next_ += static_cast<uint32_t>(bytes) + 1; }

  SourceLoc start_of(StretchId id) const { return SourceLoc(stretches_[id.index].start); }
  void move(StretchId id, SourceLoc place) { stretches_[id.index].place = place; }

  bool holds(SourceLoc loc) const { return loc.index >= first_ && loc.index < limit_ && !stretches_.empty(); }
  SourceLoc place_of(SourceLoc loc) const {
    const Stretch& stretch = *std::prev(std::ranges::upper_bound(stretches_, loc.index, {}, &Stretch::start));
    return SourceLoc(stretch.place.index + (loc.index - stretch.start));
  }

  bool is_half_full() const { return next_ - first_ > limit_ - next_; }
  size_t memory() const { return stretches_.capacity() * sizeof(Stretch); }

 private:
  struct Stretch {
    uint32_t start;
    SourceLoc place;
  };

  uint32_t first_;
  uint32_t next_;
  uint32_t limit_;
  PlainVector<Stretch> stretches_;
};

}  // namespace sheen
