// Capabilities, execution modes and built-ins that the source names by number.
// RUN: -T cs_6_0 -spirv -fno-caret-diagnostics -DCAPABILITIES
// RUN: -T cs_6_0 -spirv -fno-caret-diagnostics -DMODES
// RUN: -T cs_6_0 -spirv -fno-caret-diagnostics -DBUILT_INS
// RUN: -T cs_6_0 -spirv -fspv-target-env=vulkan1.1
// SHOW: OpCapability|OpExtension|OpExecutionMode|BuiltIn
RWBuffer<float> results;
[[vk::ext_builtin_input(/* FragCoord */ 15)]] static const float4 kOtherStage;
[[vk::ext_builtin_input(/* NumWorkgroups */ 24)]] static const uint2 kWrongType;
[[vk::ext_builtin_input(/* GlobalSize */ 31)]] static const uint3 kOpenCl;
[[vk::ext_builtin_input(/* SubgroupId */ 40)]] static const uint kSubgroup;

#if defined(CAPABILITIES)
[[vk::ext_capability(/* Kernel */ 6), vk::ext_capability(/* GroupNonUniformVote */ 62)]]
[[vk::ext_capability(/* VulkanMemoryModel */ 5345), vk::ext_extension("SPV_KHR_workgroup_memory_explicit_layout")]]
#elif defined(MODES)
[[vk::spvexecutionmode(/* DepthLess */ 15), vk::spvexecutionmode(/* LocalSizeHint */ 18)]]
[[vk::spvexecutionmode(/* SubgroupUniformControlFlowKHR */ 4421)]]
#elif !defined(BUILT_INS)
[[vk::ext_capability(/* StorageBuffer8BitAccess */ 4448)]]
[[vk::spvexecutionmode(4421), vk::ext_extension("SPV_KHR_subgroup_uniform_control_flow")]]
#endif
[numthreads(1, 1, 1)]
void main() {
#if defined(BUILT_INS)
  results[0] = kOtherStage.x + kWrongType.x + kOpenCl.x + kSubgroup;
#elif !defined(MODES)
  results[0] = kSubgroup;
#endif
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T cs_6_0 -spirv -fno-caret-diagnostics -DCAPABILITIES
// inline_errors.hlsl:15:53: error: SPV_KHR_workgroup_memory_explicit_layout needs -fspv-target-env=vulkan1.1spirv1.4 or later
// inline_errors.hlsl:15:53: error: the target environment has no capability 6; one from an extension needs [[vk::ext_extension]]
// inline_errors.hlsl:15:53: error: the target environment has no capability 62; one from an extension needs [[vk::ext_extension]]
// inline_errors.hlsl:15:53: error: SPV_KHR_vulkan_memory_model needs -fspv-target-env=vulkan1.1 or later
//
// ==== -T cs_6_0 -spirv -fno-caret-diagnostics -DMODES
// inline_errors.hlsl:24:6: error: a compute shader cannot have execution mode 15
// inline_errors.hlsl:24:6: error: execution mode 18 cannot be added by number: it must take no operands, and one from an extension needs [[vk::ext_extension]]
// inline_errors.hlsl:24:6: error: execution mode 4421 cannot be added by number: it must take no operands, and one from an extension needs [[vk::ext_extension]]
//
// ==== -T cs_6_0 -spirv -fno-caret-diagnostics -DBUILT_INS
// inline_errors.hlsl:26:28: error: a compute shader cannot read 'kOtherStage', which is built-in 15
// inline_errors.hlsl:26:43: error: 'kWrongType' is built-in 24, so its type must be 'uint3'
// inline_errors.hlsl:26:55: error: Vulkan has no built-in input 31; one from an extension needs [[vk::ext_extension]]
// inline_errors.hlsl:26:59: error: a subgroup's built-ins need -fspv-target-env=vulkan1.1 or later
//
// ==== -T cs_6_0 -spirv -fspv-target-env=vulkan1.1
//                OpCapability StorageBuffer8BitAccess
//                OpCapability Shader
//                OpCapability GroupNonUniform
//                OpCapability ImageBuffer
//                OpExtension "SPV_KHR_subgroup_uniform_control_flow"
//                OpExtension "SPV_KHR_8bit_storage"
//                OpExecutionMode %main LocalSize 1 1 1
//                OpExecutionMode %main SubgroupUniformControlFlowKHR
//                OpDecorate %gl_SubgroupId BuiltIn SubgroupId
