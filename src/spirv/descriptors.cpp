#include "spirv/descriptors.h"

#include <algorithm>
#include <string>

#include "spirv/inline_spirv.h"
#include "spirv/names.h"

namespace sheen::spirv {
namespace {

using iface::Resource;
using iface::ResourceId;

}  // namespace

Memory memory_of(const Resource& resource, ObjectKind kind) {
  if (kind == ObjectKind::TextureBuffer) return Memory::TextureBuffer;
  return kind == ObjectKind::ConstantBuffer && takes_binding(resource) ? Memory::ConstantBuffer : Memory::StorageBuffer;
}

Descriptors::Descriptors(ir::Module& module, Writer& writer, Environment& environment, TypeMap& types,
                         LayoutCheck& layouts)
    : module_(module), writer_(writer), environment_(environment), types_(types), layouts_(layouts) {}

bool Descriptors::is_flattened(ResourceId resource) const {
  const TypeId type = module_.resources[resource.index].type;
  // As in DXC, an array inside a struct stays whole.
  return environment_.options().flatten_resource_arrays && !module_.resources[resource.index].is_struct_member &&
         module_.types[type].kind == TypeKind::Array && module_.types.flat_length(type) != Type::kUnbounded;
}

Descriptors::Key Descriptors::key_of(ResourceId id, uint32_t element, bool counter) const {
  const Resource& resource = module_.resources[id.index];
  return {id,      module_.types.innermost(resource.type), element,
          counter, resource.globally_coherent && !counter, resource.row_major};
}

const Descriptor& Descriptors::of(ResourceId id, uint32_t element, bool counter) {
  return find_or_declare(key_of(id, element, counter));
}

const Descriptor& Descriptors::in_heap(const ir::Inst& handle, bool row_major, bool counter) {
  if (counter) return find_or_declare({.is_counter = true});
  return find_or_declare({.object = handle.type,
                          .is_coherent = (handle.flags & ir::kCoherent) != 0,
                          .row_major = row_major,
                          .is_in_sampler_heap = reads_sampler_heap(module_.types, handle)});
}

const Descriptor& Descriptors::undefined(TypeId object) {
  return find_or_declare({.object = object, .is_undefined = true});
}

void Descriptors::reserve_heap(const ir::Inst& handle) {
  demand_.heaps[static_cast<size_t>(heap_of({.is_in_sampler_heap = reads_sampler_heap(module_.types, handle)}))] = true;
}

Descriptors::DeclaredId Descriptors::find(const Key& key) const {
  return index_.find(key.hash(), [&](DeclaredId candidate) { return declared_[candidate.index].key == key; });
}

const Descriptor& Descriptors::find_or_declare(const Key& key) {
  if (const DeclaredId id = find(key)) return declared_[id.index].descriptor;
  index_.insert(key.hash(), DeclaredId(static_cast<uint32_t>(declared_.size())));
  return declared_.emplace_back(Declared{key, declare(key)}).descriptor;
}

Heap Descriptors::heap_of(const Key& key) const {
  if (key.is_counter) return Heap::Counters;
  return key.is_in_sampler_heap ? Heap::Samplers : Heap::Resources;
}

Descriptor Descriptors::declare(const Key& key) {
  Resource resource;
  uint32_t length = Type::kUnbounded;
  Descriptor descriptor{.is_array = true, .is_coherent = key.is_coherent, .row_major = key.row_major};
  if (key.resource) {
    resource = module_.resources[key.resource.index];
    length = module_.types.flat_length(resource.type);
    descriptor.is_array = module_.types[resource.type].kind == TypeKind::Array && !is_flattened(key.resource);
    if (key.is_counter) {
      const auto [last, is_first_use] = demand_.last_counter.try_emplace(key.resource.index, key.element);
      last->second = std::max(last->second, key.element);
      if (is_first_use) demand_.counters.push_back(key.resource);
    }
  } else if (!key.is_undefined) {
    resource.name = heap_of(key) == Heap::Samplers ? "SamplerDescriptorHeap" : "ResourceDescriptorHeap";
    demand_.heaps[static_cast<size_t>(heap_of(key))] = true;
  }
  describe(key, resource, descriptor);
  if (descriptor.type == 0 || key.is_undefined) return descriptor;
  if (!key.resource && environment_.options().native_heaps) {
    declare_in_native_heap(key, descriptor);
    return descriptor;
  }

  SpvId type = descriptor.type;
  if (descriptor.is_array) {
    if (length == Type::kUnbounded) environment_.require(spv::CapabilityRuntimeDescriptorArray);
    type = writer_.array_type(type, length == Type::kUnbounded ? 0 : writer_.uint(length), 0);
  }
  const SpvId variable = descriptor.variable = writer_.variable(descriptor.storage, type);
  std::string name = fmt::format("{}{}", key.is_counter ? "counter.var." : "", bare_name(resource.name));
  if (key.resource && is_flattened(key.resource)) name += fmt::format("[{}]", key.element);
  writer_.name(variable, name);
  if (!key.is_counter) decorate_as_asked(variable, *resource.annotations, writer_, environment_);
  if (key.is_coherent && !environment_.options().vulkan_memory_model) {
    writer_.decorate(variable, spv::DecorationCoherent);
  }
  // Without this, a driver may assume that different variables are different memory.
  if (module_.resources_may_alias() && key.object && !is_sampler(module_.types[key.object].object)) {
    writer_.decorate(variable, spv::DecorationAliased);
  }
  if (const auto index = resource.annotations->vk.input_attachment_index; index && !key.is_counter) {
    writer_.decorate(variable, spv::DecorationInputAttachmentIndex, {*index + key.element});
  }
  if (descriptor.image_type != 0 && types_.is_relaxed(module_.types[key.object].element)) {
    writer_.relax(variable);
  }
  return descriptor;
}

void Descriptors::check_attributes(const Resource& resource, const Type& object) {
  if (takes_binding(resource) || object.object == ObjectKind::ConstantBuffer) return;
  module_.context.diags.error(resource.loc, "'{}' is a resource, which a push constant or shader record cannot hold",
                              resource.name);
}

void Descriptors::describe(const Key& key, const Resource& resource, Descriptor& descriptor) {
  if (key.is_counter) {
    descriptor.type = writer_.struct_type({types_.vector(Scalar::Int32)});
    writer_.name(descriptor.type, "type.ACSBuffer.counter");
    writer_.add_text(Section::Names, spv::OpMemberName, {descriptor.type, 0}, "counter");
    writer_.decorate_member(descriptor.type, 0, spv::DecorationOffset, {0});
    return make_storage_block(descriptor, 0);
  }
  const Type& object = module_.types[key.object];
  const ast::VulkanAnnotations& vk = resource.annotations->vk;
  check_attributes(resource, object);
  // Under the Vulkan memory model, an interlock orders only accesses that are made available and visible.
  descriptor.is_coherent |= object.access == Access::RasterizerOrdered && environment_.options().vulkan_memory_model;
  descriptor.is_combined = vk.combined_image_sampler || object.has_sampler;
  if (is_image(object.object)) {
    descriptor.image = describe_image(module_.types, object, vk.image_format, environment_);
    descriptor.type = descriptor.image_type = declare_image(descriptor.image, types_, writer_, environment_);
    if (descriptor.is_combined) descriptor.type = writer_.type(spv::OpTypeSampledImage, {descriptor.image_type});
  } else if (is_sampler(object.object)) {
    if (!descriptor.is_combined) descriptor.type = writer_.type(spv::OpTypeSampler);
  } else if (object.object == ObjectKind::AccelerationStructure) {
    descriptor.type = types_.of_operand(key.object);
  } else if (object.object == ObjectKind::RawBuffer || is_structured(object.object) || is_buffer_view(object.object)) {
    describe_buffer(key, resource, descriptor);
  } else {
    environment_.error("Vulkan has no '{}'", object_name(object.object, object.access));
  }
}

void Descriptors::make_storage_block(Descriptor& descriptor, uint32_t read_only_members) {
  const bool has_storage_class = environment_.at_least(4);
  descriptor.storage = has_storage_class ? spv::StorageClassStorageBuffer : spv::StorageClassUniform;
  writer_.decorate(descriptor.type, has_storage_class ? spv::DecorationBlock : spv::DecorationBufferBlock);
  for (uint32_t i = 0; i < read_only_members; ++i) {
    writer_.decorate_member(descriptor.type, i, spv::DecorationNonWritable);
  }
}

void Descriptors::describe_buffer(const Key& key, const Resource& resource, Descriptor& descriptor) {
  const Type& object = module_.types[key.object];
  const TypeId element = object.object == ObjectKind::RawBuffer ? Types::kUint : object.element;
  const std::string name = block_name(module_.types, resource, object, environment_);
  const ast::VulkanAnnotations& vk = resource.annotations->vk;
  descriptor.memory = layouts_.check(element, memory_of(resource, object.object));
  spv::Capability for_16_bits = spv::CapabilityStorageBuffer16BitAccess;
  if (!is_buffer_view(object.object)) {
    descriptor.type = types_.array_block(element, key.row_major, name);
    make_storage_block(descriptor, object.access == Access::Read ? 1 : 0);
  } else if (object.object == ObjectKind::TextureBuffer) {
    descriptor.type = types_.block(element, descriptor.memory, name);
    make_storage_block(descriptor, module_.types.member_count(element));
  } else {
    if (vk.push_constant) {
      descriptor.storage = spv::StorageClassPushConstant;
      for_16_bits = spv::CapabilityStoragePushConstant16;
    } else if (vk.shader_record) {
      descriptor.storage = spv::StorageClassShaderRecordBufferKHR;
    } else {
      descriptor.storage = spv::StorageClassUniform;
      for_16_bits = spv::CapabilityUniformAndStorageBuffer16BitAccess;
    }
    descriptor.type = types_.block(element, descriptor.memory, name);
    writer_.decorate(descriptor.type, spv::DecorationBlock);
  }
  if (types_.holds_16_bits(element)) environment_.require(for_16_bits);
}

void Descriptors::check_combined_samplers(const Bindings& bindings) {
  std::vector<uint64_t> textures;
  const auto combined_slot = [&](size_t i, bool sampler) -> std::optional<uint64_t> {
    const Resource& resource = module_.resources[i];
    if (!resource.annotations->vk.combined_image_sampler) return std::nullopt;
    if (is_sampler(module_.types[module_.types.innermost(resource.type)].object) != sampler) return std::nullopt;
    return uint64_t{bindings.resources[i].set} << 32 | bindings.resources[i].binding;
  };
  for (size_t i = 0; i < module_.resources.size(); ++i) {
    if (const auto slot = combined_slot(i, false)) textures.push_back(*slot);
  }
  std::sort(textures.begin(), textures.end());
  for (size_t i = 0; i < module_.resources.size(); ++i) {
    const auto slot = combined_slot(i, true);
    if (!slot || std::binary_search(textures.begin(), textures.end(), *slot)) continue;
    environment_.set_location(module_.resources[i].loc);
    environment_.error("combined sampler '{}' needs a [[vk::combinedImageSampler]] texture at binding {} of set {}",
                       module_.resources[i].name, bindings.resources[i].binding, bindings.resources[i].set);
  }
}

void Descriptors::reflect(const Declared& declared) {
  const Key& key = declared.key;
  if (!key.resource) return;
  const Resource& resource = module_.resources[key.resource.index];
  const Type& object = module_.types[key.object];
  environment_.set_location(resource.loc);
  if (is_sampler(object.object) || !takes_binding(resource)) return;
  environment_.require(Extension::HlslFunctionality);
  if (key.is_counter) {
    if (const DeclaredId buffer = find(key_of(key.resource, key.element, false))) {
      writer_.add(
          Section::Decorations, spv::OpDecorateId,
          {declared_[buffer.index].descriptor.variable, spv::DecorationCounterBuffer, declared.descriptor.variable});
    }
    return;
  }
  if (resource.origin == iface::ResourceOrigin::Globals) return;
  environment_.require(Extension::UserType);
  writer_.add_text(Section::Decorations, spv::OpDecorateString,
                   {declared.descriptor.variable, spv::DecorationUserTypeGOOGLE},
                   user_type(module_.types, resource, object));
}

void Descriptors::bind() {
  const SpirvOptions& options = environment_.options();
  for (uint32_t i = 0; options.preserve_bindings && i < module_.resources.size(); ++i) {
    environment_.set_location(module_.resources[i].loc);
    if (!takes_binding(module_.resources[i]) || module_.resources[i].is_empty) continue;
    const uint32_t count = is_flattened(ResourceId(i)) ? module_.types.flat_length(module_.resources[i].type) : 1;
    for (uint32_t element = 0; element < count; ++element) of(ResourceId(i), element, false);
  }
  const Bindings bindings = assign_bindings(module_, demand_);
  for (size_t i = 0; i < module_.resources.size(); ++i) module_.resources[i].assigned = bindings.resources[i];
  check_combined_samplers(bindings);
  for (const Declared& declared : declared_) {
    const auto& [key, descriptor] = declared;
    if (descriptor.variable == 0 || descriptor.heap_array != 0) continue;
    if (options.reflect) reflect(declared);
    if (key.resource && !takes_binding(module_.resources[key.resource.index])) continue;
    const DescriptorSlot slot = key.resource
                                    ? (key.is_counter ? bindings.counters : bindings.resources)[key.resource.index]
                                    : bindings.heaps[static_cast<size_t>(heap_of(key))];
    writer_.decorate(descriptor.variable, spv::DecorationDescriptorSet, {slot.set});
    writer_.decorate(descriptor.variable, spv::DecorationBinding, {slot.binding + key.element});
  }
}

}  // namespace sheen::spirv
