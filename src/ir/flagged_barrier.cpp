#include "ir/flagged_barrier.h"

#include <string>

#include "base/barrier_flags.h"

namespace sheen::ir {
namespace {

constexpr uint32_t kSemanticShift = 4;

int64_t memory_of(ObjectKind object) {
  if (!has_records(object)) return kBarrierUav;
  return class_of(object) == ObjectClass::NodeInput ? kBarrierNodeInput : kBarrierNodeOutput;
}

// The scopes that reach beyond the threads which can see the object.
int64_t scopes_beyond(ObjectKind object) {
  if (!has_records(object) || object == ObjectKind::DispatchInput) return 0;
  const bool is_of_group = object == ObjectKind::GroupInput || object == ObjectKind::GroupOutputRecords;
  return is_of_group ? kBarrierDeviceScope : kBarrierDeviceScope | kBarrierGroupScope;
}

std::optional<std::string> fault_in_barrier(const Options& options, const Type& first, int64_t memory,
                                            int64_t semantics) {
  if (const auto fault = fault_in_memory_flags(memory)) return std::string(*fault);
  if (const auto fault = fault_in_semantic_flags(semantics, options.model)) return std::string(*fault);
  if (first.kind == TypeKind::Object && (semantics << kSemanticShift & scopes_beyond(first.object)) != 0) {
    return fmt::format("this scope is wider than that of the threads which share a '{}'",
                       object_name(first.object, first.access));
  }
  if (memory != kAllMemoryFlags && (memory & kBarrierRecords) != 0 && options.stage != Stage::Library)
    return "NODE_INPUT_MEMORY and NODE_OUTPUT_MEMORY need a node shader";
  return std::nullopt;
}

}  // namespace

bool emit_flagged_barrier(Builder& builder, Value memory, Value semantics) {
  Module& module = builder.module();
  const Type first = builder.type(memory);
  const bool names_object = first.kind == TypeKind::Object;
  const auto kinds = names_object ? std::optional(memory_of(first.object)) : module.constants.as_integer(memory);
  const auto scopes = module.constants.as_integer(semantics);
  if (!kinds || !scopes) return false;
  if (const auto fault = fault_in_barrier(module.context.options, first, *kinds, *scopes)) {
    module.context.diags.error(builder.location().source, "{}", *fault);
    module.note_call_chain(builder.location());
  } else {
    // `imm` tells it from the older barriers, which DXIL writes with another operation.
    builder.emit(Op::Barrier, Types::kVoid, {names_object ? memory : Value()},
                 {.mode = static_cast<uint16_t>(*kinds | *scopes << kSemanticShift), .imm = 1});
  }
  return true;
}

}  // namespace sheen::ir
