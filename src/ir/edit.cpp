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
  PlainVector<uint32_t> storage;
  // What is added to the name of each instruction from `first` on. All other values share a last entry of zero, since
  // no processor could predict a branch on that.
  uint32_t* const shifts = storage.spare(count + 1);
  shifts[count] = 0;
  const auto renamed = [=](Value old) {
    return Value::from_bits(old.bits() + shifts[std::min(old.bits() - first, count)]);
  };
  const auto rename = [=](uint32_t at, Value name) { shifts[at] = name.bits() - (first + at); };

  PlainVector<uint32_t> replaced;
  uint32_t kept = first;
  for (uint32_t at = 0; at < count; ++at) {
    const Inst& inst = insts[first + at];
    if (is_erased(inst)) {
      rename(at, Value::from_bits(inst.imm));
      if (Value::from_bits(inst.imm).is_inst()) replaced.push_back(at);
      continue;
    }
    rename(at, InstId(kept));
    Inst& moved = insts[kept] = inst;
    if (has_trait(moved.op, kDivides | kTerminates) && names_instruction(moved.op)) {
      moved.imm = renamed(moved.target()).inst().index;
      if (moved.op == Op::End) insts[moved.imm].imm = kept;
    }
    ++kept;
  }
  body.insts.resize(kept);
  for (const uint32_t at : replaced) {
    const Value replacement = renamed(InstId(first + at));  // Still by its old name.
    rename(at, renamed(replacement));
  }
  for (Value& operand : body.operand_pool) operand = renamed(operand);
  for (Note& note : body.notes) note.value = renamed(note.value);
}

}  // namespace sheen::ir
