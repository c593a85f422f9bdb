#include "spirv/native_heaps.h"

namespace sheen::spirv {
namespace {

// Newer than the oldest SPIRV-Headers that Sheen builds with.
constexpr auto kOpTypeUntypedPointer = static_cast<spv::Op>(4417), kOpUntypedVariable = static_cast<spv::Op>(4418),
               kOpUntypedAccessChain = static_cast<spv::Op>(4419), kOpConstantSizeOf = static_cast<spv::Op>(5129);
constexpr uint32_t kBuiltInSamplerHeap = 5122, kBuiltInResourceHeap = 5123, kDecorationArrayStrideId = 5124;

SpvId heap_pointer_type(Writer& writer) {
  return writer.type(kOpTypeUntypedPointer, {spv::StorageClassUniformConstant});
}

}  // namespace

void Descriptors::declare_in_native_heap(const Key& key, Descriptor& descriptor) {
  const bool is_buffer = descriptor.storage != spv::StorageClassUniformConstant;
  if (is_buffer || descriptor.is_combined) {
    environment_.error("with -fspv-use-descriptor-heap, a heap's {} are not supported",
                       is_buffer ? "constant, raw and structured buffers" : "sampled textures");
  }
  environment_.require(kCapabilityDescriptorHeap);
  environment_.require(Extension::UntypedPointers);
  const bool holds_samplers = heap_of(key) == Heap::Samplers;
  SpvId& heap = native_heaps_[holds_samplers ? 1 : 0];
  if (heap == 0) {
    const SpvId pointer = heap_pointer_type(writer_);
    heap = writer_.new_id();
    writer_.add(Section::Declarations, kOpUntypedVariable, {pointer, heap, spv::StorageClassUniformConstant});
    writer_.name(heap, holds_samplers ? "sampler_heap" : "resource_heap");
    writer_.decorate(heap, spv::DecorationBuiltIn, {holds_samplers ? kBuiltInSamplerHeap : kBuiltInResourceHeap});
  }
  descriptor.variable = heap;
  // Descriptors lie as far apart as they are large on the device.
  const SpvId stride = writer_.constant(kOpConstantSizeOf, types_.of(Types::kUint), {descriptor.type});
  descriptor.heap_array = writer_.new_id();
  writer_.add(Section::Declarations, spv::OpTypeRuntimeArray, {descriptor.heap_array, descriptor.type});
  writer_.add(Section::Decorations, spv::OpDecorateId, {descriptor.heap_array, kDecorationArrayStrideId, stride});
}

SpvId native_heap_element(Code& code, Writer& writer, const Descriptor& descriptor, SpvId index) {
  return code.shared(kOpUntypedAccessChain, heap_pointer_type(writer),
                     {descriptor.heap_array, descriptor.variable, index});
}

}  // namespace sheen::spirv
