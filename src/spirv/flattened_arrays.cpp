// -fspv-flatten-resource-arrays gives each element of an array its own variable. An instruction that picks one by a
// run-time index is repeated in a switch, once for each.

#include <algorithm>

#include "base/limits.h"
#include "spirv/select.h"

namespace sheen::spirv {
namespace {

// The handle that a value is or points into, or none.
Value handle_behind(Emitter& e, Value value) {
  if (!value.is_inst()) return {};
  if (e.shape(value).kind == TypeKind::Pointer) {
    value = e.module.trace(*e.body, value).root;
    if (!value.is_inst() || family_of(e.definition(value).op) != ir::Family::Pointer) return {};
    value = e.operand(e.definition(value), 0);
  }
  return e.body->match(value, Op::Handle) != nullptr ? value : Value();
}

}  // namespace

Value unpinned_handle(Emitter& e, const Inst& inst) {
  if (e.shape(inst).kind == TypeKind::Pointer || inst.op == Op::Status) return {};
  for (const Value value : e.body->operands(inst)) {
    const Value handle = handle_behind(e, value);
    if (!handle || e.operand(e.definition(handle), 0).is_constant() || pinned_element(e, handle)) continue;
    if (e.backend.descriptors.is_flattened(iface::ResourceId(e.definition(handle).imm))) return handle;
  }
  return {};
}

std::optional<uint32_t> pinned_element(const Emitter& e, Value handle) {
  for (const Emitter::Pin& pin : e.pins) {
    if (pin.handle == handle) return pin.element;
  }
  return std::nullopt;
}

void emit_for_each_element(Emitter& e, InstId id, Value handle) {
  const Inst& inst = (*e.body)[id];
  const uint32_t count = e.module.types.flat_length(e.module.resources[e.definition(handle).imm].type);
  e.backend.flattened_copies += count;
  if (e.backend.flattened_copies > limits::kFlattenedCopies) {
    e.module.context.diags.fatal(inst.location.source,
                                 "indexing flattened arrays at run time exceeds the limit of {} copies of instructions",
                                 limits::kFlattenedCopies);
  }
  e.environment.check_limit(count - 1, kMaxSwitchCases, "cases in one switch");
  const SpvId merge = e.writer.new_id();
  WordList labels, targets{e.id(e.definition(handle), 0)}, results, statuses;
  for (uint32_t element = 0; element < count; ++element) {
    labels.push_back(e.writer.new_id());
    if (element != 0) targets.push_back(element);  // The first is the default.
    targets.push_back(labels.back());
  }
  e.code.select(merge, spv::SelectionControlMaskNone, spv::OpSwitch, targets);
  for (uint32_t element = 0; element < count; ++element) {
    e.code.begin_block(labels[element]);
    e.code.open_scope();
    e.pins.push_back({handle, element});
    emit_instruction(e, id);
    e.pins.pop_back();
    e.code.close_scope();
    results.append(WordList{e.values[id.index], e.code.block()});
    if (!e.statuses.empty() && e.statuses[id.index] != 0)
      statuses.append(WordList{e.statuses[id.index], e.code.block()});
    e.code.branch(spv::OpBranch, {merge});
  }
  e.code.begin_merge(merge);
  if (inst.type != Types::kVoid) e.values[id.index] = e.op(spv::OpPhi, inst.type, results);
  if (!statuses.empty()) e.statuses[id.index] = e.op(spv::OpPhi, Types::kUint, statuses);
}

}  // namespace sheen::spirv
