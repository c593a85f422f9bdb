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
