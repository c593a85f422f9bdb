// vk::BufferPointer: layouts, alignments, casts, and structs that point to themselves.
// RUN: -T cs_6_0 -spirv -fspv-target-env=vulkan1.2
// SHOW: OpCapability|OpMemoryModel|Pointer PhysicalStorageBuffer|Forward|Offset|Aligned|Convert|OpBitcast|OpAtomic|OpPhi
// RUN: -T cs_6_0 -spirv -fno-caret-diagnostics -DERRORS
struct Base { uint count; };
struct Node;
typedef vk::BufferPointer<Node, 16> NodePointer;
struct Node : Base {
  float3 color;
  NodePointer next;
};
struct Pushed { NodePointer first; };
[[vk::push_constant]] Pushed pushed;

#ifdef ERRORS
struct Unknown;
typedef vk::BufferPointer<float, 12> Misaligned;
typedef vk::BufferPointer<Texture2D> ToTexture;
void errors(vk::BufferPointer<Unknown> unknown, vk::BufferPointer<Base, 4> base, uint small) {
  unknown.Get();
  vk::reinterpret_pointer_cast<Node, 16>(base);
  vk::static_pointer_cast<Node, 4>(base);
  pushed.first + 1;
  base = small;
}
#endif

[numthreads(1, 1, 1)]
void main() {
  NodePointer node = pushed.first;
  while ((uint64_t)node.Get().next != 0) node = node.Get().next;
  const uint64_t address = node;
  node.Get().color.y = 1;
  InterlockedAdd(vk::static_pointer_cast<Base, 4>(node).Get().count, 1);
  vk::reinterpret_pointer_cast<uint2, 8>(node).Get() = vk::BufferPointer<uint2>(address + 64).Get();
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T cs_6_0 -spirv -fspv-target-env=vulkan1.2
//                OpCapability Shader
//                OpCapability PhysicalStorageBufferAddresses
//                OpCapability Int64
//                OpMemoryModel PhysicalStorageBuffer64 GLSL450
//                OpMemberDecorate %Base 0 Offset 0
//                OpMemberDecorate %Node 0 Offset 0
//                OpMemberDecorate %Node 1 Offset 4
//                OpMemberDecorate %Node 2 Offset 16
//                OpMemberDecorate %type_PushConstant_Pushed 0 Offset 0
//                OpTypeForwardPointer %_ptr_PhysicalStorageBuffer_Node PhysicalStorageBuffer
// %_ptr_PhysicalStorageBuffer_Node = OpTypePointer PhysicalStorageBuffer %Node
// %_ptr_PhysicalStorageBuffer__ptr_PhysicalStorageBuffer_Node = OpTypePointer PhysicalStorageBuffer %_ptr_PhysicalStorageBuffer_Node
// %_ptr_PhysicalStorageBuffer_float = OpTypePointer PhysicalStorageBuffer %float
// %_ptr_PhysicalStorageBuffer_Base = OpTypePointer PhysicalStorageBuffer %Base
// %_ptr_PhysicalStorageBuffer_uint = OpTypePointer PhysicalStorageBuffer %uint
// %_ptr_PhysicalStorageBuffer_v2uint = OpTypePointer PhysicalStorageBuffer %v2uint
//           %1 = OpPhi %_ptr_PhysicalStorageBuffer_Node %2 %3 %4 %5
//           %4 = OpLoad %_ptr_PhysicalStorageBuffer_Node %6 Aligned 16
//           %7 = OpConvertPtrToU %ulong %4
//           %8 = OpConvertPtrToU %ulong %1
//                OpStore %9 %float_1 Aligned 4
//          %10 = OpBitcast %_ptr_PhysicalStorageBuffer_Base %1
//          %11 = OpAtomicIAdd %uint %12 %uint_1 %uint_0 %uint_1
//          %13 = OpConvertUToPtr %_ptr_PhysicalStorageBuffer_v2uint %14
//          %15 = OpLoad %v2uint %13 Aligned 4
//          %16 = OpBitcast %_ptr_PhysicalStorageBuffer_v2uint %1
//                OpStore %16 %15 Aligned 8
//
// ==== -T cs_6_0 -spirv -fno-caret-diagnostics -DERRORS
// buffer_pointers.hlsl:17:13: error: a pointer's alignment must be a power of two
// buffer_pointers.hlsl:18:13: error: 'vk::BufferPointer' cannot point to 'Texture2D<float4>'
// buffer_pointers.hlsl:20:11: error: reading through this pointer needs a type with a size, and 'Unknown' has none here
// buffer_pointers.hlsl:21:7: error: a cast cannot raise a pointer's alignment from 4 to 16 bytes
// buffer_pointers.hlsl:22:7: error: 'Node' is no base of 'Base'; use vk::reinterpret_pointer_cast
// buffer_pointers.hlsl:23:16: error: this operator works on numbers, which 'vk::BufferPointer<Node, 16>' is not made of
// buffer_pointers.hlsl:24:10: error: cannot implicitly convert from 'uint' to 'vk::BufferPointer<Base, 4>'
