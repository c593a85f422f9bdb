#include "prelude.hlsli"

void test() {
  float a = opaque(7.5f), b = opaque(-2.0f);
  put(float4(a + b, a - b, a * b, a / b));  // = 5.5 9.5 -15 -3.75
  put(float2(a % b, -a % 2));               // = 1.5 -1.5
  put(fmod(float2(a, -a), float2(b, 2)));   // = 1.5 -1.5
  float4 v = opaque(float4(-2.5, -0.25, 1.5, 2.5));
  put(floor(v));     // = -3 -1 1 2
  put(ceil(v));      // = -2 0 2 3
  put(round(v));     // = -2 0 2 2
  put(trunc(v));     // = -2 0 1 2
  put(frac(v));      // = 0.5 0.75 0.5 0.5
  put(abs(v));       // = 2.5 0.25 1.5 2.5
  put(sign(v));      // = -1 -1 1 1
  put(saturate(v * 0.5));      // = 0 0 0.75 1
  put(clamp(v, -1, 2));        // = -1 -0.25 1.5 2
  put(clamp(v, 0, 1));         // = 0 0 1 1
  put(step(1.5, v));           // = 0 0 1 1
  put(lerp(v, 4.5, 0.25));     // = -0.75 0.9375 2.25 3
  put(smoothstep(-0.5, 3.5, v));  // = 0 0.011230469 0.5 0.84375
  put(mad(v, b, 1));           // = 6 1.5 -2 -4
  put(ldexp(v, opaque(3.0f)));  // ~ -20 -2 12 20
  put(rcp(b));                 // = -0.5
  put(v < 1.5);                // = 1 1 0 0
  put(!(v >= 1.5));            // = 1 1 0 0

  float whole;
  put(modf(-a, whole));  // = -0.5
  put(whole);            // = -7
}
