// RUN: -T cs_6_6
// PASSES: prepare,optimize
#include "check.hlsli"

[numthreads(1, 1, 1)]
void main() {
  const int2x3 wide = {1, 2, 3, 4, 5, 6};
  CHECK(mul(wide, int3(1, 0, -1)), int2(-2, -2));
  CHECK(mul(int2(1, 10), wide), int3(41, 52, 63));
  CHECK(mul(wide, transpose(wide)), int2x2(14, 32, 32, 77));
  CHECK(mul(2, wide), wide + wide);
  CHECK(mul(float3x1(1, 2, 3), float1x2(1, 10)), float3x2(1, 10, 2, 20, 3, 30));
  CHECK(mul(float1x3(1, 2, 3), float3(1, 1, 1)), 6);
  CHECK(mul(float1(3), float1x2(1, 2)), float2(3, 6));
  CHECK(mul(int3(1, 2, 3), int3(4, 5, 6)), 32);
  CHECK(transpose(bool1x2(true, false)), bool2x1(true, false));
  CHECK(determinant(float1x1(5)), 5);
  CHECK(dot(3, 4), 12);
  CHECK(all(wide), true);
  CHECK(any(int2x2(0, 0, 0, 1)), true);
  CHECK(all(int2x2(1, 1, 0, 1)), false);
  CHECK(dst(float4(9, 2, 3, 9), float4(9, 5, 9, 7)), float4(1, 10, 3, 7));
  CHECK(faceforward(float2(1, 2), float2(1, 0), float2(1, 0)), float2(-1, -2));
  CHECK(lit(-1, 1, 2), float4(1, 0, 0, 1));
  CHECK_NEAR(lit(0.5, 0.5, 2), float4(1, 0.5, 0.25, 1));
}

// ---- Expected output; `make refresh` rewrites what follows. ----
// resource &failed_lines: RWByteAddressBuffer
// global resource @failed_lines: RWByteAddressBuffer &failed_lines
//
// entry @main.2() stage=compute {
//   return
// }
