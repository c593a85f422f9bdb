#include "opt/nesting.h"

#include <algorithm>

#include "ir/scan.h"

namespace sheen::opt {
namespace {

// Gives each instruction a number, run after run. It writes past the end of a run, so that most take one step.
class RunWriter {
 public:
  RunWriter(PlainVector<uint32_t>& numbers, uint32_t count) : numbers_(numbers.spare(count + kStep)) {
    numbers.adopt(count);
  }

  void fill_until(uint32_t end, uint32_t number) {
    for (uint32_t at = std::exchange(filled_, end); at < end; at += kStep) std::fill_n(numbers_ + at, kStep, number);
  }

 private:
  static constexpr uint32_t kStep = 16;
  uint32_t* numbers_;
  uint32_t filled_ = 0;
};

}  // namespace

Nesting::Nesting(const Body& body) : body_(body) {
  struct Open {
    uint32_t region = 0;
    int64_t outermost_target = 0;  // Of the exits inside; -1 for a return.
  };
  Node* const nodes = nodes_.spare(body.size() + 1);
  nodes_.adopt(body.size() + 1);
  RunWriter runs(regions_, body.size());
  uint32_t* const regions = regions_.data();
  nodes[0] = {};

  SmallVector<Open> outer;
  Open open;
  const Inst* const insts = body.insts.data();
  for (const InstId id : ir::with_trait<ir::kControls>(body)) {
    const Inst& inst = insts[id.index];
    runs.fill_until(id.index + 1, open.region);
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
  PlainVector<uint32_t> stretches;
  RunWriter runs(stretches, body.size());
  uint32_t stretch = 0;
  for (const InstId id : ir::with_trait<ir::kOpens | ir::kDivides>(body)) {
    const Inst& inst = body[id];
    // A divider belongs to the stretch behind it.
    runs.fill_until(id.index + (has_trait(inst.op, ir::kOpens) ? 1 : 0), stretch);
    stretch = inst.op == Op::End && !nesting.is_escaped(inst.target()) ? stretches[inst.imm] : id.index + 1;
  }
  runs.fill_until(body.size(), stretch);
  return stretches;
}

bool contains(const Body& body, Op op) {
  return std::any_of(body.insts.begin(), body.insts.end(), [op](const Inst& inst) { return inst.op == op; });
}

}  // namespace sheen::opt
