// Ray-tracing shaders, ray queries and hit objects.

#include "dxil/translate/select.h"

namespace sheen::dxil {
namespace {

using bc::Module;

using bc::Values;

// What reads a property in a shader, of a query's candidate, of its committed hit, and of a hit object.
struct Getters {
  DxOp shader, candidate, committed, object = DxOp::None;
};

constexpr DxOp kNone = DxOp::None;

// By ir::RayProperty.
constexpr Getters kGetters[] = {
    {DxOp::DispatchRaysIndex, kNone, kNone},
    {DxOp::DispatchRaysDimensions, kNone, kNone},
    {DxOp::RayFlags, DxOp::RayQueryRayFlags, DxOp::RayQueryRayFlags, DxOp::HitObjectRayFlags},
    {DxOp::RayTMin, DxOp::RayQueryRayTMin, DxOp::RayQueryRayTMin, DxOp::HitObjectRayTMin},
    {DxOp::RayTCurrent, DxOp::RayQueryCandidateTriangleRayT, DxOp::RayQueryCommittedRayT, DxOp::HitObjectRayTCurrent},
    {DxOp::WorldRayOrigin, DxOp::RayQueryWorldRayOrigin, DxOp::RayQueryWorldRayOrigin, DxOp::HitObjectWorldRayOrigin},
    {DxOp::WorldRayDirection, DxOp::RayQueryWorldRayDirection, DxOp::RayQueryWorldRayDirection,
     DxOp::HitObjectWorldRayDirection},
    {DxOp::ObjectRayOrigin, DxOp::RayQueryCandidateObjectRayOrigin, DxOp::RayQueryCommittedObjectRayOrigin,
     DxOp::HitObjectObjectRayOrigin},
    {DxOp::ObjectRayDirection, DxOp::RayQueryCandidateObjectRayDirection, DxOp::RayQueryCommittedObjectRayDirection,
     DxOp::HitObjectObjectRayDirection},
    {DxOp::ObjectToWorld, DxOp::RayQueryCandidateObjectToWorld3x4, DxOp::RayQueryCommittedObjectToWorld3x4,
     DxOp::HitObjectObjectToWorld3x4},
    {DxOp::WorldToObject, DxOp::RayQueryCandidateWorldToObject3x4, DxOp::RayQueryCommittedWorldToObject3x4,
     DxOp::HitObjectWorldToObject3x4},
    {DxOp::InstanceIndex, DxOp::RayQueryCandidateInstanceIndex, DxOp::RayQueryCommittedInstanceIndex,
     DxOp::HitObjectInstanceIndex},
    {DxOp::InstanceID, DxOp::RayQueryCandidateInstanceID, DxOp::RayQueryCommittedInstanceID, DxOp::HitObjectInstanceID},
    {DxOp::GeometryIndex, DxOp::RayQueryCandidateGeometryIndex, DxOp::RayQueryCommittedGeometryIndex,
     DxOp::HitObjectGeometryIndex},
    {DxOp::PrimitiveIndex, DxOp::RayQueryCandidatePrimitiveIndex, DxOp::RayQueryCommittedPrimitiveIndex,
     DxOp::HitObjectPrimitiveIndex},
    {DxOp::HitKind, kNone, kNone, DxOp::HitObjectHitKind},
    {kNone, DxOp::RayQueryCandidateType, DxOp::RayQueryCommittedStatus},
    {kNone, DxOp::RayQueryCandidateInstanceContributionToHitGroupIndex,
     DxOp::RayQueryCommittedInstanceContributionToHitGroupIndex},
    {kNone, DxOp::RayQueryCandidateTriangleBarycentrics, DxOp::RayQueryCommittedTriangleBarycentrics},
    {kNone, DxOp::RayQueryCandidateTriangleFrontFace, DxOp::RayQueryCommittedTriangleFrontFace},
    {kNone, DxOp::RayQueryCandidateProceduralPrimitiveNonOpaque, kNone},
    {kNone, kNone, kNone, DxOp::HitObjectIsMiss},
    {kNone, kNone, kNone, DxOp::HitObjectIsHit},
    {kNone, kNone, kNone, DxOp::HitObjectIsNop},
    {kNone, kNone, kNone, DxOp::HitObjectShaderTableIndex},
};
static_assert(std::size(kGetters) == static_cast<size_t>(ir::RayProperty::ShaderTableIndex) + 1);

void read_property(Translator& t, DxOp op) {
  const ir::Type& type = t.result();
  Values results;
  for (uint32_t at = 0; at < type.components(); ++at) {
    Values arguments = t.arguments();
    if (type.kind == ir::TypeKind::Matrix) arguments.push_back(t.i32(at / type.columns));
    if (type.kind != ir::TypeKind::Scalar)
      arguments.push_back(t.bitcode.number(t.unit.ops.type_of(record_of(op).signature.back()), at % type.columns));
    results.push_back(t.dx(op, register_type(type.scalar), arguments));
  }
  t.define(results);
}

}  // namespace

void translate_ray_value(Translator& t) { read_property(t, kGetters[t.inst().mode].shader); }

void translate_new_ray_query(Translator& t) {
  const Values flags{t.i32(ray_flags_of(t.result().count)), t.i32(query_flags_of(t.result().count))};
  t.define(query_flags_of(t.result().count) == 0 ? t.dx(DxOp::AllocateRayQuery, {flags[0]})
                                                 : t.dx(DxOp::AllocateRayQuery2, Module::kVoid, flags));
}

void translate_hit_value(Translator& t) { read_property(t, kGetters[t.inst().mode].object); }

void translate_ray_query_commit(Translator& t) {
  t.dx(t.operand(1) ? DxOp::RayQueryCommitProceduralPrimitiveHit : DxOp::RayQueryCommitNonOpaqueTriangleHit,
       Module::kVoid, t.arguments());
}

void translate_ray_query_value(Translator& t) {
  const Getters& getters = kGetters[t.inst().mode];
  read_property(t, t.inst().imm != 0 ? getters.committed : getters.candidate);
}

}  // namespace sheen::dxil
