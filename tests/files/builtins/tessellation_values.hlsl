// RUN: -T hs_6_0 -D PARTITIONING=1
// PASSES: prepare,optimize
// SHOW: raw_pointer|return
// RUN: -T hs_6_0 -D PARTITIONING=2
// PASSES: prepare,optimize
// SHOW: raw_pointer|return
// RUN: -T hs_6_0 -D PARTITIONING=3
// PASSES: prepare,optimize
// SHOW: raw_pointer|return
#include "check.hlsli"

struct Factors {
  float edges[4] : SV_TessFactor;
  float inside[2] : SV_InsideTessFactor;
};

Factors factors() {
  float4 edges;
  float2 rounded, inside;
  Process2DQuadTessFactorsAvg(float4(0, 4, 8.5, 70), float2(0.5, 0.25), edges, rounded, inside);
#if PARTITIONING == 1
#define NAME "integer"
  CHECK(edges, float4(1, 4, 9, 64));
  CHECK(float4(rounded, inside), float4(2, 10, 1.25, 9.8125));
#elif PARTITIONING == 2
#define NAME "pow2"
  CHECK(edges, float4(1, 4, 16, 64));
  CHECK(rounded, float2(2, 16));
#else
#define NAME "fractional_odd"
  CHECK(edges, float4(1, 4, 8.5, 63));
  CHECK(rounded, float2(3, 9.8125));
#endif
  return (Factors)1;
}

[domain("quad")] [partitioning(NAME)] [outputtopology("triangle_cw")] [outputcontrolpoints(1)]
[patchconstantfunc("factors")]
void main() {}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T hs_6_0 -D PARTITIONING=1 | prepare,optimize
//   return
//   return
//
// ==== -T hs_6_0 -D PARTITIONING=2 | prepare,optimize
//   return
//   return
//
// ==== -T hs_6_0 -D PARTITIONING=3 | prepare,optimize
//   return
//   return
