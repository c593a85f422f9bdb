#include "spirv/control_plan.h"

#include <algorithm>

namespace sheen::spirv {
namespace {

using ir::Body;
using ir::Inst;
using ir::InstId;
using ir::Op;

// Whether SPIR-V ends a block with it, and leaves the function.
bool leaves_function(Op op) {
  return op == Op::Return || op == Op::Unreachable || op == Op::Discard || op == Op::DispatchMesh ||
         op == Op::IgnoreHit || op == Op::AcceptHit;
}

// HLSL's `continue` is an exit from a construct inside the loop. This finds that construct, so that its end can be
// SPIR-V's continue target. There is none if the code behind it leaves the loop anywhere but at its last branch.
InstId body_construct(const Body& body, InstId loop, const std::vector<ConstructPlan>& plans,
                      const std::vector<uint32_t>& outermost_target) {
  const uint32_t end = body[loop].imm;
  if (body.insts[end - 1].op != Op::Continue) return {};
  InstId found;
  for (uint32_t i = loop.index + 1; i < end; ++i) {
    const Inst& inst = body.insts[i];
    if (leaves_function(inst.op)) found = {};
    if (!ir::has_trait(inst.op, ir::kOpens)) continue;
    const InstId construct(i);
    i = inst.imm;
    if (plans[construct.index].has_deep_exit && (inst.op == Op::Block || inst.op == Op::If)) {
      found = construct;
    } else if (outermost_target[construct.index] <= construct.index) {
      const Guard guard = inst.op == Op::If ? guard_of(body, construct) : Guard{};
      if (!guard.exit || body[guard.exit].target() != loop || !continue_after(body, construct, guard)) found = {};
    }
  }
  return found;
}

}  // namespace

std::vector<ConstructPlan> plan_control(const Body& body) {
  std::vector<ConstructPlan> plans(body.size() + 1);
  // For each construct, one more than the outermost construct that something in it exits; zero for the function.
  std::vector<uint32_t> outermost_target(body.size());
  std::vector<uint32_t> open;
  const auto reach = [&](uint32_t target) {
    if (!open.empty()) outermost_target[open.back()] = std::min(outermost_target[open.back()], target);
  };
  for (const InstId id : body.ids()) {
    const Inst& inst = body[id];
    if (!ir::has_trait(inst.op, ir::kControls | ir::kWrites)) continue;
    if (ir::has_trait(inst.op, ir::kOpens)) {
      open.push_back(id.index);
      outermost_target[id.index] = id.index + 1;
    } else if (inst.op == Op::Exit) {
      plans[inst.imm].has_deep_exit |= inst.imm != open.back();
      reach(inst.imm + 1);
    } else if (leaves_function(inst.op)) {
      plans.back().has_deep_exit |= inst.op == Op::Return && !open.empty();
      reach(0);
    } else if (inst.op == Op::End) {
      open.pop_back();
      reach(outermost_target[inst.imm]);
      if (body[inst.target()].op != Op::Loop) continue;
      if (const InstId found = body_construct(body, inst.target(), plans, outermost_target)) {
        plans[found.index].ends_loop_body = true;
      }
    }
  }
  return plans;
}

Guard guard_of(const Body& body, InstId construct) {
  const auto leaves = [&](uint32_t index) {
    return body.insts[index].op == Op::Exit && body.insts[index].target() != construct;
  };
  if (leaves(construct.index + 1)) return {InstId(construct.index + 1), true};
  const uint32_t end = body[construct].imm;
  if (body.insts[end - 2].op == Op::Else && leaves(end - 1)) return {InstId(end - 1), false};
  return {};
}

InstId continue_after(const Body& body, InstId construct, Guard guard) {
  constexpr uint32_t kMarkersAndTwoExits = 4;
  const InstId end = body[construct].target();
  if (end.index != construct.index + kMarkersAndTwoExits) return {};
  const Inst& other = body.insts[guard.exits_when ? end.index - 1 : construct.index + 1];
  if (other.op != Op::Exit || other.target() != construct) return {};
  const InstId next(end.index + 1 + body.params_after(end).size());
  return body[next].op == Op::Continue ? next : InstId();
}

}  // namespace sheen::spirv
