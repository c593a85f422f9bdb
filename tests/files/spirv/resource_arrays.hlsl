// RUN: -T ps_6_0 -spirv
// SHOW: OpCapability|NonUniform|Binding|OpAccessChain|OpSampledImage
// RUN: -T ps_6_0 -spirv -fspv-flatten-resource-arrays
// SHOW: Binding|OpSwitch|OpPhi|OpImageSample
Texture2D layers[2];
SamplerState smooth;
[[vk::combinedImageSampler]] Texture2D paired : register(t8);
[[vk::combinedImageSampler]] SamplerState paired_sampler : register(s8);

float4 main(float2 uv : UV, uint layer : LAYER) : SV_Target {
  return layers[NonUniformResourceIndex(layer)].Sample(smooth, uv) + paired.Sample(paired_sampler, uv);
}
