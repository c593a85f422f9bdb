// Copies what a pass leaves alone, at a fraction of the cost of emitting it.

#include "opt/cloner.h"

namespace sheen::opt {

// Stops before an instruction that needs the hooks, uses a changed value or leaves the run; or before the construct
// around that. Gives where, and marks the place as needing the hooks.
InstId Cloner::copy_in_bulk(InstId first, InstId last) {
  struct Progress {
    uint32_t at;
    uint32_t next_operand;
    ir::Traits traits;
  };
  const Body& body = builder_.body();
  const auto first_operand = static_cast<uint32_t>(body.operand_pool.size());
  const auto most_operands = static_cast<uint32_t>(source_.operand_pool.size() - source_[first].first_operand);
  Value* const pool = builder_.draft_operands(most_operands).data() - first_operand;
  Inst* added = builder_.draft_instructions(last.index - first.index);
  const uint32_t shift = body.size() - first.index;
  const Value* const old_pool = source_.operand_pool.data();
  Mapping* const mappings = mappings_.data();

  Progress now{first.index, first_operand, 0};
  Progress before_construct = now;
  uint32_t past_construct = 0;
  const auto copy_operands = [&](const Inst& inst) {
    Value* place = pool + now.next_operand;
    for (Value value : std::span(old_pool + inst.first_operand, inst.operand_count)) {
      if (value.is_inst()) {
        const Mapping& mapping = mappings[value.inst().index];
        if (mapping.freshness != 0) return false;
        value = mapping.value;
      } else if (value.is_global()) {
        return false;
      }
      *place++ = value;
    }
    return true;
  };

  for (const Inst* inst = &source_[first]; now.at != last.index && !mappings[now.at].needs_hooks; ++inst, ++added) {
    new (added) Inst(*inst);
    added->first_operand = now.next_operand;
    if (is_control(inst->op)) {
      if (!names_instruction(inst->op) || inst->imm < first.index) break;
      added->imm += shift;
      if (now.at >= past_construct) {
        if (now.at < obstacle_ && obstacle_ <= inst->imm) break;
        before_construct = now;
        past_construct = inst->imm + 1;
      }
      now.traits |= inst->op == Op::Loop ? ir::kChangesLanes | ir::kWrites : ir::kChangesLanes;
    }
    if (!copy_operands(*inst)) break;
    mappings[now.at].value = InstId(now.at + shift);
    mappings[now.at].freshness = 0;
    now = {now.at + 1, now.next_operand + inst->operand_count,
           static_cast<ir::Traits>(now.traits | ir::traits_of(inst->op))};
  }

  if (now.at < past_construct) {
    obstacle_ = now.at;
    now = before_construct;
  }
  if (now.at != last.index) mappings[now.at].needs_hooks = true;
  if (now.at != first.index) {
    builder_.append_as_drafted(now.at - first.index, now.next_operand - first_operand, now.traits);
  }
  return InstId(now.at);
}

}  // namespace sheen::opt
