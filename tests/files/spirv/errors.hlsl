// RUN: -T ps_6_8 -spirv -fno-caret-diagnostics -enable-16bit-types -DDECLARATIONS
// RUN: -T ps_6_8 -spirv -fno-caret-diagnostics
// RUN: -T ps_6_8 -spirv -fno-caret-diagnostics -E interpolated
// RUN: -T ps_6_8 -spirv -fno-caret-diagnostics -E overlapping
// RUN: -T ps_6_8 -spirv -fno-caret-diagnostics -E half_located
// RUN: -T vs_6_8 -spirv -fno-caret-diagnostics -E vertex
// RUN: -T cs_6_8 -spirv -fno-caret-diagnostics -E odd_group
// RUN: -T ps_6_8 -spirv -fno-caret-diagnostics -fspv-extension=SPV_KHR_imaginary
#ifdef DECLARATIONS
Texture2D<half4> narrow;
[[vk::image_format("r32ui")]] RWTexture2D<float> mismatched;
float4 wide : register(c0);
float inside : register(c0);
#endif
Texture2D color;
SamplerState smooth;
SamplerComparisonState nearer;
RWByteAddressBuffer raw;
FeedbackTexture2D<SAMPLER_FEEDBACK_MIN_MIP> feedback;

float4 main(float2 uv : UV, int2 offset : OFFSET) : SV_Target {
  uint status;
  float4 sum = color.Sample(smooth, uv, offset);
  sum += color.GatherCmpGreen(nearer, uv, 0);
  sum += raw.Load(0, status);
  sum += GetRenderTargetSampleCount();
  raw.InterlockedAdd64(0, 1);
  feedback.WriteSamplerFeedback(color, smooth, uv);
  return CheckAccessFullyMapped(status) ? sum : 0;
}

float interpolated(centroid int count : COUNT, [[vk::builtin("BaseVertex")]] int base : BASE) : SV_Target { return 0; }

void overlapping([[vk::location(0)]] float2x2 a : A,
                 [[vk::location(1)]] float b : B) {}

void half_located([[vk::location(0)]] float a : A,
                  float b : B) {}

float2 vertex() : SV_Position {
  return color.Sample(smooth, 0).xy;
}

[numthreads(3, 1, 1)]
void odd_group(uint thread : SV_GroupIndex) { raw.Store(0, ddx(float(thread))); }
