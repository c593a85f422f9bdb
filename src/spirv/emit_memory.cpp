// Variables, loads, stores, atomics and barriers.

#include "spirv/select.h"

namespace sheen::spirv {
namespace {

using ir::Combine;
using ir::PointerPath;

struct AtomicTarget {
  SpvId pointer = 0;
  Scalar scalar = Scalar::Uint32;
  SpvId scope = 0;
};

AtomicTarget atomic_target(Emitter& e, const Inst& inst) {
  const PointerPath path = e.module.trace(*e.body, e.operand(inst, 0));
  if (const Inst* texel = e.body->match(path.root, Op::TexelPointer))
    return {texel_pointer(e, *texel), resolve_handle(e, e.operand(*texel, 0)).descriptor.image.texel, e.device_scope()};
  const Inst* raw = e.body->match(path.root, Op::RawPointer);
  if (raw == nullptr && path.space != ir::Space::GroupShared && path.space != ir::Space::WritableBuffer &&
      path.space != ir::Space::Address && path.space != ir::Space::Inline && path.space != ir::Space::WritableRecord) {
    e.environment.error("an atomic operation needs groupshared memory or a writable resource");
    return {};
  }
  if (path.space == ir::Space::WritableRecord && e.environment.checks_rules())
    e.environment.error("SPIR-V's rules allow no atomic operation on a node's record; -Vd lets it through");
  const Place place = raw != nullptr ? raw_word(e, *raw) : place_of(e, path);
  return {pointer_to(e, place), stored_as(e.module.types[place.type].scalar, place.memory),
          place.storage == spv::StorageClassWorkgroup || path.space == ir::Space::GroupShared
              ? e.uint(spv::ScopeWorkgroup)
              : e.device_scope()};
}

spv::Op atomic_opcode(Combine combine, bool is_signed) {
  switch (combine) {
    case Combine::Add: return spv::OpAtomicIAdd;
    case Combine::And: return spv::OpAtomicAnd;
    case Combine::Or: return spv::OpAtomicOr;
    case Combine::Xor: return spv::OpAtomicXor;
    case Combine::Min: return is_signed ? spv::OpAtomicSMin : spv::OpAtomicUMin;
    case Combine::Max: return is_signed ? spv::OpAtomicSMax : spv::OpAtomicUMax;
    default: return spv::OpAtomicExchange;
  }
}

}  // namespace

SpvId texel_pointer(Emitter& e, const Inst& texel) {
  const Resolved resource = resolve_handle(e, e.operand(texel, 0));
  const ImageType& image = resource.descriptor.image;
  if (component_count(image.format) != 1 && e.environment.options().vulkan) {
    e.environment.error("in Vulkan, an atomic operation needs an image whose format is one 32-bit or 64-bit component");
  }
  if (resource.descriptor.heap_array != 0)
    e.environment.error("with -fspv-use-descriptor-heap, atomic operations on a heap's images are not supported");
  const SpvId type = e.writer.pointer_type(spv::StorageClassImage, e.types.vector(image.texel));
  const SpvId sample = e.operand(texel, 2) ? e.id(texel, 2) : e.uint(0);
  const SpvId pointer =
      e.code.shared(spv::OpImageTexelPointer, type, {descriptor_pointer(e, resource), e.id(texel, 1), sample});
  return mark_non_uniform(e, pointer, resource.non_uniform);
}

SpvId emit_variable(Emitter& e, const Inst& inst) {
  const TypeId type = e.shape(inst).element;
  const spv::StorageClass storage = e.storage_of(e.index_of(inst));
  const SpvId variable =
      storage == spv::StorageClassFunction ? e.code.variable(e.types.of(type)) : payload_variable(e, storage, type);
  if (const std::string_view name = e.module.context.symbols[Symbol(inst.imm)]; inst.imm != 0 && !name.empty()) {
    e.writer.name(variable, name);
  }
  if (e.types.is_relaxed(type)) e.writer.relax(variable);
  e.types.note_aliasing(variable, type);
  return variable;
}

SpvId emit_load(Emitter& e, const Inst& inst) {
  if ((inst.flags & ir::kWantsStatus) != 0) {
    e.environment.error("Vulkan reports no residency status for structured and raw buffers");
  }
  const PointerPath path = e.module.trace(*e.body, e.operand(inst, 0));
  if (is_stage_space(path.space)) return load_stage(e, path, inst);
  if (const Inst* raw = e.body->match(path.root, Op::RawPointer)) return load_raw(e, *raw, path, inst);
  const Place place = place_of(e, path);
  return e.bitcast(load(e, place), e.module.types[place.type].scalar, e.shape(inst).scalar);  // For an enum.
}

void emit_store(Emitter& e, const Inst& inst) {
  const PointerPath path = e.module.trace(*e.body, e.operand(inst, 0));
  const Value value = e.operand(inst, 1);
  if (is_stage_space(path.space)) return store_stage(e, path, value);
  if (const Inst* raw = e.body->match(path.root, Op::RawPointer)) return store_raw(e, *raw, path, value);
  const Place place = place_of(e, path);
  store(e, place, e.bitcast(e.id(value), e.shape(value).scalar, e.module.types[place.type].scalar));
}

SpvId emit_atomic(Emitter& e, const Inst& inst) {
  const AtomicTarget target = atomic_target(e, inst);
  const Scalar scalar = e.shape(e.operand(inst, 1)).scalar;
  const bool compares = inst.op == Op::AtomicCompareExchange;
  if (storage_bits(scalar) != storage_bits(target.scalar) || storage_bits(scalar) == 16) {
    e.environment.error("Vulkan has no {}-bit atomic operations on this resource", storage_bits(scalar));
  } else if (is_float(target.scalar) && (compares || static_cast<Combine>(inst.mode) != Combine::Exchange)) {
    e.environment.error("on a float, the only atomic operation in Vulkan is an exchange");
  }
  if (storage_bits(scalar) == 64) e.environment.require(spv::CapabilityInt64Atomics);
  const TypeId type = e.vector_type(target.scalar);
  const SpvId relaxed = e.uint(spv::MemorySemanticsMaskNone);
  const auto argument = [&](uint32_t position) { return e.bitcast(e.id(inst, position), scalar, target.scalar); };
  const SpvId old = compares ? e.op(spv::OpAtomicCompareExchange, type,
                                    {target.pointer, target.scope, relaxed, relaxed, argument(2), argument(1)})
                             : e.op(atomic_opcode(static_cast<Combine>(inst.mode), is_signed(scalar)), type,
                                    {target.pointer, target.scope, relaxed, argument(1)});
  return inst.type == Types::kVoid ? 0 : e.bitcast(old, target.scalar, e.shape(inst).scalar);
}

SpvId emit_update_counter(Emitter& e, const Inst& inst) {
  Place place = buffer_place(e, e.operand(inst, 0), true);
  place.type = Types::kInt;
  place.indices.push_back(e.uint(0));
  const SpvId one = e.number(Scalar::Int32, 1, 1);
  const SpvId old = e.op(inst.mode != 0 ? spv::OpAtomicISub : spv::OpAtomicIAdd, Types::kInt,
                         {pointer_to(e, place), e.device_scope(), e.uint(spv::MemorySemanticsMaskNone), one});
  return inst.mode != 0 ? e.op(spv::OpISub, inst.type, {old, one})
                        : e.bitcast(old, Scalar::Int32, e.shape(inst).scalar);
}

void emit_barrier(Emitter& e, const Inst& inst) {
  const bool has_group = has_workgroup(e.stage());
  const bool syncs = (inst.mode & ir::kBarrierGroupSync) != 0;
  if (syncs)
    e.require_stage(has_group, "a barrier that waits for the group", "compute, mesh and amplification shaders");
  uint32_t semantics = 0;
  if ((inst.mode & ir::kBarrierUav) != 0) {
    semantics |= spv::MemorySemanticsUniformMemoryMask | spv::MemorySemanticsImageMemoryMask;
  }
  if ((inst.mode & ir::kBarrierGroupShared) != 0 && has_group) semantics |= spv::MemorySemanticsWorkgroupMemoryMask;
  if ((inst.mode & ir::kBarrierRecords) != 0 && e.stage() == Stage::Node)
    semantics |= spv::MemorySemanticsOutputMemoryMask;
  if (semantics != 0) semantics |= spv::MemorySemanticsAcquireReleaseMask;
  if (semantics != 0 && e.environment.options().vulkan_memory_model) {
    semantics |= spv::MemorySemanticsMakeAvailableMask | spv::MemorySemanticsMakeVisibleMask;
  }
  const SpvId group = e.uint(spv::ScopeWorkgroup);
  const SpvId scope = (inst.mode & ir::kBarrierDeviceScope) != 0 || !has_group ? e.device_scope() : group;
  if (syncs) {
    e.code.effect(spv::OpControlBarrier, {group, scope, e.uint(semantics)});
  } else if (semantics != 0) {
    e.code.effect(spv::OpMemoryBarrier, {scope, e.uint(semantics)});
  }
}

}  // namespace sheen::spirv
