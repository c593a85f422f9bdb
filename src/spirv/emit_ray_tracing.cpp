// Ray-tracing pipelines and ray queries.

#include <algorithm>

#include "spirv/select.h"

namespace sheen::spirv {
namespace {

using ir::RayProperty;

struct Property {
  spv::BuiltIn builtin;
  uint32_t stages;  // Those that may read the built-in.
  spv::Op query;
  bool is_of_hit;  // The query takes the candidate or the committed intersection.
};

// In the order of ir::RayProperty.
constexpr Property kProperties[] = {
    {spv::BuiltInLaunchIdKHR, kInRayStages, spv::OpNop, false},
    {spv::BuiltInLaunchSizeKHR, kInRayStages, spv::OpNop, false},
    {spv::BuiltInIncomingRayFlagsKHR, kOnRays, spv::OpRayQueryGetRayFlagsKHR, false},
    {spv::BuiltInRayTminKHR, kOnRays, spv::OpRayQueryGetRayTMinKHR, false},
    {spv::BuiltInRayTmaxKHR, kOnRays, spv::OpRayQueryGetIntersectionTKHR, true},
    {spv::BuiltInWorldRayOriginKHR, kOnRays, spv::OpRayQueryGetWorldRayOriginKHR, false},
    {spv::BuiltInWorldRayDirectionKHR, kOnRays, spv::OpRayQueryGetWorldRayDirectionKHR, false},
    {spv::BuiltInObjectRayOriginKHR, kInHits, spv::OpRayQueryGetIntersectionObjectRayOriginKHR, true},
    {spv::BuiltInObjectRayDirectionKHR, kInHits, spv::OpRayQueryGetIntersectionObjectRayDirectionKHR, true},
    {spv::BuiltInObjectToWorldKHR, kInHits, spv::OpRayQueryGetIntersectionObjectToWorldKHR, true},
    {spv::BuiltInWorldToObjectKHR, kInHits, spv::OpRayQueryGetIntersectionWorldToObjectKHR, true},
    {spv::BuiltInInstanceId, kInHits, spv::OpRayQueryGetIntersectionInstanceIdKHR, true},
    {spv::BuiltInInstanceCustomIndexKHR, kInHits, spv::OpRayQueryGetIntersectionInstanceCustomIndexKHR, true},
    {spv::BuiltInRayGeometryIndexKHR, kInHits, spv::OpRayQueryGetIntersectionGeometryIndexKHR, true},
    {spv::BuiltInPrimitiveId, kInHits, spv::OpRayQueryGetIntersectionPrimitiveIndexKHR, true},
    {spv::BuiltInHitKindKHR, stage_bits({Stage::AnyHit, Stage::ClosestHit}), spv::OpNop, false},
    {spv::BuiltInMax, 0, spv::OpRayQueryGetIntersectionTypeKHR, true},
    {spv::BuiltInMax, 0, spv::OpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR, true},
    {spv::BuiltInMax, 0, spv::OpRayQueryGetIntersectionBarycentricsKHR, true},
    {spv::BuiltInMax, 0, spv::OpRayQueryGetIntersectionFrontFaceKHR, true},
    {spv::BuiltInMax, 0, spv::OpRayQueryGetIntersectionCandidateAABBOpaqueKHR, false},
};

spv::StorageClass payload_storage(Op op) {
  if (op == Op::TraceRay) return spv::StorageClassRayPayloadKHR;
  return op == Op::CallShader ? spv::StorageClassCallableDataKHR : spv::StorageClassHitAttributeKHR;
}

// Vulkan's transforms have four columns of three, which the IR sees as four rows.
TypeId stored_type(Emitter& e, const Inst& inst) {
  return e.shape(inst).kind == TypeKind::Matrix ? e.module.types.matrix(Scalar::Float32, 4, 3) : inst.type;
}

SpvId as_result(Emitter& e, const Inst& inst, SpvId value) {
  return e.shape(inst).kind == TypeKind::Matrix ? e.op(spv::OpTranspose, inst.type, {value}) : value;
}

SpvId structure(Emitter& e, Value handle) { return load_descriptor(e, resolve_handle(e, handle)); }

void require_for_ray_flags(Emitter& e, Value flags, uint32_t fixed_flags = 0) {
  if (((e.known(flags).value_or(0) | fixed_flags) & spv::RayFlagsForceOpacityMicromap2StateEXTMask) != 0)
    e.environment.require(spv::CapabilityRayTracingOpacityMicromapEXT);
}

}  // namespace

SpvId payload_variable(Emitter& e, spv::StorageClass storage, TypeId type) {
  const SpvId id = e.use(e.writer.variable(storage, e.types.of(type)));
  const bool is_sent = storage == spv::StorageClassRayPayloadKHR || storage == spv::StorageClassCallableDataKHR;
  if (is_sent && e.environment.uses_nv_ray_tracing()) {
    e.writer.decorate(id, spv::DecorationLocation, {static_cast<uint32_t>(e.ray_locations.size())});
    e.ray_locations.push_back(id);
  }
  return id;
}

Place mailbox(Emitter& e, spv::StorageClass storage, TypeId type) {
  for (const Emitter::Mailbox& known : e.mailboxes) {
    if (known.storage != storage) continue;
    if (known.type == type) return {.base = known.id, .storage = storage, .type = type};
    if (storage == spv::StorageClassHitAttributeKHR)
      e.environment.error("in Vulkan, all the hits that a shader reports must have attributes of one type");
    if (storage == spv::StorageClassTaskPayloadWorkgroupEXT)
      e.environment.error("in Vulkan, every call of DispatchMesh must pass a payload of one type");
  }
  e.mailboxes.push_back({storage, type, payload_variable(e, storage, type)});
  return {.base = e.mailboxes.back().id, .storage = storage, .type = type};
}

void rehome_payloads(Emitter& e) {
  if (!e.survey.has(Op::TraceRay) && !e.survey.has(Op::CallShader) && !e.survey.has(Op::DispatchMesh)) return;
  Value task_payload;
  bool has_several = false;
  for (const Inst& inst : e.body->insts) {
    if (inst.op != Op::TraceRay && inst.op != Op::CallShader && inst.op != Op::DispatchMesh) continue;
    const Value pointer = e.body->operands(inst).back();
    if (inst.op == Op::DispatchMesh) {
      has_several |= task_payload && task_payload != pointer;
      task_payload = pointer;
    } else if (e.body->match(pointer, Op::Variable) != nullptr) {
      e.set_storage(pointer.inst().index, payload_storage(inst.op));
    }
  }
  // A task shader has one payload variable at most. Several payloads are copied to it.
  if (has_several || !task_payload.is_global() || e.environment.uses_nv_mesh()) return;
  Root& root = e.globals[task_payload.global().index];
  if (root.id == 0 && e.module.globals[task_payload.global()].space == ir::Space::GroupShared) {
    root.storage = spv::StorageClassTaskPayloadWorkgroupEXT;
  }
}

// TraceRay, CallShader and ReportHit, whose last operand points to the data that goes along.
SpvId emit_shader_call(Emitter& e, const Inst& inst) {
  const Stage stage = e.stage();
  const bool may_trace = stage == Stage::RayGeneration || stage == Stage::ClosestHit || stage == Stage::Miss;
  if (inst.op == Op::ReportHit ? stage != Stage::Intersection
                               : !may_trace && (inst.op != Op::CallShader || stage != Stage::Callable)) {
    e.environment.error("this ray-tracing operation is not available in a {} shader", name_of(stage));
    return e.undefined(inst);
  }
  e.needs.shader_call = e.environment.location();
  const bool is_nv = e.environment.uses_nv_ray_tracing();
  const std::span<const Value> operands = e.body->operands(inst);
  const Place own = place_of(e, e.module.trace(*e.body, operands.back()));
  const bool is_copied = own.storage != payload_storage(inst.op) || !own.indices.empty();
  const Place sent = is_copied ? mailbox(e, payload_storage(inst.op), own.type) : own;
  if (is_copied) store(e, sent, load(e, own));
  if (inst.op == Op::ReportHit) return e.op(spv::OpReportIntersectionKHR, Types::kBool, {e.id(inst, 0), e.id(inst, 1)});

  WordList words{inst.op == Op::TraceRay ? structure(e, operands[0]) : e.id(operands[0])};
  for (const Value value : operands.subspan(1, operands.size() - 2)) words.push_back(e.id(value));
  const auto location = std::find(e.ray_locations.begin(), e.ray_locations.end(), sent.base) - e.ray_locations.begin();
  words.push_back(is_nv ? e.uint(static_cast<uint32_t>(location)) : sent.base);
  if (inst.op == Op::TraceRay) {
    require_for_ray_flags(e, operands[1]);
    e.code.effect(is_nv ? spv::OpTraceNV : spv::OpTraceRayKHR, words);
  } else {
    e.code.effect(is_nv ? spv::OpExecuteCallableNV : spv::OpExecuteCallableKHR, words);
  }
  if (is_copied) store(e, own, load(e, sent));
  return 0;
}

void emit_end_of_any_hit(Emitter& e, const Inst& inst) {
  const bool accepts = inst.op == Op::AcceptHit;
  e.require_stage(e.stage() == Stage::AnyHit, "ignoring or accepting a hit", "any-hit shaders");
  if (!e.environment.uses_nv_ray_tracing())
    return e.code.terminate(accepts ? spv::OpTerminateRayKHR : spv::OpIgnoreIntersectionKHR);
  e.code.effect(accepts ? spv::OpTerminateRayNV : spv::OpIgnoreIntersectionNV);
  e.code.terminate(spv::OpReturn);
}

SpvId emit_ray_value(Emitter& e, const Inst& inst) {
  const auto property = static_cast<RayProperty>(inst.mode);
  if ((kProperties[inst.mode].stages & stage_bits({e.stage()})) == 0 ||
      (property == RayProperty::GeometryIndex && e.environment.uses_nv_ray_tracing())) {
    e.environment.error("this ray-tracing value is not available in a {} shader", name_of(e.stage()));
    return e.undefined(inst);
  }
  return as_result(e, inst, e.load_builtin(kProperties[inst.mode].builtin, stored_type(e, inst)));
}

void emit_ray_query_trace(Emitter& e, const Inst& inst) {
  WordList words = e.ids(inst);
  words[1] = structure(e, e.operand(inst, 1));
  require_for_ray_flags(e, e.operand(inst, 2), ray_flags_of(e.shape(e.operand(inst, 0)).count));
  // The flags in the query's type, as in `RayQuery<FLAGS>`, apply to every ray.
  if (const uint32_t fixed = ray_flags_of(e.shape(e.operand(inst, 0)).count); fixed != 0) {
    const std::optional<uint32_t> flags = e.known(e.operand(inst, 2));
    words[2] = flags ? e.uint(fixed | *flags) : e.op(spv::OpBitwiseOr, Types::kUint, {words[2], e.uint(fixed)});
  }
  e.code.effect(spv::OpRayQueryInitializeKHR, words);
}

SpvId emit_ray_query_value(Emitter& e, const Inst& inst) {
  const Property& property = kProperties[inst.mode];
  WordList words{e.id(inst, 0)};
  if (property.is_of_hit) words.push_back(e.uint(inst.imm));
  const SpvId value = e.op(property.query, stored_type(e, inst), words);
  if (static_cast<RayProperty>(inst.mode) == RayProperty::ProceduralNonOpaque)
    return e.op(spv::OpLogicalNot, inst.type, {value});
  return as_result(e, inst, value);
}

SpvId emit_new_ray_query(Emitter& e, const Inst& /*inst*/) {
  e.environment.require(spv::CapabilityRayQueryKHR);
  return e.code.variable(e.writer.type(spv::OpTypeRayQueryKHR));
}

void emit_ray_query_commit(Emitter& e, const Inst& inst) {
  if (e.operand(inst, 1)) return e.code.effect(spv::OpRayQueryGenerateIntersectionKHR, e.ids(inst));
  e.code.effect(spv::OpRayQueryConfirmIntersectionKHR, {e.id(inst, 0)});
}

}  // namespace sheen::spirv
