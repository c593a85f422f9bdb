// The operations of pixel, geometry, mesh and amplification shaders, and those that only Vulkan has.

#include <spirv/unified1/NonSemanticDebugPrintf.h>

#include <algorithm>
#include <utility>

#include "spirv/select.h"

namespace sheen::spirv {
namespace {

struct Derivative {
  spv::Op opcode;
  bool names_precision = false;  // It is coarse or fine, which takes a capability.
};

// In the order of ir::DerivativeKind.
constexpr Derivative kDerivatives[] = {{spv::OpDPdx},
                                       {spv::OpDPdy},
                                       {spv::OpDPdxCoarse, true},
                                       {spv::OpDPdyCoarse, true},
                                       {spv::OpDPdxFine, true},
                                       {spv::OpDPdyFine, true},
                                       {spv::OpFwidth}};

void copy_leaves(Emitter& e, const Place& to, const Place& from) {
  if (!e.module.types[from.type].is_aggregate() || e.types.is_like_value(to.type, to.memory)) {
    return store(e, to, load(e, from));
  }
  for (uint32_t i = 0; i < e.module.types.member_count(from.type); ++i) {
    Place to_member = to, from_member = from;
    descend(e, to_member, e.module.constants.uint(i));
    descend(e, from_member, e.module.constants.uint(i));
    copy_leaves(e, to_member, from_member);
  }
}

void non_semantic(Emitter& e, std::string_view set, uint32_t instruction, Words operands) {
  e.environment.require(Extension::NonSemanticInfo);
  WordList words{e.writer.import(set), instruction};
  words.append(operands);
  e.op(spv::OpExtInst, Types::kVoid, words);
}

}  // namespace

Place nv_task_member(Emitter& e, TypeId payload, uint32_t member) {
  const iface::Field& field = e.module.types.fields(payload)[member];
  const spv::StorageClass storage = e.stage() == Stage::Mesh ? spv::StorageClassInput : spv::StorageClassOutput;
  e.nv_task_members.resize(std::max<size_t>(e.nv_task_members.size(), member + 1));
  SpvId& id = e.nv_task_members[member];
  if (id == 0) {
    id = e.writer.variable(storage, e.types.of(field.type, Memory::Stage));
    e.used_variables.push_back(id);
    e.writer.name(id, fmt::format("{}.var.{}", storage == spv::StorageClassInput ? "in" : "out", field.name));
    e.writer.decorate(id, spv::DecorationPerTaskNV);
    e.writer.decorate(id, spv::DecorationOffset,
                      {e.types.layout(payload, Memory::StorageBuffer, false).field_offsets[member]});
  }
  return {.base = id, .storage = storage, .memory = Memory::Stage, .type = field.type};
}

// Derivatives exist for 32 bits only.
SpvId emit_derivative(Emitter& e, const Inst& inst) {
  e.require_quads("a derivative");
  const auto [opcode, names_precision] = kDerivatives[inst.mode];
  if (names_precision) e.environment.require(spv::CapabilityDerivativeControl);
  const Type& type = e.shape(inst);
  const SpvId wide = e.convert(e.id(inst, 0), type.scalar, Scalar::Float32, type.columns);
  return e.convert(e.op(opcode, e.vector_type(Scalar::Float32, type.columns), {wide}), Scalar::Float32, type.scalar,
                   type.columns);
}

void emit_discard(Emitter& e, const Inst& inst) {
  e.require_stage(e.stage() == Stage::Pixel || e.stage() == Stage::Library, "discarding", "pixel shaders");
  const bool is_conditional = e.operand(inst, 0) != e.module.constants.boolean(true);
  const SpvId merge = is_conditional ? e.writer.new_id() : 0;
  if (is_conditional) {
    const SpvId taken = e.writer.new_id();
    e.code.select(merge, spv::SelectionControlMaskNone, spv::OpBranchConditional, {e.id(inst, 0), taken, merge});
    e.code.begin_block(taken);
  }
  if (e.environment.is_chosen(Extension::DemoteToHelper)) {
    e.environment.require(spv::CapabilityDemoteToHelperInvocation);
    e.code.effect(spv::OpDemoteToHelperInvocation);
    if (is_conditional) e.code.branch(spv::OpBranch, {merge});
  } else {
    e.code.terminate(spv::OpKill);
  }
  if (is_conditional) e.code.begin_merge(merge);
}

SpvId emit_is_helper_lane(Emitter& e, const Inst& /*inst*/) {
  if (e.stage() != Stage::Pixel) return e.number(Scalar::Bool, 1, 0);
  if (e.environment.at_least(6)) return e.load_builtin(spv::BuiltInHelperInvocation, Types::kBool);
  e.environment.require(spv::CapabilityDemoteToHelperInvocation);
  return e.op(spv::OpIsHelperInvocationEXT, Types::kBool);
}

void emit_stream_operation(Emitter& e, const Inst& inst) {
  if (!e.require_stage(e.stage() == Stage::Geometry, "a stream", "geometry shaders")) return;
  const bool emits = inst.op == Op::EmitVertex;
  if (e.interface_variables->entry().stream_mask <= 1)
    return e.code.effect(emits ? spv::OpEmitVertex : spv::OpEndPrimitive);
  e.environment.require(spv::CapabilityGeometryStreams);
  e.code.effect(emits ? spv::OpEmitStreamVertex : spv::OpEndStreamPrimitive, {e.uint(inst.imm)});
}

void emit_mesh_output_counts(Emitter& e, const Inst& inst) {
  if (!e.require_stage(e.stage() == Stage::Mesh, "SetMeshOutputCounts", "mesh shaders")) return;
  if (e.environment.uses_nv_mesh()) return e.store_builtin(spv::BuiltInPrimitiveCountNV, e.id(inst, 1));
  const auto& entry = e.interface_variables->entry();
  const auto check = [&](uint32_t position, uint32_t most, std::string_view what) {
    const uint32_t count = e.known(e.operand(inst, position)).value_or(0);
    if (most != 0 && count > most)
      e.environment.error("SetMeshOutputCounts promises {} {}, but the shader's arrays hold {}", count, what, most);
  };
  check(0, entry.max_vertices, "vertices");
  check(1, entry.max_primitives, "primitives");
  e.code.effect(spv::OpSetMeshOutputsEXT, e.ids(inst));
}

void emit_dispatch_mesh(Emitter& e, const Inst& inst) {
  if (!e.require_stage(e.stage() == Stage::Amplification, "DispatchMesh", "amplification shaders")) return;
  const SpvId group = e.uint(spv::ScopeWorkgroup);
  e.code.effect(
      spv::OpControlBarrier,
      {group, group, e.uint(spv::MemorySemanticsWorkgroupMemoryMask | spv::MemorySemanticsAcquireReleaseMask)});
  const Place own = place_of(e, e.module.trace(*e.body, e.operand(inst, 3)));
  // Every thread would store its own copy over the one payload of the group.
  if (own.storage != spv::StorageClassWorkgroup && own.storage != spv::StorageClassTaskPayloadWorkgroupEXT)
    return e.environment.error(
        "in Vulkan, the whole group shares the payload of DispatchMesh; declare it 'groupshared'");
  if (e.environment.uses_nv_mesh()) {
    if (const TypeId earlier = std::exchange(e.nv_task_type, own.type); earlier && earlier != own.type) {
      return e.environment.error("in Vulkan, every call of DispatchMesh must pass a payload of one type");
    }
    const SpvId area = e.op(spv::OpIMul, Types::kUint, {e.id(inst, 0), e.id(inst, 1)});
    e.store_builtin(spv::BuiltInTaskCountNV, e.op(spv::OpIMul, Types::kUint, {area, e.id(inst, 2)}));
    for (uint32_t i = 0; i < e.module.types.member_count(own.type); ++i) {
      Place member = own;
      descend(e, member, e.module.constants.uint(i));
      copy_leaves(e, nv_task_member(e, own.type, i), member);
    }
    return;
  }
  constexpr spv::StorageClass kPayload = spv::StorageClassTaskPayloadWorkgroupEXT;
  SpvId payload = own.base;
  if (own.storage != kPayload || !own.indices.empty()) {
    const Place shared = mailbox(e, kPayload, own.type);
    store(e, shared, load(e, own));
    payload = shared.base;
  }
  e.code.terminate(spv::OpEmitMeshTasksEXT, {e.id(inst, 0), e.id(inst, 1), e.id(inst, 2), payload});
}

SpvId emit_spec_constant(Emitter& e, const Inst& inst) {
  SpvId& id = e.backend.spec_constants[{inst.imm, e.operand(inst, 0).constant().index}];
  if (id != 0) return id;
  const uint64_t bits = e.module.constants[e.operand(inst, 0)].bits;
  const Scalar scalar = e.shape(inst).scalar;
  WordList words{e.types.of(inst.type), e.writer.new_id()};
  spv::Op opcode = bits != 0 ? spv::OpSpecConstantTrue : spv::OpSpecConstantFalse;
  if (scalar != Scalar::Bool) {
    opcode = spv::OpSpecConstant;
    append_literal(words, scalar, bits);
  }
  e.writer.add(Section::Declarations, opcode, words);
  e.writer.name(words[1], e.backend.spec_constant_names[inst.imm]);
  e.writer.decorate(words[1], spv::DecorationSpecId, {inst.imm});
  return id = words[1];
}

SpvId emit_read_clock(Emitter& e, const Inst& inst) {
  const uint32_t scope = e.known(e.operand(inst, 0)).value_or(0);
  if (scope != spv::ScopeDevice && scope != spv::ScopeSubgroup) {
    e.environment.error("a clock's scope must be the constant vk::DeviceScope or vk::SubgroupScope");
  }
  e.environment.require(spv::CapabilityShaderClockKHR);
  return e.op(spv::OpReadClockKHR, inst.type, {e.uint(scope)});
}

void emit_printf(Emitter& e, const Inst& inst) {
  WordList words{e.writer.string(e.module.context.symbols[Symbol(inst.imm)])};
  words.append(e.ids(inst));
  non_semantic(e, "NonSemantic.DebugPrintf", NonSemanticDebugPrintfDebugPrintf, words);
}

void emit_debug_break(Emitter& e, const Inst& /*inst*/) {
  constexpr uint32_t kDebugBreak = 1;
  non_semantic(e, "NonSemantic.DebugBreak", kDebugBreak, {});
}

}  // namespace sheen::spirv
