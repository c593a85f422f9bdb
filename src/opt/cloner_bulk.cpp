// Copies what a pass leaves alone, at a fraction of the cost of emitting it.

#include "opt/cloner.h"

namespace sheen::opt {

void Cloner::survey(std::span<const Surveyed> listed) {
  for (const Surveyed& each : listed) {
    const InstId id(each.position);
    const Inst& inst = source_[id];
    const uint32_t needed_until = std::max(each.needed_until, dissolvable_until_);
    if (inst.op == Op::Exit) {
      // A divider follows each exit, and names the construct that the exit stands in.
      mappings_[inst.imm].is_left_early |= source_[InstId(id.index + 1)].imm != inst.imm;
    } else if (inst.op == Op::End) {
      mappings_[inst.imm].needs_hooks = needed_until > inst.imm;
    } else if (inst.op == Op::Param && needed_until > id.index && inst.imm != id.index) {
      const Inst& marker = source_[InstId(id.index - inst.imm - 1)];
      if (marker.op == Op::End) mappings_[marker.imm].needs_hooks = true;
    } else if (inst.op == Op::Switch || (inst.op == Op::Loop && !continues(id))) {
      dissolvable_until_ = id.index + 1;
    }
  }
}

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
  const bool globals_have_changed = globals_have_changed_;
  // Gives whether all are unchanged. What is no instruction borrows the mapping of its user, which is not fresh.
  const auto copy_operands = [&](uint32_t user, const Inst& inst) {
    const Value* const old = old_pool + inst.first_operand;
    uint32_t changes = 0;
    cover_operands(inst, [&](uint32_t position) {
      const Value value = old[position];
      const Mapping& mapping = mappings[std::min(value.bits(), user)];
      changes |= mapping.freshness | (uint32_t{value.is_global()} & uint32_t{globals_have_changed});
      place[position] = Value::from_bits(ir::choose(value.is_inst(), mapping.value.bits(), value.bits()));
    });
    return changes == 0;
  };

  ir::Traits traits = 0;  // Too many do no harm, so those of a construct that is given up stay.
  uint32_t outermost = 0;
  uint32_t past_outermost = 0;
  uint32_t at = first.index;
  Inst* added = first_added;
  for (const Inst* inst = &source_[first]; at != last.index && !mappings[at].needs_hooks; ++at, ++inst, ++added) {
    new (added) Inst(*inst);
    added->first_operand = static_cast<uint32_t>(place - pool);
    const ir::Traits own = ir::traits_of(added->op);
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
    mappings[at].freshness = 0;
    if (!copy_operands(at, *inst)) break;
    place += inst->operand_count;
    traits |= own;
    mappings[at].value = InstId(at + shift);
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
