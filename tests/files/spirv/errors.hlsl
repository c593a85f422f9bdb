// RUN: -T ps_6_8 -spirv -fno-caret-diagnostics -enable-16bit-types -DDECLARATIONS
// RUN: -T ps_6_8 -spirv -fno-caret-diagnostics
// RUN: -T ps_6_8 -spirv -fno-caret-diagnostics -E interpolated
// RUN: -T ps_6_8 -spirv -fno-caret-diagnostics -E evaluated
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

float evaluated(float a : A, nointerpolation float4 place : SV_Position) : SV_Target {
  const float at_vertex = GetAttributeAtVertex(a, 0) + GetAttributeAtVertex(place, 1).x;
  return at_vertex + EvaluateAttributeCentroid(sin(a));
}

void overlapping([[vk::location(0)]] float2x2 a : A,
                 [[vk::location(1)]] float b : B) {}

void half_located([[vk::location(0)]] float a : A,
                  float b : B) {}

float2 vertex() : SV_Position {
  return color.Sample(smooth, 0).xy;
}

[numthreads(3, 1, 1)]
void odd_group(uint thread : SV_GroupIndex) { raw.Store(0, ddx(float(thread))); }

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_8 -spirv -fno-caret-diagnostics -enable-16bit-types -DDECLARATIONS
// errors.hlsl:11:18: error: Vulkan has no image with 16-bit float texels; use 'float' or 'min16float'
// errors.hlsl:12:50: error: image format 'r32ui' holds 'uint' components, not 'float'
// errors.hlsl:13:8: error: 'wide' at offset 0 overlaps 'inside'
//
// ==== -T ps_6_8 -spirv -fno-caret-diagnostics
// errors.hlsl:24:22: error: in Vulkan, only a gather takes an offset that is not constant
// errors.hlsl:25:16: error: Vulkan gathers with a comparison only from the red channel
// errors.hlsl:26:14: error: Vulkan reports no residency status for structured and raw buffers
// errors.hlsl:27:10: error: Vulkan cannot query the samples of the render target
// errors.hlsl:28:7: error: Vulkan has no 64-bit atomic operations on this resource
// errors.hlsl:29:12: error: Vulkan has no sampler feedback
//
// ==== -T ps_6_8 -spirv -fno-caret-diagnostics -E interpolated
// errors.hlsl:33:41: error: an integer input of a pixel shader cannot be interpolated
// errors.hlsl:33:50: error: a pixel shader cannot have the built-in 'BaseVertex' as an input
//
// ==== -T ps_6_8 -spirv -fno-caret-diagnostics -E evaluated
// errors.hlsl:36:27: error: GetAttributeAtVertex needs a 'nointerpolation' input
// errors.hlsl:36:56: error: Vulkan has no values at each vertex for a built-in input; pass a copy under a semantic of your own
// errors.hlsl:37:22: error: only a value taken directly from an input can be evaluated
//
// ==== -T ps_6_8 -spirv -fno-caret-diagnostics -E overlapping
// errors.hlsl:41:48: error: stage input location 1 is already taken by 'A'
//
// ==== -T ps_6_8 -spirv -fno-caret-diagnostics -E half_located
// errors.hlsl:44:29: error: once one stage input has a [[vk::location]], all need one
//
// ==== -T vs_6_8 -spirv -fno-caret-diagnostics -E vertex
// errors.hlsl:46:19: error: 'SV_Position' cannot have the type 'float2' in Vulkan
// errors.hlsl:47:16: error: a vertex shader has no derivatives, so sampling needs a level or gradients
//
// ==== -T cs_6_8 -spirv -fno-caret-diagnostics -E odd_group
// errors.hlsl:51:60: error: this works on quads of threads, so it needs numthreads(4n, 1, 1) or numthreads(2m, 2n, z)
//
// ==== -T ps_6_8 -spirv -fno-caret-diagnostics -fspv-extension=SPV_KHR_imaginary
// error: -fspv-extension names 'SPV_KHR_imaginary', which Sheen does not know; check its spelling
