// RUN: -T cs_6_7 -spirv -fspv-target-env=vulkan1.1
// SHOW: OpCapability|OpExtension|OpExecutionMode|GroupNonUniform|Barrier
// RUN: -T cs_6_7 -spirv -fspv-target-env=vulkan1.1 -fspv-extension=SPV_KHR_multiview -fno-caret-diagnostics
// RUN: -T cs_6_7 -spirv -fno-caret-diagnostics
RWStructuredBuffer<int> data;

[numthreads(2, 2, 1)]
void main() {
  data[WaveGetLaneIndex()] = WaveActiveMin(data[0]);
  DeviceMemoryBarrierWithGroupSync();
  data[1] = QuadReadAcrossY(data[2]);
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T cs_6_7 -spirv -fspv-target-env=vulkan1.1
//                OpCapability Shader
//                OpCapability GroupNonUniformArithmetic
//                OpCapability GroupNonUniform
//                OpCapability GroupNonUniformQuad
//                OpCapability ComputeDerivativeGroupQuadsNV
//                OpExtension "SPV_KHR_compute_shader_derivatives"
//                OpExecutionMode %main LocalSize 2 2 1
//                OpExecutionMode %main DerivativeGroupQuadsNV
//           %1 = OpGroupNonUniformSMin %int %uint_3 Reduce %2
//                OpControlBarrier %uint_2 %uint_1 %uint_2120
//           %3 = OpGroupNonUniformQuadSwap %int %uint_3 %4 %uint_1
//
// ==== -T cs_6_7 -spirv -fspv-target-env=vulkan1.1 -fspv-extension=SPV_KHR_multiview -fno-caret-diagnostics
// waves.hlsl:11:13: error: this needs the SPIR-V extension SPV_KHR_compute_shader_derivatives; add -fspv-extension=SPV_KHR_compute_shader_derivatives
//
// ==== -T cs_6_7 -spirv -fno-caret-diagnostics
// waves.hlsl:9:30: error: wave operations need -fspv-target-env=vulkan1.1 or later
// waves.hlsl:9:8: error: wave operations need -fspv-target-env=vulkan1.1 or later
// waves.hlsl:11:13: error: wave operations need -fspv-target-env=vulkan1.1 or later
