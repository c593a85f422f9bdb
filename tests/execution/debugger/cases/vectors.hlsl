#include "prelude.hlsli"

void test() {
  const int one = opaque(1);
  float4 v = float4(1, 2, 3, 4) * one;
  put(v.x + v.y + v.z + v.w);  // v = 1 2 3 4
  v.zx = float2(30, 10) * one;
  v.y = 20;
  put(dot(v, v));  // v = 10 20 30 4
  v[one + 2] = 40;
  const bool3 is_large = v.xyz > 15;
  put(dot(v, v));  // v = 10 20 30 40; is_large = 0 1 1

  float2x3 m = float2x3(1, 2, 3, 4, 5, 6) * one;
  row_major int2x2 whole = int2x2(one, 2, 3, 4);
  float1x3 thin = float1x3(v.xyz);
  float1 single = one;
  put(mul(m, v.xyz).y);  // m = 1 2 3 4 5 6; whole = 1 2 3 4; thin = 10 20 30; single = 1
  m[1] = v.xyz;
  m._12 = -2;
  whole[one] = 9;
  thin._13 = 0;
  min16float2 coarse = v.xy;
  put(mul(m, v.xyz).y);  // m = 1 -2 3 10 20 30; whole = 1 2 9 9; thin = 10 20 0; coarse = 10 20
  if (one == 2) {
    v.x = 0;
    m._11 = 0;
  } else {
    put((float)coarse.x);  // v = 10 20 30 40; m = 1 -2 3 10 20 30
  }
}
