// Code is stranded if it stands in a loop but can only leave it, and depends on a wave operation in that loop.
// control.cpp explains why that matters.

#include <algorithm>
#include <vector>

#include "dxil/translate/translator.h"

namespace sheen::dxil {
namespace {

using ir::InstId;

// A loop is named by one more than its index, so an inner loop has a greater name than those around it.
constexpr uint32_t kOutsideLoops = 0;

// A control instruction with the straight code before it. All of that has one loop around it and one way on.
struct Stretch {
  uint32_t first = 0;
  InstId last;
  uint32_t loop = kOutsideLoops;   // The innermost one around it.
  uint32_t reach = kOutsideLoops;  // The innermost loop whose `continue` control can reach from it.

  bool only_leaves_loop() const { return reach < loop; }
};

bool is_wave_operation(const ir::Inst& inst) {
  return ir::has_trait(inst.op, ir::kWave) && inst.op != Op::WaveLaneIndex && inst.op != Op::IsHelperLane;
}

// Goes backwards, since what can be reached from a place depends on what follows it.
std::vector<Stretch> find_stretches(const ir::Body& body, std::span<const InstId> control) {
  struct Construct {
    InstId id;
    uint32_t outer_loop;
    uint32_t reach_behind;  // From its end.
    uint32_t reach_inside;  // The best of its later regions. For a loop, the best that its exits reach.
  };
  std::vector<Construct> open;
  const auto find = [&](uint32_t index) -> Construct& {
    return *std::ranges::lower_bound(open, index, {}, [](const Construct& construct) { return construct.id.index; });
  };
  const auto raise = [](Construct& construct, uint32_t reach) {
    construct.reach_inside = std::max(construct.reach_inside, reach);
  };
  std::vector<Stretch> stretches(control.size());
  uint32_t loop = kOutsideLoops, reach = kOutsideLoops;
  for (size_t at = control.size(); at-- > 0;) {
    const ir::Inst& inst = body[control[at]];
    if (inst.op == Op::End) {
      open.push_back({inst.target(), loop, reach, kOutsideLoops});
    } else if (inst.op == Op::Continue) {
      reach = inst.imm + 1;
    } else if (inst.op == Op::Exit) {
      reach = find(inst.imm).reach_behind;
      if (loop > inst.imm) raise(find(loop - 1), reach);
    } else if (inst.op == Op::Return || inst.op == Op::Unreachable) {
      reach = kOutsideLoops;
    } else if (inst.op == Op::Else || inst.op == Op::Case) {
      raise(open.back(), reach);
    } else if (ir::has_trait(inst.op, ir::kOpens)) {
      reach = std::max(inst.op == Op::Loop ? kOutsideLoops : reach, open.back().reach_inside);
      loop = open.back().outer_loop;
      open.pop_back();
    }
    stretches[at] = {at == 0 ? 0 : control[at - 1].index + 1, control[at], loop, reach};
    if (inst.op == Op::End && body[inst.target()].op == Op::Loop) loop = inst.imm + 1;
  }
  return stretches;
}

// For each instruction, one more than the index of the last wave operation that it depends on; zero if none.
class WaveSources {
 public:
  explicit WaveSources(const ir::Body& body) : body_(body), last_waves_(body.size()) {}

  uint32_t operator[](uint32_t index) const { return last_waves_[index]; }

  // Takes the instructions in [first, last) into account, unless it has already.
  void follow(uint32_t first, uint32_t last) {
    for (next_ = std::max(next_, first); next_ < last; ++next_) {
      const ir::Inst& inst = body_.insts[next_];
      if (is_wave_operation(inst)) last_waves_[next_] = next_ + 1;
      // An exit gives its operands to the params behind its construct.
      const bool is_exit = inst.op == Op::Exit;
      uint32_t user = is_exit ? body_[inst.target()].imm + 1 : next_;
      for (const ir::Value operand : body_.operands(inst)) {
        if (operand.is_inst()) last_waves_[user] = std::max(last_waves_[user], last_waves_[operand.inst().index]);
        if (is_exit) ++user;
      }
    }
  }

 private:
  const ir::Body& body_;
  std::vector<uint32_t> last_waves_;
  uint32_t next_ = 0;
};

}  // namespace

std::vector<InstId> find_stranded_exits(const ir::Body& body, const Landmarks& landmarks) {
  SmallVector<uint32_t, 32> waves;
  for (const InstId id : landmarks.operations) {
    if (is_wave_operation(body[id])) waves.push_back(id.index);
  }
  if (waves.empty()) return {};

  std::vector<InstId> exits;
  WaveSources sources(body);
  std::vector<bool> is_stranded(body.size() + 1);  // By loop: whether the latest code in it was.
  for (const Stretch& stretch : find_stretches(body, landmarks.control)) {
    if (stretch.loop == kOutsideLoops) continue;
    const bool terminates = ir::has_trait(body[stretch.last].op, ir::kTerminates);
    const uint32_t end = stretch.last.index + (terminates ? 0 : 1);
    if (!stretch.only_leaves_loop()) {
      if (stretch.first != end) is_stranded[stretch.loop] = false;
      continue;
    }
    const auto may_depend = [&](const ir::Inst& inst) {
      return inst.operand_count != 0 || inst.op == Op::Param || is_wave_operation(inst);
    };
    const uint32_t* first_wave = std::ranges::lower_bound(waves, stretch.loop);
    if (first_wave != waves.end() && *first_wave < end &&
        std::any_of(&body.insts[stretch.first], body.insts.data() + end, may_depend)) {
      sources.follow(waves[0], end);
      for (uint32_t at = stretch.first; at < end; ++at) {
        if (sources[at] > stretch.loop) is_stranded[stretch.loop] = true;
      }
    }
    if (terminates && is_stranded[stretch.loop]) exits.push_back(stretch.last);
  }
  return exits;
}

}  // namespace sheen::dxil
