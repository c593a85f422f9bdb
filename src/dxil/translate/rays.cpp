// Ray-tracing shaders and ray queries.

#include "dxil/translate/select.h"

namespace sheen::dxil {
namespace {

using bc::Module;

using bc::Values;

// What reads a property in a shader, of a query's candidate, and of its committed hit.
struct Getters {
  DxOp shader, candidate, committed;
};

constexpr DxOp kNone = DxOp::None;

// By ir::RayProperty.
constexpr Getters kGetters[] = {
    {DxOp::DispatchRaysIndex, kNone, kNone},
    {DxOp::DispatchRaysDimensions, kNone, kNone},
    {DxOp::RayFlags, DxOp::RayQueryRayFlags, DxOp::RayQueryRayFlags},
    {DxOp::RayTMin, DxOp::RayQueryRayTMin, DxOp::RayQueryRayTMin},
    {DxOp::RayTCurrent, DxOp::RayQueryCandidateTriangleRayT, DxOp::RayQueryCommittedRayT},
    {DxOp::WorldRayOrigin, DxOp::RayQueryWorldRayOrigin, DxOp::RayQueryWorldRayOrigin},
    {DxOp::WorldRayDirection, DxOp::RayQueryWorldRayDirection, DxOp::RayQueryWorldRayDirection},
    {DxOp::ObjectRayOrigin, DxOp::RayQueryCandidateObjectRayOrigin, DxOp::RayQueryCommittedObjectRayOrigin},
    {DxOp::ObjectRayDirection, DxOp::RayQueryCandidateObjectRayDirection, DxOp::RayQueryCommittedObjectRayDirection},
    {DxOp::ObjectToWorld, DxOp::RayQueryCandidateObjectToWorld3x4, DxOp::RayQueryCommittedObjectToWorld3x4},
    {DxOp::WorldToObject, DxOp::RayQueryCandidateWorldToObject3x4, DxOp::RayQueryCommittedWorldToObject3x4},
    {DxOp::InstanceIndex, DxOp::RayQueryCandidateInstanceIndex, DxOp::RayQueryCommittedInstanceIndex},
    {DxOp::InstanceID, DxOp::RayQueryCandidateInstanceID, DxOp::RayQueryCommittedInstanceID},
    {DxOp::GeometryIndex, DxOp::RayQueryCandidateGeometryIndex, DxOp::RayQueryCommittedGeometryIndex},
    {DxOp::PrimitiveIndex, DxOp::RayQueryCandidatePrimitiveIndex, DxOp::RayQueryCommittedPrimitiveIndex},
    {DxOp::HitKind, kNone, kNone},
    {kNone, DxOp::RayQueryCandidateType, DxOp::RayQueryCommittedStatus},
    {kNone, DxOp::RayQueryCandidateInstanceContributionToHitGroupIndex,
     DxOp::RayQueryCommittedInstanceContributionToHitGroupIndex},
    {kNone, DxOp::RayQueryCandidateTriangleBarycentrics, DxOp::RayQueryCommittedTriangleBarycentrics},
    {kNone, DxOp::RayQueryCandidateTriangleFrontFace, DxOp::RayQueryCommittedTriangleFrontFace},
    {kNone, DxOp::RayQueryCandidateProceduralPrimitiveNonOpaque, kNone},
};
static_assert(std::size(kGetters) == static_cast<size_t>(ir::RayProperty::ProceduralNonOpaque) + 1);

void read_property(Translator& t, DxOp op) {
  const ir::Type& type = t.result();
  Values results;
  for (uint32_t at = 0; at < type.components(); ++at) {
    Values arguments = t.arguments();
    if (type.kind == ir::TypeKind::Matrix) arguments.push_back(t.i32(at / type.columns));
    if (type.kind != ir::TypeKind::Scalar) arguments.push_back(t.i8(at % type.columns));
    results.push_back(t.dx(op, register_type(type.scalar), arguments));
  }
  t.define(results);
}

}  // namespace

void translate_ray_value(Translator& t) { read_property(t, kGetters[t.inst().mode].shader); }

void translate_new_ray_query(Translator& t) { t.define(t.dx(DxOp::AllocateRayQuery, {t.i32(t.result().count)})); }

void translate_ray_query_commit(Translator& t) {
  t.dx(t.operand(1) ? DxOp::RayQueryCommitProceduralPrimitiveHit : DxOp::RayQueryCommitNonOpaqueTriangleHit,
       Module::kVoid, t.arguments());
}

void translate_ray_query_value(Translator& t) {
  const Getters& getters = kGetters[t.inst().mode];
  read_property(t, t.inst().imm != 0 ? getters.committed : getters.candidate);
}

}  // namespace sheen::dxil
