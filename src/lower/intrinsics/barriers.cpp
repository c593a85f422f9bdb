// Barriers, and the mesh operations that act as one.

#include "lower/intrinsics/emitter.h"

namespace sheen::lower::intrinsics {
namespace {

constexpr uint16_t kGroup = ir::kBarrierGroupShared | ir::kBarrierGroupScope;
constexpr uint16_t kDevice = ir::kBarrierUav | ir::kBarrierDeviceScope;
constexpr uint16_t kAll = kDevice | ir::kBarrierGroupShared;
constexpr int64_t kAllMemory = ir::kBarrierUav | ir::kBarrierGroupShared | ir::kBarrierRecords;
constexpr uint32_t kSemanticShift = 4;

constexpr Direct kBarriers[] = {
    {Intrinsic::GroupMemoryBarrier, Op::Barrier, mode(kGroup)},
    {Intrinsic::GroupMemoryBarrierWithGroupSync, Op::Barrier, mode(kGroup | ir::kBarrierGroupSync)},
    {Intrinsic::DeviceMemoryBarrier, Op::Barrier, mode(kDevice)},
    {Intrinsic::DeviceMemoryBarrierWithGroupSync, Op::Barrier, mode(kDevice | ir::kBarrierGroupSync)},
    {Intrinsic::AllMemoryBarrier, Op::Barrier, mode(kAll)},
    {Intrinsic::AllMemoryBarrierWithGroupSync, Op::Barrier, mode(kAll | ir::kBarrierGroupSync)},
};

int64_t memory_of(ObjectKind object) {
  if (!has_records(object)) return ir::kBarrierUav;
  return class_of(object) == ObjectClass::NodeInput ? ir::kBarrierNodeInput : ir::kBarrierNodeOutput;
}

// The scopes that reach beyond the threads which can see the object.
int64_t scopes_beyond(ObjectKind object) {
  if (!has_records(object) || object == ObjectKind::DispatchInput) return 0;
  const bool is_of_group = object == ObjectKind::GroupInput || object == ObjectKind::GroupOutputRecords;
  return is_of_group ? ir::kBarrierDeviceScope : ir::kBarrierDeviceScope | ir::kBarrierGroupScope;
}

void flagged_barrier(const Emitter& emit) {
  ir::Builder& b = emit.builder;
  const Value first = emit.argument(0);
  const bool names_resource = b.type(first).kind == TypeKind::Object;
  const ObjectKind object = b.type(first).object;
  const auto memory = names_resource ? std::optional(memory_of(object)) : b.constants().as_integer(first);
  const auto semantics = b.constants().as_integer(emit.argument(1));
  if (!memory || !semantics) {
    if (b.is_reachable()) emit.context().diags.error(emit.call.loc, "the flags of 'Barrier' must be constants");
    return;
  }
  if (names_resource && (*semantics << kSemanticShift & scopes_beyond(object)) != 0) {
    emit.context().diags.error(emit.call.loc, "this scope is wider than that of the threads which share a '{}'",
                               object_name(object, b.type(first).access));
    return;
  }
  if (*memory != kAllMemory && (*memory & ir::kBarrierRecords) != 0 && emit.context().options.stage != Stage::Library) {
    emit.context().diags.error(emit.call.loc, "NODE_INPUT_MEMORY and NODE_OUTPUT_MEMORY need a node shader");
    return;
  }
  // `imm` tells it from the older barriers, which DXIL writes with another operation.
  b.emit(Op::Barrier, Types::kVoid, {names_resource ? first : Value()},
         {.mode = static_cast<uint16_t>(*memory | *semantics << kSemanticShift), .imm = 1});
}

// Neither target takes a payload that is in a buffer.
void dispatch_mesh(const Emitter& emit) {
  ir::Builder& b = emit.builder;
  Value payload = emit.argument(3);
  const ir::Space space = b.module().space_of(b.body(), payload);
  if (is_in_resource(space)) {
    payload = b.variable(b.pointee(payload));
    b.copy(payload, emit.argument(3));
  }
  b.emit(Op::DispatchMesh, Types::kVoid, {emit.argument(0), emit.argument(1), emit.argument(2), payload});
}

}  // namespace

Value lower_barrier(const Emitter& emit) {
  switch (emit.call.intrinsic) {
    case Intrinsic::SetMeshOutputCounts: return emit.whole(Op::SetMeshOutputCounts);
    case Intrinsic::DispatchMesh: dispatch_mesh(emit); return {};
    case Intrinsic::Barrier: flagged_barrier(emit); return {};
    default:
      return emit.builder.emit(Op::Barrier, Types::kVoid, {Value()}, find_row(kBarriers, emit.call.intrinsic)->extras);
  }
}

}  // namespace sheen::lower::intrinsics
