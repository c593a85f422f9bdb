// Finds the code that depends on a wave operation inside a loop, and lies on a path that leaves the loop.

#include <algorithm>
#include <vector>

#include "dxil/translate/translator.h"

namespace sheen::dxil {
namespace {

using ir::InstId;

constexpr uint32_t kOutsideLoops = 0;

// For each instruction in a loop, one more than the index of the innermost such loop; else kOutsideLoops.
std::vector<uint32_t> enclosing_loops(const ir::Body& body) {
  std::vector<uint32_t> loops(body.size());
  uint32_t loop = kOutsideLoops;
  for (const InstId id : body.ids()) {
    const ir::Inst& inst = body[id];
    if (inst.op == Op::End && body[inst.target()].op == Op::Loop) loop = loops[inst.imm];
    loops[id.index] = loop;
    if (inst.op == Op::Loop) loop = id.index + 1;
  }
  return loops;
}

// For each instruction, the innermost loop whose `continue` control can reach from it, numbered likewise.
std::vector<uint32_t> reachable_loops(const ir::Body& body, const std::vector<uint32_t>& loops) {
  std::vector<uint32_t> reach(body.size() + 1);
  // By construct: the best of its later regions. For a loop, the best that its exits reach.
  std::vector<uint32_t> others(body.size());
  for (uint32_t at = body.size(); at-- > 0;) {
    const ir::Inst& inst = body.insts[at];
    reach[at] = reach[at + 1];
    if (inst.op == Op::Continue) {
      reach[at] = inst.imm + 1;
    } else if (inst.op == Op::Exit) {
      reach[at] = reach[body[inst.target()].imm];
      if (loops[at] > inst.imm) others[loops[at] - 1] = std::max(others[loops[at] - 1], reach[at]);
    } else if (inst.op == Op::Return || inst.op == Op::Unreachable) {
      reach[at] = kOutsideLoops;
    } else if (inst.op == Op::Else || inst.op == Op::Case) {
      others[inst.imm] = std::max(others[inst.imm], reach[at]);
    } else if (inst.op == Op::If || inst.op == Op::Switch) {
      reach[at] = std::max(reach[at], others[at]);
    } else if (inst.op == Op::Loop) {
      reach[at] = others[at];
    }
  }
  return reach;
}

}  // namespace

std::vector<uint8_t> find_stranded_wave_code(const ir::Body& body) {
  const auto is_wave = [](const ir::Inst& inst) {
    return ir::has_trait(inst.op, ir::kWave) && inst.op != Op::WaveLaneIndex && inst.op != Op::IsHelperLane;
  };
  if (std::ranges::none_of(body.insts, is_wave)) return {};

  const std::vector<uint32_t> loops = enclosing_loops(body);
  const std::vector<uint32_t> reach = reachable_loops(body, loops);
  std::vector<uint32_t> last_wave(body.size());  // One more than the index of the last that it depends on.
  std::vector<uint8_t> result(body.size());
  bool has_any = false;
  for (const InstId id : body.ids()) {
    const ir::Inst& inst = body[id];
    uint32_t& wave = last_wave[id.index];
    wave = std::max(wave, is_wave(inst) ? id.index + 1 : 0);
    const auto operands = body.operands(id);
    for (uint32_t position = 0; position < operands.size(); ++position) {
      if (!operands[position].is_inst()) continue;
      const uint32_t source = last_wave[operands[position].inst().index];
      uint32_t& sink = inst.op == Op::Exit ? last_wave[body[inst.target()].imm + 1 + position] : wave;
      sink = std::max(sink, source);
    }
    const uint32_t loop = loops[id.index];
    if (loop == kOutsideLoops || ir::has_trait(inst.op, ir::kTerminates)) continue;
    if (reach[id.index] >= loop) {
      result[id.index] = kLoopsOn;
    } else if (wave > loop) {
      result[id.index] = kStranded;
      has_any = true;
    }
  }
  if (!has_any) result.clear();
  return result;
}

}  // namespace sheen::dxil
