#include "ir/edit.h"

#include <algorithm>

namespace sheen::ir {
namespace {

// A note before an erased instruction stands before the next that stays.
void close_gaps_among_notes(Body& body) {
  uint32_t at = 0, erased = 0;
  for (Note& note : body.notes) {
    for (; at < note.before; ++at) erased += is_erased(body.insts[at]) ? 1 : 0;
    note.before -= erased;
  }
}

}  // namespace

void set_operands(Body& body, Inst& inst, std::span<const Value> operands) {
  inst.first_operand = static_cast<uint32_t>(body.operand_pool.size());
  inst.operand_count = static_cast<uint32_t>(operands.size());
  body.operand_pool.append(operands);
}

void compact(Body& body) {
  close_gaps_among_notes(body);
  Inst* const insts = body.insts.data();
  const auto first = static_cast<uint32_t>(std::ranges::find_if(body.insts, is_erased) - insts);
  const uint32_t count = body.size() - first;
  PlainVector<Value> storage;
  Value* const new_names = storage.spare(count);  // Of the instructions from `first` on.
  // Constants and globals have tags that put them out of range too.
  const auto renamed = [=](Value old) { return old.bits() - first < count ? new_names[old.bits() - first] : old; };

  PlainVector<uint32_t> replaced;
  uint32_t kept = first;
  for (uint32_t at = 0; at < count; ++at) {
    const Inst& inst = insts[first + at];
    if (is_erased(inst)) {
      new_names[at] = Value::from_bits(inst.imm);
      if (new_names[at].is_inst()) replaced.push_back(at);
      continue;
    }
    new_names[at] = InstId(kept);
    Inst& moved = insts[kept] = inst;
    if (has_trait(moved.op, kDivides | kTerminates) && names_instruction(moved.op)) {
      moved.imm = renamed(moved.target()).inst().index;
      if (moved.op == Op::End) insts[moved.imm].imm = kept;
    }
    ++kept;
  }
  body.insts.resize(kept);
  for (const uint32_t at : replaced) new_names[at] = renamed(new_names[at]);
  for (Value& operand : body.operand_pool) operand = renamed(operand);
  for (Note& note : body.notes) note.value = renamed(note.value);
}

}  // namespace sheen::ir
