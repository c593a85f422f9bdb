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
