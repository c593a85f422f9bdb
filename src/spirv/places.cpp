// Finds what handles and pointers lead to, and loads and stores there. Pointers of the IR emit nothing themselves:
// each load or store takes one access chain from the variable.

#include <algorithm>
#include <numeric>
#include <utility>

#include "spirv/emitter.h"
#include "spirv/inline_spirv.h"
#include "spirv/native_heaps.h"

namespace sheen::spirv {
namespace {

spv::Capability non_uniform_capability(const Descriptor& descriptor) {
  const ImageType& image = descriptor.image;
  if (image.dim == spv::DimSubpassData) return spv::CapabilityInputAttachmentArrayNonUniformIndexing;
  if (image.dim == spv::DimBuffer) {
    return image.is_storage ? spv::CapabilityStorageTexelBufferArrayNonUniformIndexing
                            : spv::CapabilityUniformTexelBufferArrayNonUniformIndexing;
  }
  return image.is_storage ? spv::CapabilityStorageImageArrayNonUniformIndexing
                          : spv::CapabilitySampledImageArrayNonUniformIndexing;
}

Root global_root(Emitter& e, ir::GlobalId id) {
  const ir::Global& global = e.module.globals[id];
  Root& root = e.globals[id.index];
  if (root.id == 0) {
    if (root.storage == spv::StorageClassFunction) {
      root.storage = spv::StorageClassPrivate;
      if (global.space == ir::Space::GroupShared) root.storage = spv::StorageClassWorkgroup;
      if (global.space == ir::Space::MeshPayload) root.storage = spv::StorageClassTaskPayloadWorkgroupEXT;
    }
    const bool is_initialized = global.initializer && root.storage == spv::StorageClassPrivate &&
                                !e.module.constants.is_undefined(global.initializer);
    const SpvId initializer = is_initialized ? e.id(global.initializer) : 0;
    root.id = e.writer.variable(root.storage, e.types.of(global.type), initializer);
    e.writer.name(root.id, global.name);
    if (e.types.is_relaxed(global.type)) e.writer.relax(root.id);
    e.types.note_aliasing(root.id, global.type);
    decorate_as_asked(root.id, *global.annotations, e.writer, e.environment);
  }
  if (root.storage == spv::StorageClassWorkgroup) {
    e.require_stage(has_workgroup(e.stage()), "groupshared memory", "compute, mesh and amplification shaders");
  }
  e.use(root.id);
  return root;
}

// A variable whose storage class or decorations the source gives.
Place inline_place(Emitter& e, ir::GlobalId id) {
  const ir::Global& global = e.module.globals[id];
  const uint32_t number = global.annotations->vk.spirv->storage_class.value_or(spv::StorageClassPrivate);
  const auto storage = static_cast<spv::StorageClass>(number & spv::StorageClassMax);
  const Memory memory = memory_in(storage);
  Root& root = e.globals[id.index];
  if (root.id == 0) {
    const bool is_block = has_layout(memory) && e.module.types[global.type].kind == TypeKind::Struct;
    const SpvId type = is_block ? e.types.block(global.type, memory, global.name) : e.types.of(global.type, memory);
    if (is_block) e.writer.decorate(type, spv::DecorationBlock);
    const bool is_initialized = global.initializer && !e.module.constants.is_undefined(global.initializer);
    root = {e.writer.variable(storage, type, is_initialized ? e.id(global.initializer) : 0), storage};
    e.writer.name(root.id, global.name);
    decorate_as_asked(root.id, *global.annotations, e.writer, e.environment);
  }
  if (storage == spv::StorageClassInput || storage == spv::StorageClassOutput) e.used_variables.push_back(root.id);
  return {.base = e.use(root.id), .storage = storage, .memory = memory, .type = global.type};
}

Place builtin_output_place(Emitter& e, const ir::Global& global, uint32_t number) {
  if (!e.require_stage(e.interface_variables != nullptr, "a built-in", "an entry point")) return {.type = global.type};
  const StageVariable& variable = e.interface_variables->builtin(static_cast<spv::BuiltIn>(number & spv::BuiltInMax),
                                                                 spv::StorageClassOutput, global.type);
  if (variable.type != global.type || variable.outer_length != 0)
    e.environment.error("'{}' names a built-in that this shader also writes with another type", global.name);
  decorate_as_asked(variable.id, *global.annotations, e.writer, e.environment);
  return {.base = variable.id, .storage = variable.storage, .type = global.type};
}

Place builtin_place(Emitter& e, const ir::Global& global) {
  declare_requirements(*global.annotations->vk.spirv, e.environment);
  if (e.interface_variables != nullptr) check_builtin_input(e.module.types, global, e.stage(), e.environment);
  const uint32_t number = global.annotations->vk.spirv->builtin_input.value_or(0) & spv::BuiltInMax;
  Place place = e.builtin_input(static_cast<spv::BuiltIn>(number), global.type);
  if (std::exchange(place.type, global.type) != global.type) {
    e.environment.error("'{}' names a built-in that this shader also reads with another type", global.name);
  }
  return place;
}

// As with DXC, a matrix that is not a member of a struct lies by rows.
Place address_place(Emitter& e, const Inst& inst, TypeId type) {
  e.environment.require(spv::CapabilityPhysicalStorageBufferAddresses);
  if (e.types.holds_16_bits(type)) e.environment.require(spv::CapabilityStorageBuffer16BitAccess);
  Place place{.storage = spv::StorageClassPhysicalStorageBuffer,
              .memory = e.backend.layouts.check(type, Memory::StorageBuffer),
              .type = type,
              .row_major = true,
              .alignment = inst.imm};
  place.base = e.id(inst, 0);
  if (e.shape(e.operand(inst, 0)).kind == TypeKind::Opaque) return place;
  const SpvId pointer = e.types.pointer(place.storage, type, place.memory, place.row_major);
  place.base = e.code.shared(spv::OpConvertUToPtr, pointer, {place.base});
  return place;
}

Place root_place(Emitter& e, Value root) {
  const TypeId type = e.shape(root).element;
  if (root.is_global()) {
    const ir::Global& global = e.module.globals[root.global()];
    if (global.space == ir::Space::BuiltInInput) return builtin_place(e, global);
    if (const std::optional<uint32_t> output = global.annotations->vk.spirv->builtin_output)
      return builtin_output_place(e, global, *output);
    if (global.space == ir::Space::Inline) return inline_place(e, root.global());
    const Root variable = global_root(e, root.global());
    return {.base = variable.id, .storage = variable.storage, .type = type};
  }
  if (!root.is_inst()) return {.base = e.code.variable(e.types.of(type)), .type = type};
  const Inst& inst = e.definition(root);
  if (inst.op == Op::AddressPointer) return address_place(e, inst, type);
  if (inst.op == Op::RecordPointer) return record_place(e, inst);
  if (inst.op != Op::BufferContents && inst.op != Op::BufferElement) {
    return {.base = e.id(root), .storage = e.storage_of(root.inst().index), .type = type};
  }
  Place place = buffer_place(e, e.operand(inst, 0), false, (inst.flags & ir::kRowMajor) != 0);
  place.type = type;
  if (inst.op == Op::BufferElement) {
    place.indices.push_back(e.uint(0));
    place.indices.push_back(e.id(inst, 1));
  }
  return place;
}

// The memory operands of a load or store.
void append_access(Emitter& e, const Place& place, bool is_store, WordList& words) {
  uint32_t mask = place.alignment != 0 ? spv::MemoryAccessAlignedMask : spv::MemoryAccessMaskNone;
  mask |= place.given_access;
  if (e.environment.options().vulkan_memory_model) {
    const bool is_buffer = place.memory == Memory::StorageBuffer && place.storage != spv::StorageClassPushConstant &&
                           place.storage != spv::StorageClassShaderRecordBufferKHR;
    if (place.is_volatile) mask |= spv::MemoryAccessVolatileMask;
    if (is_buffer || place.storage == spv::StorageClassWorkgroup) mask |= spv::MemoryAccessNonPrivatePointerMask;
    if (place.is_coherent || place.storage == spv::StorageClassWorkgroup) {
      mask |= is_store ? spv::MemoryAccessMakePointerAvailableMask : spv::MemoryAccessMakePointerVisibleMask;
    }
  }
  if (mask == 0) return;
  words.push_back(mask);
  if (place.alignment != 0) {
    const Type& type = e.module.types[place.type];
    const uint32_t natural =
        type.kind == TypeKind::Opaque ? e.module.types.opaque_of(place.type).alignment : storage_bits(type.scalar) / 8;
    words.push_back(std::max(place.alignment, natural));
  }
  if ((mask & (spv::MemoryAccessMakePointerAvailableMask | spv::MemoryAccessMakePointerVisibleMask)) != 0) {
    words.push_back(place.given_scope != 0 ? place.given_scope
                    : place.is_coherent    ? e.device_scope()
                                           : e.uint(spv::ScopeWorkgroup));
  }
}

// Whether a matrix or row is stored unlike its value, and so goes member by member.
bool goes_by_members(Emitter& e, const Place& place) {
  if (place.is_scattered) return true;
  const Type& type = e.module.types[place.type];
  if (e.types.is_spread(place.type, place.memory, place.row_major)) return true;
  return is_true_matrix(type) && (TypeMap::is_array_of_columns(type, place.memory, place.row_major) ||
                                  !e.types.is_like_value(place.type, place.memory, place.row_major));
}

// What is known of the alignment of a member of the place. Within vectors and matrices, nothing is.
uint32_t member_alignment(Emitter& e, const Place& place, std::optional<uint32_t> index) {
  const TypeKind kind = e.module.types[place.type].kind;
  if (kind != TypeKind::Struct && kind != TypeKind::Array) return 1;
  const iface::Layout layout = e.types.layout(place.type, place.memory, place.row_major);
  return std::gcd(place.alignment, kind == TypeKind::Struct ? layout.field_offsets[index.value_or(0)]
                                                            : layout.array_stride * index.value_or(1));
}

}  // namespace

SpvId mark_non_uniform(Emitter& e, SpvId id, bool non_uniform) {
  if (non_uniform && !e.writer.is_constant(id)) {
    e.environment.require(spv::CapabilityShaderNonUniform);
    e.writer.mark_non_uniform(id);
  }
  return id;
}

Resolved resolve_handle(Emitter& e, Value handle, bool counter, bool row_major) {
  Descriptors& descriptors = e.backend.descriptors;
  if (handle.is_constant()) return {descriptors.undefined(e.module.constants[handle].type)};
  const Inst& inst = e.definition(handle);
  if (is_inline(inst.op)) return {.descriptor = descriptors.undefined(inst.type), .value = e.id(handle)};
  const Value index = e.operand(inst, 0);
  uint32_t element = 0;
  if (inst.op == Op::Handle && descriptors.is_flattened(iface::ResourceId(inst.imm))) {
    // Past the last element lies the binding of another resource.
    element = std::min(e.known(index).value_or(pinned_element(e, handle).value_or(0)),
                       e.module.types.flat_length(e.module.resources[inst.imm].type) - 1);
  }
  const Descriptor& descriptor = inst.op == Op::Handle ? descriptors.of(iface::ResourceId(inst.imm), element, counter)
                                                       : descriptors.in_heap(inst, row_major, counter);
  e.use(descriptor.variable);
  if (descriptor.storage == spv::StorageClassShaderRecordBufferKHR) {
    e.require_stage(is_ray_tracing(e.stage()), "a shader record", "ray-tracing shaders");
  }
  if (!descriptor.is_array) return {descriptor};
  const bool non_uniform = (inst.flags & ir::kNonUniform) != 0 && !index.is_constant();
  return {descriptor, mark_non_uniform(e, e.id(index), non_uniform), non_uniform};
}

SpvId descriptor_pointer(Emitter& e, const Resolved& resource) {
  const Descriptor& descriptor = resource.descriptor;
  if (resource.index == 0) return descriptor.variable;
  if (descriptor.heap_array != 0)
    return mark_non_uniform(e, native_heap_element(e.code, e.writer, descriptor, resource.index), resource.non_uniform);
  const SpvId type = e.writer.pointer_type(descriptor.storage, descriptor.type);
  return mark_non_uniform(e, e.code.shared(spv::OpAccessChain, type, {descriptor.variable, resource.index}),
                          resource.non_uniform);
}

SpvId load_descriptor(Emitter& e, const Resolved& resource) {
  const Descriptor& descriptor = resource.descriptor;
  if (resource.value != 0) return resource.value;
  if (descriptor.variable == 0) return e.writer.undefined(descriptor.type);
  if (resource.non_uniform && (descriptor.image_type != 0 || descriptor.type == e.writer.type(spv::OpTypeSampler))) {
    e.environment.require(non_uniform_capability(descriptor));
  }
  return mark_non_uniform(e, e.code.shared(spv::OpLoad, descriptor.type, {descriptor_pointer(e, resource)}),
                          resource.non_uniform);
}

Place buffer_place(Emitter& e, Value handle, bool counter, bool row_major) {
  const Resolved resource = resolve_handle(e, handle, counter, row_major);
  const Descriptor& descriptor = resource.descriptor;
  Place place{.base = descriptor.variable,
              .storage = descriptor.storage,
              .memory = descriptor.memory,
              .row_major = descriptor.row_major,
              .non_uniform = resource.non_uniform,
              .is_coherent = descriptor.is_coherent};
  if (resource.index != 0) place.indices.push_back(resource.index);
  return place;
}

void descend(Emitter& e, Place& place, Value index) {
  Types& types = e.module.types;
  const TypeId outer = place.type;
  const Type& type = types[outer];
  // An index is an integer of either signedness; equal constants should make equal chains.
  const std::optional<uint32_t> known = e.known(index);
  const SpvId id = known ? e.uint(*known) : e.id(index);
  const uint32_t field = type.kind == TypeKind::Struct ? known.value_or(0) : 0;
  if (place.alignment > 1) place.alignment = member_alignment(e, place, known);
  place.type = types.member(outer, field);
  if (type.kind == TypeKind::Struct) {
    place.row_major = types.fields(outer)[field].row_major;
    place.type = e.types.stored_type(types.fields(outer)[field], place.memory);
  }

  if (type.kind == TypeKind::Matrix && type.rows == 1) {
    place.is_scattered = e.types.is_spread(outer, place.memory, place.row_major);
  } else if (TypeMap::is_array_of_columns(type, place.memory, place.row_major)) {
    place.is_scattered = true;
    place.row = id;
  } else {
    place.indices.push_back(id);
    if (place.row != 0) place.indices.push_back(std::exchange(place.row, 0));
    place.is_scattered = false;
  }
}

Place member_of(Emitter& e, Place place, uint32_t index) {
  descend(e, place, e.module.constants.uint(index));
  return place;
}

Place place_of(Emitter& e, const ir::PointerPath& path) {
  std::span<const Value> indices = path.indices;
  Place place;
  if (path.space == ir::Space::MeshPayload && e.environment.uses_nv_mesh() && !indices.empty()) {
    const auto member = e.known(indices[0]).value_or(0);
    place = nv_task_member(e, e.shape(path.root).element, member);
    indices = indices.subspan(1);
  } else {
    place = root_place(e, path.root);
  }
  for (const Value index : indices) descend(e, place, index);
  return place;
}

SpvId pointer_to(Emitter& e, const Place& place) {
  if (place.indices.empty()) return place.base;
  e.environment.check_limit(place.indices.size(), kMaxChainIndices, "indices in one access");
  WordList words{place.base};
  words.append(place.indices);
  const SpvId type = e.types.pointer(place.storage, place.type, place.memory, place.row_major);
  return mark_non_uniform(e, e.code.shared(spv::OpAccessChain, type, words), place.non_uniform);
}

SpvId load(Emitter& e, const Place& place) {
  if (goes_by_members(e, place)) {
    WordList members;
    for (uint32_t i = 0; i < e.module.types.member_count(place.type); ++i)
      members.push_back(load(e, member_of(e, place, i)));
    return e.construct(place.type, members);
  }
  WordList words{pointer_to(e, place)};
  append_access(e, place, false, words);
  const SpvId stored = e.types.of(place.type, place.memory, place.row_major);
  const bool is_fixed = place.storage == spv::StorageClassInput && !place.is_volatile;
  const SpvId value = is_fixed ? e.code.shared(spv::OpLoad, stored, words) : e.code.op(spv::OpLoad, stored, words);
  const Type& type = e.module.types[place.type];
  if (!type.is_numeric()) return value;
  return e.convert(mark_non_uniform(e, value, place.non_uniform), stored_as(type.scalar, place.memory), type.scalar,
                   type.components());
}

void store(Emitter& e, const Place& place, SpvId value) {
  if (goes_by_members(e, place)) {
    const uint32_t count = e.module.types.member_count(place.type);
    for (uint32_t i = 0; i < count; ++i) {
      const Place member = member_of(e, place, i);
      store(e, member, count == 1 ? value : e.shared(spv::OpCompositeExtract, member.type, {value, i}));
    }
    return;
  }
  const Type& type = e.module.types[place.type];
  if (type.is_numeric()) value = e.convert(value, type.scalar, stored_as(type.scalar, place.memory), type.components());
  WordList words{pointer_to(e, place), value};
  append_access(e, place, true, words);
  e.code.effect(spv::OpStore, words);
}

}  // namespace sheen::spirv
