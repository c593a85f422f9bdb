#pragma once

// Marks backwards from the effects, with a bit for each component of a vector or row of a matrix. A construct is live
// if something inside it is, if a result is, or if it can leave a live one.

#include <vector>

#include "opt/nesting.h"

namespace sheen::opt {

class Liveness {
 public:
  using Mask = uint8_t;

  Liveness(const ir::Module& module, const Body& body);

  // Zero for a dead instruction, and for every divider and terminator but Return.
  Mask operator[](InstId id) const { return masks_[id.index]; }
  bool has_member(InstId id, uint32_t member) const { return (masks_[id.index] & bit(member)) != 0; }
  // The cases of a switch keep the same params. This is the one whose params' marks say which; none if none has any.
  InstId deciding_case(InstId construct) const;
  // Marks a value too, and all that it needs. If that takes anything refused, it marks nothing and says so.
  bool try_to_keep(InstId id, const std::vector<bool>& is_refused);

 private:
  struct Raised {
    InstId id;
    Mask before;
  };

  static constexpr uint32_t kMembers = 4;
  static constexpr Mask kWhole = (1U << kMembers) - 1;
  static constexpr Mask bit(uint32_t member) { return member < kMembers ? static_cast<Mask>(1U << member) : kWhole; }

  void sweep();
  void seed(InstId id);
  void note_raise(InstId id);
  void mark(Value value, Mask mask = kWhole);
  void mark_parent(InstId id);
  uint32_t width(Value value) const;
  void propagate(InstId id);
  void propagate_param(InstId param, Mask mask);
  void propagate_shuffle(InstId id, Mask mask);

  const ir::Module& module_;
  const Body& body_;
  Nesting nesting_;
  std::vector<Mask> masks_;
  std::vector<InstId> stores_;  // From a variable to its first store, and on from there. Empty if there are none.
  // Operands point backwards, so one sweep from the end finds nearly all. What it has passed waits in a list.
  uint32_t swept_ = UINT32_MAX;
  PlainVector<InstId> pending_;
  bool is_on_trial_ = false;
  PlainVector<Raised> raised_;  // During a trial.
};

}  // namespace sheen::opt
