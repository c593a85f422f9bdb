#include "opt/first_iterations.h"

#include <algorithm>

namespace sheen::opt {

bool FirstIterations::ends_at_once(InstId loop) {
  constexpr uint32_t kLongestHead = 16;
  if (std::ranges::none_of(body_.operands(loop), &Value::is_constant)) return false;
  const uint32_t head = body_.params_after(loop).last;
  for (InstId id(head); id.index < body_[loop].imm; ++id.index) {
    if (!has_trait(body_[id].op, ir::kOpens)) continue;
    const bool is_at_head = id.index - head <= kLongestHead && body_[id].imm + 2 < body_[loop].imm;
    if (body_[id].op == Op::If && (is_left_at({loop}, id) || (is_at_head && is_left_at({loop, true}, id)))) return true;
    id = body_[id].target();
  }
  return false;
}

bool FirstIterations::is_left_at(Iteration iteration, InstId test) {
  constexpr uint32_t kMostSteps = 7;
  const bool leaves_if_true = leaves_loop(body_, body_.region_end(test), iteration.loop);
  if (!leaves_if_true && !leaves_loop(body_, body_[test].target(), iteration.loop)) return false;
  const Value holds = constant_in(iteration, body_.operand(test, 0), kMostSteps);
  return holds && (module_.constants[holds].bits != 0) == leaves_if_true;
}

Value FirstIterations::constant_in(Iteration iteration, Value value, uint32_t steps) {
  if (!value.is_inst() || steps == 0) return value.is_constant() ? value : Value();
  const Inst& inst = body_[value.inst()];
  if (inst.op == Op::Param) return constant_in_param(iteration, value.inst(), steps - 1);
  if (!is_calculation(inst.op) || inst.operand_count > 2) return {};
  const bool is_logical = inst.type == Types::kBool && (inst.op == Op::And || inst.op == Op::Or);
  Values operands;
  for (const Value operand : body_.operands(inst)) {
    const Value known = constant_in(iteration, operand, steps - 1);
    if (is_logical && known == module_.constants.boolean(inst.op == Op::Or)) return known;
    if (!known && !is_logical) return {};
    operands.push_back(known);
  }
  if (std::ranges::count(operands, Value()) != 0) return {};
  if (!folder_) folder_.emplace(module_);
  const Value result = folder_->emit(inst.op, inst.type, operands, {inst.flags, inst.mode, inst.imm});
  return result.is_constant() ? result : Value();
}

Value FirstIterations::constant_in_param(Iteration iteration, InstId param, uint32_t steps) {
  const uint32_t position = body_[param].imm;
  if (param.index <= iteration.loop.index) return {};
  const InstId marker(param.index - position - 1);
  if (marker == iteration.loop) {
    const InstId last(body_[marker].imm - 1);
    if (!iteration.is_second) return constant_in(iteration, body_.operand(marker, position), 0);
    return body_[last].op == Op::Continue ? constant_in({marker}, body_.operand(last, position), steps) : Value();
  }
  // What `&&` and `||` give when they branch. Finding the arms takes a walk, which many tests might repeat.
  constexpr uint32_t kLongestChoice = 256;
  if (body_[marker].op != Op::End || body_[body_[marker].target()].op != Op::If) return {};
  const InstId branch = body_[marker].target();
  if (marker.index - branch.index > kLongestChoice) return {};
  const auto result_of = [&](bool truth) {
    const Inst& exit = body_[InstId((truth ? body_.region_end(branch) : marker).index - 1)];
    const bool is_own = exit.op == Op::Exit && exit.target() == branch;
    return is_own ? constant_in(iteration, body_.operands(exit)[position], steps) : Value();
  };
  if (const Value holds = constant_in(iteration, body_.operand(branch, 0), steps))
    return result_of(module_.constants[holds].bits != 0);
  const Value result = result_of(false);
  return result && result == result_of(true) ? result : Value();
}

}  // namespace sheen::opt
