// The heaps through SPV_EXT_descriptor_heap, and as arrays with a binding.
// RUN: -T ps_6_6 -spirv -fspv-target-env=vulkan1.3 -fspv-use-descriptor-heap
// SHOW: OpCapability|OpExtension|Decorate|Heap|heap|RuntimeArray|!
// RUN: -T ps_6_6 -spirv -fspv-use-descriptor-heap -fspv-use-emulated-heap -fvk-bind-sampler-heap 3 1
// SHOW: Binding|DescriptorSet
// RUN: -T ps_6_6 -spirv -fspv-target-env=vulkan1.3 -fspv-use-descriptor-heap -fno-caret-diagnostics -DERRORS
float4 main(float2 at : AT, uint index : INDEX) : SV_Target {
  Texture2D color = ResourceDescriptorHeap[index];
  SamplerState filter = SamplerDescriptorHeap[1];
#ifdef ERRORS
  StructuredBuffer<float2> offsets = ResourceDescriptorHeap[2];
  at += offsets[0];
  RWTexture2D<uint> counts = ResourceDescriptorHeap[3];
  InterlockedAdd(counts[uint2(0, 0)], 1);
#endif
  return color.Sample(filter, at);
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_6 -spirv -fspv-target-env=vulkan1.3 -fspv-use-descriptor-heap
//                OpCapability Shader
//                OpCapability !5128
//                OpExtension "SPV_EXT_descriptor_heap"
//                OpExtension "SPV_KHR_untyped_pointers"
//                OpEntryPoint Fragment %main "main" %out_var_SV_Target %in_var_AT %in_var_INDEX %resource_heap %sampler_heap
//                OpName %resource_heap "resource_heap"
//                OpName %sampler_heap "sampler_heap"
//                OpDecorate %out_var_SV_Target Location 0
//                OpDecorate %in_var_AT Location 0
//                OpDecorate %in_var_INDEX Location 1
//                OpDecorate %in_var_INDEX Flat
//                OpDecorate %resource_heap BuiltIn !5123
//                OpDecorateId %_runtimearr_type_image !5124 !18
//                OpDecorate %sampler_heap BuiltIn !5122
//                OpDecorateId %_runtimearr_type_sampler !5124 !22
//                !201025 !16 !0
//                !266562 !16 !17 !0
//                !267273 !11 !18 !15
// %_runtimearr_type_image = OpTypeRuntimeArray %type_image
//                !266562 !16 !21 !0
//                !267273 !11 !22 !20
// %_runtimearr_type_sampler = OpTypeRuntimeArray %type_sampler
//                !397635 !16 !26 !19 !17 !14
//                !397635 !16 !28 !23 !21 !24
//
// ==== -T ps_6_6 -spirv -fspv-use-descriptor-heap -fspv-use-emulated-heap -fvk-bind-sampler-heap 3 1
//                OpDecorate %ResourceDescriptorHeap DescriptorSet 0
//                OpDecorate %ResourceDescriptorHeap Binding 0
//                OpDecorate %SamplerDescriptorHeap DescriptorSet 1
//                OpDecorate %SamplerDescriptorHeap Binding 3
//
// ==== -T ps_6_6 -spirv -fspv-target-env=vulkan1.3 -fspv-use-descriptor-heap -fno-caret-diagnostics -DERRORS
// native_heaps.hlsl:12:16: error: with -fspv-use-descriptor-heap, a heap's constant, raw and structured buffers are not supported
// native_heaps.hlsl:14:3: error: with -fspv-use-descriptor-heap, atomic operations on a heap's images are not supported
