// RUN: -T cs_6_0 -spirv -fspv-entrypoint-name=renamed
// SHOW: OpCapability|OpExtension|OpMemoryModel|OpEntryPoint|Spec|Aligned|Clock|OpExtInst
// RUN: -T cs_6_0 -spirv -fspv-target-env=vulkan1.2 -fspv-use-vulkan-memory-model
// SHOW: OpMemoryModel|Coherent|NonPrivate
[[vk::constant_id(3)]] const int kScale = -2;
[[vk::constant_id(4)]] const bool kIsOn = true;
globallycoherent RWStructuredBuffer<uint64_t> addresses;

[numthreads(1, 1, 1)]
void main() {
  const float2 pair = vk::RawBufferLoad<float2>(addresses[0], 8);
  if (kIsOn) printf("%f", pair.y * kScale);
  addresses[1] = vk::ReadClock(vk::SubgroupScope);
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T cs_6_0 -spirv -fspv-entrypoint-name=renamed
//                OpCapability Shader
//                OpCapability Int64
//                OpCapability PhysicalStorageBufferAddresses
//                OpCapability ShaderClockKHR
//                OpExtension "SPV_KHR_physical_storage_buffer"
//                OpExtension "SPV_KHR_non_semantic_info"
//                OpExtension "SPV_KHR_shader_clock"
// %NonSemantic_DebugPrintf = OpExtInstImport "NonSemantic.DebugPrintf"
//                OpMemoryModel PhysicalStorageBuffer64 GLSL450
//                OpEntryPoint GLCompute %renamed "renamed"
//                OpDecorate %kIsOn SpecId 4
//                OpDecorate %kScale SpecId 3
//       %kIsOn = OpSpecConstantTrue %bool
//      %kScale = OpSpecConstant %int -2
//           %1 = OpLoad %v2float %2 Aligned 8
//           %3 = OpExtInst %void %NonSemantic_DebugPrintf 1 %4 %5
//           %6 = OpReadClockKHR %ulong %uint_3
//
// ==== -T cs_6_0 -spirv -fspv-target-env=vulkan1.2 -fspv-use-vulkan-memory-model
//                OpMemoryModel PhysicalStorageBuffer64 Vulkan
//           %1 = OpLoad %ulong %2 MakePointerVisible|NonPrivatePointer %uint_5
//           %3 = OpLoad %v2float %4 Aligned|NonPrivatePointer 8
//                OpStore %5 %6 MakePointerAvailable|NonPrivatePointer %uint_5
