#include "opt/nesting.h"

#include <algorithm>

namespace sheen::opt {

Nesting::Nesting(const Body& body) : body_(body) {
  struct Open {
    uint32_t region = 0;
    int64_t outermost_target = 0;  // Of the exits inside; -1 for a return.
  };
  Node* const nodes = nodes_.spare(body.size() + 1);
  uint32_t* const regions = regions_.spare(body.size());
  nodes_.adopt(body.size() + 1);
  regions_.adopt(body.size());
  nodes[0] = {};

  SmallVector<Open> outer;
  Open open;
  const Inst* const insts = body.insts.data();
  for (const InstId id : body.ids()) {
    const Inst& inst = insts[id.index];
    regions[id.index] = open.region;
    if (!is_control(inst.op)) continue;
    Node& own = nodes[id.index + 1];
    if (has_trait(inst.op, ir::kOpens)) {
      own = {id, inst.op == Op::Loop ? id : nodes[open.region].loop};
      nodes[inst.imm + 1] = {};
      outer.push_back(open);
      open = {id.index + 1, id.index};
    } else if (inst.op == Op::Exit) {
      own.link = std::exchange(nodes[insts[inst.imm].imm + 1].link, id);
      open.outermost_target = std::min<int64_t>(open.outermost_target, inst.imm);
    } else if (inst.op == Op::Return) {
      open.outermost_target = -1;
    } else if (has_trait(inst.op, ir::kDivides)) {
      regions[id.index] = regions[inst.imm];
      nodes[open.region].link = id;
      if (inst.op != Op::End) {
        own = {inst.target(), nodes[open.region].loop};
        open.region = id.index + 1;
        continue;
      }
      const int64_t target = open.outermost_target;
      nodes[inst.imm + 1].is_escaped = target < inst.imm;
      open = outer.back();
      outer.pop_back();
      open.outermost_target = std::min(open.outermost_target, target);
    }
  }
}

bool Nesting::is_in_scope(InstId first, InstId later) const {
  const InstId region = region_of(first);
  return first.index <= later.index && (!region || later.index < region_end(region).index);
}

InstId Nesting::outermost_loop(InstId first, InstId later) const {
  InstId found;
  for (InstId loop = around(later).loop; loop && loop.index > first.index; loop = around(loop).loop) found = loop;
  return found;
}

PlainVector<uint32_t> number_stretches(const Body& body, const Nesting& nesting) {
  PlainVector<uint32_t> result;
  uint32_t* const stretches = result.spare(body.size());
  result.adopt(body.size());
  uint32_t stretch = 0;
  for (uint32_t at = 0; const Inst& inst : body.insts) {
    stretches[at++] = stretch;
    if (!has_trait(inst.op, ir::kOpens | ir::kDivides)) continue;
    stretch = inst.op == Op::End && !nesting.is_escaped(inst.target()) ? stretches[inst.imm] : at;
    if (has_trait(inst.op, ir::kDivides)) stretches[at - 1] = stretch;
  }
  return result;
}

bool contains(const Body& body, Op op) {
  return std::any_of(body.insts.begin(), body.insts.end(), [op](const Inst& inst) { return inst.op == op; });
}

}  // namespace sheen::opt
