#include "opt/nesting.h"

#include <algorithm>

namespace sheen::opt {

Nesting::Nesting(const Body& body)
    : body_(body), regions_(body.size()), loops_(body.size()), links_(body.size()), is_escaped_(body.size()) {
  struct Open {
    InstId region;
    InstId loop;
    int64_t outermost_target;  // Of the exits inside; -1 for a return.
  };
  std::vector<Open> open{{InstId(), InstId(), 0}};
  for (const InstId id : body.ids()) {
    const Inst& inst = body[id];
    regions_[id.index] = open.back().region;
    loops_[id.index] = open.back().loop;
    if (has_trait(inst.op, ir::kOpens)) {
      open.push_back({id, inst.op == Op::Loop ? id : open.back().loop, id.index});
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

InstId Nesting::outermost_loop(InstId first, InstId later) const {
  InstId found;
  for (InstId loop = loops_[later.index]; loop && loop.index > first.index; loop = loops_[loop.index]) found = loop;
  return found;
}

std::vector<uint32_t> number_stretches(const Body& body, const Nesting& nesting) {
  std::vector<uint32_t> stretches(body.size());
  uint32_t stretch = 0;
  for (const InstId id : body.ids()) {
    const Inst& inst = body[id];
    if (has_trait(inst.op, ir::kDivides)) {
      stretch = inst.op == Op::End && !nesting.is_escaped(inst.target()) ? stretches[inst.imm] : id.index + 1;
    }
    stretches[id.index] = stretch;
    if (has_trait(inst.op, ir::kOpens)) stretch = id.index + 1;
  }
  return stretches;
}

bool contains(const Body& body, Op op) {
  return std::any_of(body.insts.begin(), body.insts.end(), [op](const Inst& inst) { return inst.op == op; });
}

}  // namespace sheen::opt
