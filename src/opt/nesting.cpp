#include "opt/nesting.h"

#include <algorithm>

namespace sheen::opt {

Nesting::Nesting(const Body& body) : body_(body), regions_(body.size()), links_(body.size()), is_escaped_(body.size()) {
  struct Open {
    InstId region;
    int64_t outermost_target;  // Of the exits inside; -1 for a return.
  };
  std::vector<Open> open{{InstId(), 0}};
  for (const InstId id : body.ids()) {
    const Inst& inst = body[id];
    regions_[id.index] = open.back().region;
    if (has_trait(inst.op, ir::kOpens)) {
      open.push_back({id, id.index});
    } else if (has_trait(inst.op, ir::kDivides)) {
      regions_[id.index] = regions_[inst.imm];
      links_[open.back().region.index] = id;
      open.back().region = id;
      if (inst.op != Op::End) continue;
      const int64_t target = open.back().outermost_target;
      is_escaped_[inst.imm] = target < inst.imm;
      open.pop_back();
      open.back().outermost_target = std::min(open.back().outermost_target, target);
    } else if (inst.op == Op::Exit) {
      links_[id.index] = std::exchange(links_[body[inst.target()].imm], id);
      open.back().outermost_target = std::min<int64_t>(open.back().outermost_target, inst.imm);
    } else if (inst.op == Op::Return) {
      open.back().outermost_target = -1;
    }
  }
}

bool Nesting::is_in_scope(InstId first, InstId later) const {
  const InstId region = region_of(first);
  return first.index <= later.index && (!region || later.index < region_end(region).index);
}

bool contains(const Body& body, Op op) {
  return std::any_of(body.insts.begin(), body.insts.end(), [op](const Inst& inst) { return inst.op == op; });
}

}  // namespace sheen::opt
