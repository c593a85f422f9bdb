// RUN: -T ps_6_8 --emit-ir
// SHOW: = (sample|gather|fetch|read|query_\w+|status)\b|write_feedback
Texture2D plane;
TextureCubeArray cubes;
Texture2DMS<float4> samples;
RWTexture1DArray<float4> lines;
FeedbackTexture2D<SAMPLER_FEEDBACK_MIN_MIP> feedback;
SamplerState filter;
SamplerComparisonState shadow;

float4 main() : SV_Target {
  uint status, width, height, layers, levels;
  float4 sum = plane.Sample(filter, 0.5, int2(1, 2), 3, status);
  sum += cubes.Sample(filter, 0.5, 3);
  sum += plane.SampleCmpGrad(shadow, 0.5, 1, 2, 3);
  sum += plane.SampleCmpLevelZero(shadow, 0.5, 1);
  sum += plane.GatherBlue(filter, 0.5, 1, 2, 3, 4);
  sum += plane.Load(int3(1, 2, 3), 4);
  sum += samples.Load(int2(1, 2), 3);
  sum += lines.Load(int2(1, 2));
  feedback.WriteSamplerFeedbackBias(plane, filter, 0.5, 1, 2);
  cubes.GetDimensions(2, width, height, layers, levels);
  return sum;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//   %8: float4 = sample texture=%6, sampler=%7, coordinates=float2(0.5, 0.5), offset=int2(1, 2), clamp=3.0 !wants_status
//   %9: uint = status %8
//   %11: float4 = sample texture=%10, sampler=%7, coordinates=float4(0.5, 0.5, 0.5, 0.5), clamp=3.0
//   %15: float = sample texture=%6, sampler=%14, coordinates=float2(0.5, 0.5), ddx=float2(2.0, 2.0), ddy=float2(3.0, 3.0), compare=1.0
//   %19: float = sample texture=%6, sampler=%14, coordinates=float2(0.5, 0.5), level=0.0, compare=1.0 mode=1
//   %23: float4 = gather texture=%6, sampler=%7, coordinates=float2(0.5, 0.5), offset=int2(1, 1), offset1=int2(2, 2), offset2=int2(3, 3), offset3=int2(4, 4) mode=2
//   %26: float4 = fetch texture=%6, coordinates=int2(1, 2), level=3, offset=int2(4, 4)
//   %30: float4 = fetch texture=%29, coordinates=int2(1, 2), sample=3
//   %34: float4 = read texture=%33, coordinates=int2(1, 2)
//   write_feedback texture=%6, sampler=%7, coordinates=float2(0.5, 0.5), bias=1.0, clamp=2.0, value=%37
//   %38: uint3 = query_size %10, 2u
//   %42: uint = query_levels %10, 2u
