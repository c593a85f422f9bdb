// Barriers, and the mesh operations that act as one.

#include "ir/flagged_barrier.h"
#include "lower/intrinsics/emitter.h"

namespace sheen::lower::intrinsics {
namespace {

constexpr uint16_t kGroup = ir::kBarrierGroupShared | ir::kBarrierGroupScope;
constexpr uint16_t kDevice = ir::kBarrierUav | ir::kBarrierDeviceScope;
constexpr uint16_t kAll = kDevice | ir::kBarrierGroupShared;

constexpr Direct kBarriers[] = {
    {Intrinsic::GroupMemoryBarrier, Op::Barrier, mode(kGroup)},
    {Intrinsic::GroupMemoryBarrierWithGroupSync, Op::Barrier, mode(kGroup | ir::kBarrierGroupSync)},
    {Intrinsic::DeviceMemoryBarrier, Op::Barrier, mode(kDevice)},
    {Intrinsic::DeviceMemoryBarrierWithGroupSync, Op::Barrier, mode(kDevice | ir::kBarrierGroupSync)},
    {Intrinsic::AllMemoryBarrier, Op::Barrier, mode(kAll)},
    {Intrinsic::AllMemoryBarrierWithGroupSync, Op::Barrier, mode(kAll | ir::kBarrierGroupSync)},
};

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
    case Intrinsic::Barrier:
      if (ir::emit_flagged_barrier(emit.builder, emit.argument(0), emit.argument(1))) return {};
      return emit.whole(Op::PendingBarrier);
    default:
      return emit.builder.emit(Op::Barrier, Types::kVoid, {Value()}, find_row(kBarriers, emit.call.intrinsic)->extras);
  }
}

}  // namespace sheen::lower::intrinsics
