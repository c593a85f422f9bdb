#include "ir/edit.h"

#include <algorithm>

#include "ir/scan.h"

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
  uint32_t* const new_names = storage.spare(count + 1);  // Of the instructions from `first` on, and a spare.
  new_names[count] = 0;
  // Constants and globals have tags that put them out of range too.
  const auto renamed = [=](Value old) {
    const uint32_t at = old.bits() - first;
    return Value::from_bits(choose(at < count, new_names[std::min(at, count)], old.bits()));
  };

  // Every instruction is moved and listed. Whether it is kept only decides where the next one goes.
  PlainVector<uint32_t> replaced, linked;
  uint32_t* next_replaced = replaced.spare(count);
  uint32_t* next_linked = linked.spare(count);
  uint32_t kept = first;
  for (uint32_t at = 0; at < count; ++at) {
    const Inst inst = insts[first + at];
    const bool stays = !is_erased(inst);
    new_names[at] = choose(stays, kept, inst.imm);
    *next_replaced = at;
    next_replaced += uint32_t{!stays} & uint32_t{Value::from_bits(inst.imm).is_inst()};
    *next_linked = kept;
    next_linked += uint32_t{stays} & uint32_t{has_trait(inst.op, kDivides | kTerminates)};
    insts[kept] = inst;
    kept += uint32_t{stays};
  }
  body.insts.resize(kept);
  for (const uint32_t at : std::span(linked.data(), next_linked)) {
    if (!names_instruction(insts[at].op)) continue;
    const uint32_t construct = insts[at].imm = renamed(insts[at].target()).bits();
    insts[construct].imm = at;  // Its End comes last.
  }
  for (const uint32_t at : std::span(replaced.data(), next_replaced))
    new_names[at] = renamed(Value::from_bits(new_names[at])).bits();
  for (Value& operand : body.operand_pool) operand = renamed(operand);
  for (Note& note : body.notes) note.value = renamed(note.value);
}

}  // namespace sheen::ir
