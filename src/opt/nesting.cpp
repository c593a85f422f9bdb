#include "opt/nesting.h"

#include <algorithm>

namespace sheen::opt {

Nesting::Nesting(const Body& body) : body_(body) {
  struct Open {
    InstId region;
    InstId loop;
    int64_t outermost_target = 0;  // Of the exits inside; -1 for a return.
  };
  SmallVector<Open> outer;
  Open open;
  nodes_.resize(body.size());
  for (const InstId id : body.ids()) {
    const Inst& inst = body[id];
    Node& node = nodes_[id.index];
    node.region = open.region;
    node.loop = open.loop;
    if (!is_control(inst.op)) continue;
    if (has_trait(inst.op, ir::kOpens)) {
      outer.push_back(open);
      open = {id, inst.op == Op::Loop ? id : open.loop, id.index};
    } else if (has_trait(inst.op, ir::kDivides)) {
      node.region = nodes_[inst.imm].region;
      nodes_[open.region.index].link = id;
      open.region = id;
      if (inst.op != Op::End) continue;
      const int64_t target = open.outermost_target;
      nodes_[inst.imm].is_escaped = target < inst.imm;
      open = outer.back();
      outer.pop_back();
      open.outermost_target = std::min(open.outermost_target, target);
    } else if (inst.op == Op::Exit) {
      node.link = std::exchange(nodes_[body[inst.target()].imm].link, id);
      open.outermost_target = std::min<int64_t>(open.outermost_target, inst.imm);
    } else if (inst.op == Op::Return) {
      open.outermost_target = -1;
    }
  }
}

bool Nesting::is_in_scope(InstId first, InstId later) const {
  const InstId region = region_of(first);
  return first.index <= later.index && (!region || later.index < region_end(region).index);
}

InstId Nesting::outermost_loop(InstId first, InstId later) const {
  InstId found;
  for (InstId loop = nodes_[later.index].loop; loop && loop.index > first.index; loop = nodes_[loop.index].loop)
    found = loop;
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
