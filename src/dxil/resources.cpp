#include "dxil/resources.h"

#include <bit>
#include <cassert>

#include "dxil/metadata/encoding.h"
#include "interface/binding.h"

namespace sheen::dxil {
namespace {

using ir::Op;

constexpr uint32_t kUnused = UINT32_MAX;

ResourceKind kind_of(ObjectKind object) {
  switch (object) {
    case ObjectKind::Texture1D: return ResourceKind::Texture1D;
    case ObjectKind::Texture1DArray: return ResourceKind::Texture1DArray;
    case ObjectKind::Texture2D: return ResourceKind::Texture2D;
    case ObjectKind::Texture2DArray: return ResourceKind::Texture2DArray;
    case ObjectKind::Texture2DMS: return ResourceKind::Texture2DMS;
    case ObjectKind::Texture2DMSArray: return ResourceKind::Texture2DMSArray;
    case ObjectKind::Texture3D: return ResourceKind::Texture3D;
    case ObjectKind::TextureCube: return ResourceKind::TextureCube;
    case ObjectKind::TextureCubeArray: return ResourceKind::TextureCubeArray;
    case ObjectKind::TypedBuffer: return ResourceKind::TypedBuffer;
    case ObjectKind::RawBuffer: return ResourceKind::RawBuffer;
    case ObjectKind::StructuredBuffer:
    case ObjectKind::AppendBuffer:
    case ObjectKind::ConsumeBuffer: return ResourceKind::StructuredBuffer;
    case ObjectKind::ConstantBuffer: return ResourceKind::ConstantBuffer;
    case ObjectKind::TextureBuffer: return ResourceKind::TextureBuffer;
    case ObjectKind::Sampler:
    case ObjectKind::ComparisonSampler: return ResourceKind::Sampler;
    case ObjectKind::AccelerationStructure: return ResourceKind::AccelerationStructure;
    case ObjectKind::FeedbackTexture2D: return ResourceKind::FeedbackTexture2D;
    case ObjectKind::FeedbackTexture2DArray: return ResourceKind::FeedbackTexture2DArray;
    default: return ResourceKind::Invalid;
  }
}

ResourceClass class_of(const iface::Type& object) {
  return static_cast<ResourceClass>(std::string_view("tubs").find(iface::register_class_of(object)));
}

// A texel has no booleans and no 64-bit components: it holds them as 32-bit words.
ComponentType texel_component(Scalar scalar, Normalization normalization) {
  const bool is_held_as_words = scalar == Scalar::Bool || storage_bits(scalar) == 64;
  return is_held_as_words ? ComponentType::U32 : component_of(scalar, normalization);
}

// The first number inside a type, and how many there are.
Scalar first_scalar(const iface::Types& types, iface::TypeId type, uint32_t& count) {
  const iface::TypeId leaf = types.innermost(type);
  Scalar first = types[leaf].scalar;
  uint32_t each = types[leaf].components();
  if (types[leaf].kind == iface::TypeKind::Struct) {
    each = 0;
    for (const iface::Field& field : types.fields(leaf)) {
      const bool is_first = each == 0;
      const Scalar scalar = first_scalar(types, field.type, each);
      if (is_first) first = scalar;
    }
  }
  count += each * types.flat_length(type);
  return first;
}

void set_coherence(ResourceShape& shape, bool is_global, bool is_across_reordering) {
  if (shape.resource_class != ResourceClass::Uav) return;
  shape.is_globally_coherent = is_global;
  shape.is_reorder_coherent = is_across_reordering && !is_global;
}

}  // namespace

Resources::Resources(ir::Module& module, std::span<const Landmarks> landmarks, bc::Module& bitcode, OpBuilder& ops,
                     Summary& summary)
    : module_(module),
      bitcode_(bitcode),
      summary_(summary),
      constant_layout_(constant_layout(module)),
      structured_layout_(module.types, module.context.arena, iface::LayoutRules::Structured),
      positions_(module.resources.size(), kUnused) {
  bind(landmarks);
  for (const ir::FunctionId id : module.function_ids()) note_uses(module[id].body, landmarks[id.index]);
  DataTypes types(module.types, bitcode, DataTypes::Form::Buffer);
  for (UsedResource& resource : summary.resources) {
    resource.type = type_of(module.resources[resource.source.index], types);
    make_symbol(resource, ops);
  }
  summary.structs = types.structs();
}

void Resources::bind(std::span<const Landmarks> landmarks) {
  std::vector<iface::ResourceId> used;
  std::vector<iface::TypeId> heap_types;
  for (const ir::FunctionId function : module_.function_ids()) {
    const ir::Body& body = module_[function].body;
    for (const ir::InstId id : landmarks[function.index].operations) {
      const ir::Inst& inst = body[id];
      if (inst.op == Op::HeapHandle) heap_types.push_back(inst.type);
      if (inst.op != Op::Handle || positions_[inst.imm] != kUnused) continue;
      positions_[inst.imm] = 0;
      used.emplace_back(inst.imm);
    }
  }
  for (const iface::Binding& binding :
       iface::allocate_registers(module_.context, module_.types, module_.resources, used, heap_types)) {
    iface::Resource& source = module_.resources[binding.resource.index];
    source.assigned = {binding.lower_bound, binding.space};
    ResourceShape shape = shape_of(module_.types[module_.types.innermost(source.type)], source.normalization);
    set_coherence(shape, source.globally_coherent, source.reorder_coherent);
    assert(shape.kind != ResourceKind::Invalid);
    positions_[binding.resource.index] = static_cast<uint32_t>(summary_.resources.size());
    summary_.resources.push_back(
        {binding.resource, shape, binding.id, binding.space, binding.lower_bound, binding.count});
  }
}

void Resources::note_uses(const ir::Body& body, const Landmarks& landmarks) {
  for (const ir::InstId id : landmarks.operations) {
    const ir::Inst& inst = body[id];
    const bool is_atomic = inst.op == Op::BufferAtomic || inst.op == Op::TexelPointer;
    if (!is_atomic && inst.op != Op::UpdateCounter) continue;
    const ir::Inst* handle = body.match(body.operands(inst)[0], Op::Handle);
    if (handle == nullptr) continue;
    if (!is_atomic) {
      used(*handle).shape.has_counter = true;
      continue;
    }
    const iface::TypeId value = inst.op == Op::TexelPointer ? module_.types[inst.type].element : inst.type;
    if (storage_bits(module_.types[value].scalar) == 64) used(*handle).has_64bit_atomics = true;
  }
}

ResourceShape Resources::shape_of(const ir::Inst& handle) {
  if (handle.op == Op::Handle) return used(handle).shape;
  ResourceShape shape = shape_of(module_.types[handle.type], static_cast<Normalization>(handle.mode));
  set_coherence(shape, (handle.flags & ir::kCoherent) != 0, (handle.flags & ir::kReorderCoherent) != 0);
  return shape;
}

ResourceShape Resources::shape_of(const iface::Type& object, Normalization normalization) {
  ResourceShape shape{class_of(object), kind_of(object.object)};
  shape.is_comparison = object.object == ObjectKind::ComparisonSampler;
  shape.is_rasterizer_ordered = object.access == Access::RasterizerOrdered;
  if (is_typed(shape.kind)) {
    uint32_t count = 0;
    const Scalar scalar = first_scalar(module_.types, object.element, count);
    shape.component = texel_component(scalar, normalization);
    shape.component_count = static_cast<uint8_t>(count);
    if (is_multisampled(object.object)) shape.sample_count = object.count;
  } else if (shape.kind == ResourceKind::StructuredBuffer) {
    const iface::Layout layout = structured_layout_.of(object.element);
    shape.size = layout.size;
    if (module_.types[object.element].kind == iface::TypeKind::Struct) {
      shape.alignment_log2 = static_cast<uint8_t>(std::countr_zero(layout.alignment));
    }
  } else if (shape.kind == ResourceKind::ConstantBuffer || shape.kind == ResourceKind::TextureBuffer) {
    shape.size = constant_layout_.of(object.element).size;
    if (shape.kind == ResourceKind::TextureBuffer) shape.component = ComponentType::U32;
  } else if (shape.kind == ResourceKind::FeedbackTexture2D || shape.kind == ResourceKind::FeedbackTexture2DArray) {
    shape.feedback_type = object.count;
  }
  return shape;
}

bc::TypeRef Resources::type_of(const iface::Resource& resource, DataTypes& types) {
  const iface::TypeId leaf = module_.types.innermost(resource.type);
  const iface::Type& object = module_.types[leaf];
  bc::TypeRef type;
  if (resource.origin != iface::ResourceOrigin::Variable) {
    type = types.of(object.element);
  } else if (is_buffer_view(object.object)) {
    type = bitcode_.named_struct(resource.name, {types.of(object.element)});
  } else {
    type = types.of_object(object, resource.row_major, resource.holds_one_vector);
  }
  if (leaf == resource.type) return type;
  const uint32_t length = module_.types.flat_length(resource.type);
  return bitcode_.array(type, length == iface::Type::kUnbounded ? 0 : length);
}

// From model 6.6 on, a library's globals hold handles, and the metadata casts them to the resource's type.
void Resources::make_symbol(UsedResource& resource, OpBuilder& ops) {
  const Options& options = module_.context.options;
  const bc::TypeRef pointer = bitcode_.pointer(resource.type);
  if (options.stage != Stage::Library) {
    resource.symbol = bitcode_.undefined(pointer);
    return;
  }
  bc::TypeRef held = resource.type;
  if (options.model >= Version{6, 6}) {
    const bc::Type declared = bitcode_[resource.type];
    held = declared.kind == bc::TypeKind::Array ? bitcode_.array(ops.type_of('H'), declared.count) : ops.type_of('H');
  }
  const bc::Value global = bitcode_.add_global(
      {.name = module_.resources[resource.source.index].name, .type = held, .is_constant = true, .alignment = 4});
  globals_.push_back(global);
  resource.symbol = held == resource.type
                        ? global
                        : bitcode_.intern(bc::Constant{
                              bc::ConstantKind::Cast, pointer, static_cast<uint64_t>(bc::Cast::Bitcast), {&global, 1}});
}

std::array<uint32_t, 2> properties_of(const ResourceShape& shape) {
  const auto bit = [](bool is_set, uint32_t position) { return is_set ? 1U << position : 0; };
  const uint32_t basics = static_cast<uint32_t>(shape.kind) | uint32_t{shape.alignment_log2} << 8 |
                          bit(shape.resource_class == ResourceClass::Uav, 12) | bit(shape.is_rasterizer_ordered, 13) |
                          bit(shape.is_globally_coherent, 14) | bit(shape.is_comparison || shape.has_counter, 15) |
                          bit(shape.is_reorder_coherent, 16);
  if (!is_typed(shape.kind)) return {basics, shape.size | shape.feedback_type};
  return {basics,
          static_cast<uint32_t>(shape.component) | uint32_t{shape.component_count} << 8 | shape.sample_count << 16};
}

}  // namespace sheen::dxil
