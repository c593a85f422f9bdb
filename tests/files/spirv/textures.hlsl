// RUN: -T ps_6_8 -spirv
// SHOW: OpCapability|OpTypeImage|OpImage
Texture2D color;
Texture2DArray<float> depth;
Texture2DMS<int2> samples;
RWTexture2D<float3> unformatted;
[[vk::image_format("r32ui")]] RWBuffer<uint> counts;
[[vk::input_attachment_index(1)]] SubpassInput attachment;
SamplerState smooth;
SamplerComparisonState nearer;

float4 main(float2 uv : UV, int2 at : AT) : SV_Target {
  uint status, width, height, levels;
  float4 sum = color.SampleBias(smooth, uv, 1, int2(1, 2), 3, status);
  sum += color.SampleGrad(smooth, uv, uv, uv) + color.Load(int3(at, 2), int2(1, 1));
  sum += color.GatherBlue(smooth, uv, at) + color.GatherRed(smooth, uv, 0, 1, 2, 3);
  sum += depth.SampleCmpLevelZero(nearer, uv.xyy, 0.5) + color.CalculateLevelOfDetailUnclamped(smooth, uv);
  sum += samples.Load(at, 3).x + attachment.SubpassLoad();
  color.GetDimensions(1, width, height, levels);
  InterlockedAdd(counts[0], width + levels);
  unformatted[at] = sum.xyz;
  return CheckAccessFullyMapped(status) ? sum : 0;
}
