// Ray-tracing shaders, ray queries and hit objects.

#include "lower/intrinsics/emitter.h"

namespace sheen::lower::intrinsics {
namespace {

using ir::RayProperty;

constexpr uint32_t kCommitted = 1;

struct Getter {
  Intrinsic intrinsic;
  RayProperty property;
  uint32_t hit = 0;
};

constexpr Getter kGetters[] = {
    {Intrinsic::DispatchRaysIndex, RayProperty::LaunchIndex},
    {Intrinsic::DispatchRaysDimensions, RayProperty::LaunchSize},
    {Intrinsic::RayTCurrent, RayProperty::T},
    {Intrinsic::HitKind, RayProperty::HitKind},
    {Intrinsic::RayFlags, RayProperty::Flags},
    {Intrinsic::RayTMin, RayProperty::TMin},
    {Intrinsic::WorldRayOrigin, RayProperty::WorldOrigin},
    {Intrinsic::WorldRayDirection, RayProperty::WorldDirection},
    {Intrinsic::InstanceIndex, RayProperty::InstanceIndex},
    {Intrinsic::InstanceID, RayProperty::InstanceId},
    {Intrinsic::GeometryIndex, RayProperty::GeometryIndex},
    {Intrinsic::PrimitiveIndex, RayProperty::PrimitiveIndex},
    {Intrinsic::ObjectRayOrigin, RayProperty::ObjectOrigin},
    {Intrinsic::ObjectRayDirection, RayProperty::ObjectDirection},
    {Intrinsic::ObjectToWorld3x4, RayProperty::ObjectToWorld},
    {Intrinsic::ObjectToWorld4x3, RayProperty::ObjectToWorld},
    {Intrinsic::WorldToObject3x4, RayProperty::WorldToObject},
    {Intrinsic::WorldToObject4x3, RayProperty::WorldToObject},
    {Intrinsic::QueryRayFlags, RayProperty::Flags},
    {Intrinsic::QueryRayTMin, RayProperty::TMin},
    {Intrinsic::QueryWorldRayOrigin, RayProperty::WorldOrigin},
    {Intrinsic::QueryWorldRayDirection, RayProperty::WorldDirection},
    {Intrinsic::CandidateType, RayProperty::Status},
    {Intrinsic::CandidateProceduralPrimitiveNonOpaque, RayProperty::ProceduralNonOpaque},
    {Intrinsic::CandidateTriangleRayT, RayProperty::T},
    {Intrinsic::CandidateInstanceIndex, RayProperty::InstanceIndex},
    {Intrinsic::CandidateInstanceID, RayProperty::InstanceId},
    {Intrinsic::CandidateGeometryIndex, RayProperty::GeometryIndex},
    {Intrinsic::CandidatePrimitiveIndex, RayProperty::PrimitiveIndex},
    {Intrinsic::CandidateObjectRayOrigin, RayProperty::ObjectOrigin},
    {Intrinsic::CandidateObjectRayDirection, RayProperty::ObjectDirection},
    {Intrinsic::CandidateObjectToWorld3x4, RayProperty::ObjectToWorld},
    {Intrinsic::CandidateObjectToWorld4x3, RayProperty::ObjectToWorld},
    {Intrinsic::CandidateWorldToObject3x4, RayProperty::WorldToObject},
    {Intrinsic::CandidateWorldToObject4x3, RayProperty::WorldToObject},
    {Intrinsic::CandidateInstanceContributionToHitGroupIndex, RayProperty::HitGroupOffset},
    {Intrinsic::CandidateTriangleBarycentrics, RayProperty::Barycentrics},
    {Intrinsic::CandidateTriangleFrontFace, RayProperty::FrontFace},
    {Intrinsic::CommittedStatus, RayProperty::Status, kCommitted},
    {Intrinsic::CommittedRayT, RayProperty::T, kCommitted},
    {Intrinsic::CommittedInstanceIndex, RayProperty::InstanceIndex, kCommitted},
    {Intrinsic::CommittedInstanceID, RayProperty::InstanceId, kCommitted},
    {Intrinsic::CommittedGeometryIndex, RayProperty::GeometryIndex, kCommitted},
    {Intrinsic::CommittedPrimitiveIndex, RayProperty::PrimitiveIndex, kCommitted},
    {Intrinsic::CommittedObjectRayOrigin, RayProperty::ObjectOrigin, kCommitted},
    {Intrinsic::CommittedObjectRayDirection, RayProperty::ObjectDirection, kCommitted},
    {Intrinsic::CommittedObjectToWorld3x4, RayProperty::ObjectToWorld, kCommitted},
    {Intrinsic::CommittedObjectToWorld4x3, RayProperty::ObjectToWorld, kCommitted},
    {Intrinsic::CommittedWorldToObject3x4, RayProperty::WorldToObject, kCommitted},
    {Intrinsic::CommittedWorldToObject4x3, RayProperty::WorldToObject, kCommitted},
    {Intrinsic::CommittedInstanceContributionToHitGroupIndex, RayProperty::HitGroupOffset, kCommitted},
    {Intrinsic::CommittedTriangleBarycentrics, RayProperty::Barycentrics, kCommitted},
    {Intrinsic::CommittedTriangleFrontFace, RayProperty::FrontFace, kCommitted},
    {Intrinsic::IsMiss, RayProperty::IsMiss},
    {Intrinsic::IsHit, RayProperty::IsHit},
    {Intrinsic::IsNop, RayProperty::IsNop},
    {Intrinsic::GetRayFlags, RayProperty::Flags},
    {Intrinsic::GetRayTMin, RayProperty::TMin},
    {Intrinsic::GetRayTCurrent, RayProperty::T},
    {Intrinsic::GetWorldRayOrigin, RayProperty::WorldOrigin},
    {Intrinsic::GetWorldRayDirection, RayProperty::WorldDirection},
    {Intrinsic::GetObjectRayOrigin, RayProperty::ObjectOrigin},
    {Intrinsic::GetObjectRayDirection, RayProperty::ObjectDirection},
    {Intrinsic::GetObjectToWorld3x4, RayProperty::ObjectToWorld},
    {Intrinsic::GetObjectToWorld4x3, RayProperty::ObjectToWorld},
    {Intrinsic::GetWorldToObject3x4, RayProperty::WorldToObject},
    {Intrinsic::GetWorldToObject4x3, RayProperty::WorldToObject},
    {Intrinsic::GetGeometryIndex, RayProperty::GeometryIndex},
    {Intrinsic::GetInstanceIndex, RayProperty::InstanceIndex},
    {Intrinsic::GetInstanceID, RayProperty::InstanceId},
    {Intrinsic::GetPrimitiveIndex, RayProperty::PrimitiveIndex},
    {Intrinsic::GetHitKind, RayProperty::HitKind},
    {Intrinsic::GetShaderTableIndex, RayProperty::ShaderTableIndex},
};

constexpr Direct kRayOps[] = {
    {Intrinsic::CallShader, Op::CallShader},       {Intrinsic::ReportHit, Op::ReportHit},
    {Intrinsic::Proceed, Op::RayQueryProceed},     {Intrinsic::QueryAbort, Op::RayQueryAbort},
    {Intrinsic::MakeNop, Op::HitNothing},          {Intrinsic::InvokeHit, Op::HitInvoke},
    {Intrinsic::GetAttributes, Op::HitAttributes}, {Intrinsic::LoadLocalRootTableConstant, Op::HitRootConstant},
};

Value get(const Emitter& emit, const Getter& getter) {
  ir::Builder& b = emit.builder;
  const ir::Type& result = b.types()[emit.call.result_type];
  const bool is_transposed = result.rows == 4;
  const TypeId type = is_transposed ? b.types().matrix(result.scalar, 3, 4) : emit.call.result_type;
  Op op = Op::RayValue;
  if (const Value object = emit.argument(0))
    op = b.type(object).object == ObjectKind::HitObject ? Op::HitValue : Op::RayQueryValue;
  const Value value =
      b.emit(op, type, emit.call.arguments, {.mode = static_cast<uint16_t>(getter.property), .imm = getter.hit});
  return is_transposed ? emit.transposed(value) : value;
}

// Emits the call with the RayDesc at position `ray` replaced by its fields.
Value trace(const Emitter& emit, Op op, size_t ray) {
  ir::Builder& b = emit.builder;
  Values operands(emit.call.arguments.first(ray));
  for (uint32_t field = 0; field < b.types().member_count(b.pointee(emit.argument(ray))); ++field) {
    operands.push_back(b.load(b.access(emit.argument(ray), field)));
  }
  operands.append(emit.call.arguments.subspan(ray + 1));
  return b.emit(op, emit.call.result_type, operands);
}

// Either the hit or the hint may be left out.
Value reorder(const Emitter& emit) {
  ir::Builder& b = emit.builder;
  Values operands(emit.call.arguments);
  if (operands.size() == 1) operands.resize(3, b.uint(0));
  if (operands.size() == 2) {
    const TypeId hit = b.types().intern({.kind = TypeKind::Object, .object = ObjectKind::HitObject});
    operands = {b.emit(Op::HitNothing, hit, {}), operands[0], operands[1]};
  }
  return b.emit(Op::Reorder, Types::kVoid, operands);
}

void set_shader(const Emitter& emit) {
  const Value hit = emit.builder.load(emit.argument(0));
  emit.set(0, emit.builder.binary(Op::HitWithShader, hit, emit.argument(1)));
}

}  // namespace

Value lower_ray_tracing(const Emitter& emit) {
  const Intrinsic intrinsic = emit.call.intrinsic;
  switch (intrinsic) {
    case Intrinsic::TraceRay: return trace(emit, Op::TraceRay, emit.call.arguments.size() - 2);
    case Intrinsic::TraceRayInline: return trace(emit, Op::RayQueryTrace, emit.call.arguments.size() - 1);
    case Intrinsic::TraceToHit: return trace(emit, Op::HitTrace, emit.call.arguments.size() - 2);
    case Intrinsic::MakeMiss: return trace(emit, Op::HitMiss, emit.call.arguments.size() - 1);
    case Intrinsic::FromRayQuery: return emit.whole(emit.argument(1) ? Op::HitFromQueryWith : Op::HitFromQuery);
    case Intrinsic::MaybeReorderThread: return reorder(emit);
    case Intrinsic::SetShaderTableIndex: set_shader(emit); return {};
    case Intrinsic::IgnoreHit:
    case Intrinsic::AcceptHitAndEndSearch:
      emit.whole(intrinsic == Intrinsic::IgnoreHit ? Op::IgnoreHit : Op::AcceptHit);
      emit.builder.unreachable();
      return {};
    case Intrinsic::CommitNonOpaqueTriangleHit:
    case Intrinsic::CommitProceduralPrimitiveHit:
      return emit.builder.emit(Op::RayQueryCommit, Types::kVoid, {emit.argument(0), emit.argument(1)});
    default: {
      const Direct* direct = find_row(kRayOps, intrinsic);
      return direct != nullptr ? emit.whole(direct->op) : get(emit, *find_row(kGetters, intrinsic));
    }
  }
}

}  // namespace sheen::lower::intrinsics
