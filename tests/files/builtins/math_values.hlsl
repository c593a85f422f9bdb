// RUN: -T cs_6_6
// PASSES: prepare,optimize
#include "check.hlsli"

[numthreads(1, 1, 1)]
void main() {
  CHECK(abs(int2x2(-1, 2, -3, 4)), int2x2(1, 2, 3, 4));
  CHECK(abs(0xFFFFFFFFu), 0xFFFFFFFFu);
  CHECK(sign(float3(-2.5, 0, 7)), int3(-1, 0, 1));
  CHECK(sign(uint2(0, 0x80000000)), int2(0, 1));
  CHECK(max(int2(-1, 5), 2u), uint2(0xFFFFFFFF, 5));
  CHECK(clamp(float3(-1, 0.5, 9), 0, 1), float3(0, 0.5, 1));
  CHECK(round(float4(0.5, 1.5, 2.5, -2.5)), float4(0, 2, 2, -2));
  CHECK(ldexp(3.0f, 4.0f), 48);
  CHECK(rcp(float2(4, -0.5)), float2(0.25, -2));
  CHECK(select(bool2x2(true, false, false, true), 1, 2), int2x2(1, 2, 2, 1));
  CHECK(and(bool2(true, true), int2(0, 7)), bool2(false, true));
  CHECK_NEAR(log10(1000.0f), 3);
  CHECK_NEAR(degrees(radians(30.0f)), 30);
  CHECK_NEAR(radians(180.0f), 3.14159265);

  float2 whole;
  CHECK(modf(float2(2.75, -2.75), whole), float2(0.75, -0.75));
  CHECK(whole, float2(2, -2));
  float3 exponent;
  CHECK(frexp(float3(24, 0, 0.125), exponent), float3(0.75, 0, 0.5));
  CHECK(exponent, float3(5, 0, -2));
  float sine, cosine;
  sincos(0.0f, sine, cosine);
  CHECK(float2(sine, cosine), float2(0, 1));
}

// ---- Expected output; `make refresh` rewrites what follows. ----
// resource &failed_lines: RWByteAddressBuffer
// global resource @failed_lines: RWByteAddressBuffer &failed_lines
//
// entry @main.2() stage=compute {
//   return
// }
