// Copies what a pass leaves alone, at a fraction of the cost of emitting it.

#include "opt/cloner.h"

namespace sheen::opt {

// Stops before an instruction that needs the hooks, uses a changed value or leaves the run; or before the construct
// around that. Gives where, and marks the place as needing the hooks.
InstId Cloner::copy_in_bulk(InstId first, InstId last) {
  const Body& body = builder_.body();
  Value* const first_place = builder_.draft_operands(static_cast<uint32_t>(source_.operand_pool.size())).data();
  const Value* const pool = body.operand_pool.data();
  const Value* const old_pool = source_.operand_pool.data();
  Inst* const first_added = builder_.draft_instructions(last.index - first.index);
  const uint32_t shift = body.size() - first.index;
  Mapping* const mappings = mappings_.data();

  Value* place = first_place;
  const auto copy_operands = [&](const Value* old, uint32_t count) {
    for (uint32_t position = 0; position != count; ++position) {
      Value value = old[position];
      if (value.is_inst()) {
        if (mappings[value.inst().index].freshness != 0) return false;
        value = mappings[value.inst().index].value;
      } else if (value.is_global() && globals_have_changed_) {
        return false;
      }
      place[position] = value;
    }
    place += count;
    return true;
  };

  ir::Traits traits = 0;  // Too many do no harm, so those of a construct that is given up stay.
  uint32_t outermost = 0;
  uint32_t past_outermost = 0;
  uint32_t at = first.index;
  Inst* added = first_added;
  for (const Inst* inst = &source_[first]; at != last.index && !mappings[at].needs_hooks; ++at, ++inst, ++added) {
    new (added) Inst(*inst);
    added->first_operand = static_cast<uint32_t>(place - pool);
    const ir::Traits own = ir::traits_of(inst->op);
    if ((own & ir::kControls) != 0) {
      if (!names_instruction(inst->op) || inst->imm < first.index) break;
      added->imm += shift;
      if (at >= past_outermost) {
        if (at < obstacle_ && obstacle_ <= inst->imm) break;
        outermost = at;
        past_outermost = inst->imm + 1;
      }
      traits |= inst->op == Op::Loop ? ir::kChangesLanes | ir::kWrites : ir::kChangesLanes;
    }
    if (!copy_operands(old_pool + inst->first_operand, inst->operand_count)) break;
    traits |= own;
    mappings[at].value = InstId(at + shift);
    mappings[at].freshness = 0;
  }

  auto operand_count = static_cast<uint32_t>(place - first_place);
  if (at < past_outermost) {
    obstacle_ = std::exchange(at, outermost);
    operand_count = first_added[at - first.index].first_operand - first_added->first_operand;
  }
  if (at != last.index) mappings[at].needs_hooks = true;
  if (at != first.index) builder_.append_as_drafted(at - first.index, operand_count, traits);
  if (has_notes_) carry_notes(first.index, at, first.index + shift);
  return InstId(at);
}

}  // namespace sheen::opt
