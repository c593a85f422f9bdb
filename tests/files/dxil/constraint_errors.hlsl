// RUN: -T vs_6_0 -E vertex -fno-caret-diagnostics
// RUN: -T cs_6_5 -E compute -fno-caret-diagnostics
// RUN: -T ps_6_1 -E pixel -fno-caret-diagnostics
// RUN: -T ps_6_7 -E offsets -fno-caret-diagnostics
Texture2D<float> image;
SamplerState point_sampler;
SamplerComparisonState shadow;
RWByteAddressBuffer bytes;
groupshared uint64_t total;

float inner(float2 uv) { return image.Sample(point_sampler, uv); }
float outer(float2 uv) { return inner(uv * 2); }

float vertex(float2 uv : UV) : A {
  clip(uv.x);
  return outer(uv);
}

[numthreads(4, 1, 1)]
void compute(uint i : SV_GroupIndex) {
  bytes.Store(0, ddx_fine((float)i));
  bytes.InterlockedAdd64(8, 1);
  InterlockedAdd(total, 1);
}

float pixel(float4 position : SV_Position, float2 uv : UV, nointerpolation float flat : F) : SV_Target {
  float sum = image.Sample(point_sampler, uv, int2(uv));
  sum += EvaluateAttributeCentroid(flat);
  sum += EvaluateAttributeCentroid(position.x);
  sum += EvaluateAttributeCentroid(sum);
  sum += GetAttributeAtVertex(uv.x, 3);
  return sum;
}

float offsets(float2 uv : UV) : SV_Target {
  float sum = 0;
  [unroll] for (int i = 7; i < 9; ++i) sum += image.Sample(point_sampler, uv, int2(i, 0));
  return sum;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T vs_6_0 -E vertex -fno-caret-diagnostics
// constraint_errors.hlsl:15:3: error: 'discard' is not available in vertex shaders, only in pixel shaders
// constraint_errors.hlsl:11:39: error: 'Sample' is not available in vertex shaders, only in pixel, compute, mesh, amplification and node shaders
// constraint_errors.hlsl:12:33: note: in 'inner', called from here
// constraint_errors.hlsl:16:10: note: in 'outer', called from here
//
// ==== -T cs_6_5 -E compute -fno-caret-diagnostics
// constraint_errors.hlsl:21:18: error: 'ddx_fine' needs shader model 6.6 in compute shaders
// constraint_errors.hlsl:22:9: error: 'Interlocked*' on 64-bit integers needs shader model 6.6
// constraint_errors.hlsl:23:3: error: 64-bit atomic operations need shader model 6.6
//
// ==== -T ps_6_1 -E pixel -fno-caret-diagnostics
// constraint_errors.hlsl:27:21: error: a texture offset that is not constant needs shader model 6.7; unrolling a loop may make it constant
// constraint_errors.hlsl:28:10: error: 'F' is not interpolated, so it cannot be evaluated elsewhere
// constraint_errors.hlsl:29:10: error: SV_Position cannot be evaluated elsewhere
// constraint_errors.hlsl:30:10: error: only a value taken directly from a stage input can be evaluated
// constraint_errors.hlsl:31:10: error: GetAttributeAtVertex needs 'UV' to be declared nointerpolation
// constraint_errors.hlsl:31:10: error: the vertex must be a constant from 0 to 2
//
// ==== -T ps_6_7 -E offsets -fno-caret-diagnostics
// constraint_errors.hlsl:37:53: error: a texture offset must lie between -8 and 7
