// Once output records are complete they belong to the next node, and the validator refuses any later use of them.

#include <vector>

#include "dxil/rules.h"

namespace sheen::dxil {
namespace {

using ir::InstId;
using ir::Op;

// The records that the instruction works on, if any. A pointer into them counts only where it is used.
ir::Value records_used_by(const Unit& unit, const ir::Body& body, InstId id) {
  const Op op = body[id].op;
  if (accesses_memory(op)) {
    const ir::Inst* pointer = body.match(body.root_of(body.operand(id, 0)), Op::RecordPointer);
    return pointer != nullptr ? body.operands(*pointer)[0] : ir::Value();
  }
  const ir::Value first = op == Op::CompleteRecords || op == Op::Barrier ? body.operand(id, 0) : ir::Value();
  return has_records(unit.module.types[unit.module.type_of(body, first)].object) ? first : ir::Value();
}

// Follows every path from a completion, as far as its records are in scope. Gives the first use on one, if any.
InstId find_later_use(const Unit& unit, const ir::Body& body, InstId completion) {
  const ir::Value records = body.operand(completion, 0);
  std::vector<uint32_t> entered, exited;  // The constructs that a path goes into, and those that one leaves.
  const auto has = [](const std::vector<uint32_t>& constructs, uint32_t id) {
    return std::ranges::count(constructs, id) != 0;
  };
  bool is_reached = true;
  for (InstId id(completion.index + 1); id.index < body.size(); ++id.index) {
    const ir::Inst& inst = body[id];
    if (has_trait(inst.op, ir::kDivides)) {
      if (inst.imm < records.inst().index) break;
      is_reached = inst.op == Op::End ? has(exited, inst.imm) : is_reached || has(entered, inst.imm);
      if (inst.op != Op::End) continue;
      std::erase(entered, inst.imm);
      std::erase(exited, inst.imm);
    } else if (!is_reached) {
      continue;
    } else if (has_trait(inst.op, ir::kOpens)) {
      entered.push_back(id.index);
    } else if (inst.op == Op::Continue && inst.imm > records.inst().index && inst.imm < completion.index) {
      return completion;  // The next time round, the same records are completed again.
    } else if (has_trait(inst.op, ir::kTerminates)) {
      if (inst.op == Op::Exit && !has(exited, inst.imm)) exited.push_back(inst.imm);
      is_reached = inst.op == Op::Fallthrough;
    } else if (records_used_by(unit, body, id) == records) {
      return id;
    }
  }
  return {};
}

}  // namespace

void check_completed_records(const Unit& unit, const ir::Body& body) {
  for (const InstId id : body.ids()) {
    if (body[id].op != Op::CompleteRecords || !body.operand(id, 0).is_inst()) continue;
    const InstId use = find_later_use(unit, body, id);
    if (!use) continue;
    unit.error(body[use].location, "these records may already be complete here, and then cannot be used");
    unit.module.context.diags.note(body[id].location.source, "they are completed here");
  }
}

}  // namespace sheen::dxil
