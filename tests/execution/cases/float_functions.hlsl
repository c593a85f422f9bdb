#include "prelude.hlsli"

void test() {
  float x = opaque(0.5f);
  put(float3(sin(x), cos(x), tan(x)));     // ~ 0.479426 0.877583 0.546302
  put(float2(asin(x), acos(x)) / 8);       // ~ 0.065450 0.130900
  put(atan(x));                            // ~ 0.463648
  put(float3(sinh(x), cosh(x), tanh(x)));  // ~ 0.521095 1.127626 0.462117
  put(float2(exp(x), exp2(x)));            // ~ 1.648721 1.414214
  put(float3(log(x), log2(x), log10(x)));  // ~ -0.693147 -1 -0.301030
  put(float3(sqrt(x), rsqrt(x), 1 / sqrt(x)));  // ~ 0.707107 1.414214 1.414214
  put(pow(x, float3(2, 3, -1.5)));         // ~ 0.25 0.125 2.828427
  put(float2(degrees(x), radians(x)));     // ~ 28.64789 0.008727
  put(atan2(opaque(float4(1, 1, -1, -1)), opaque(float4(2, -2, -2, 2))));  // ~ 0.463648 2.677945 -2.677945 -0.463648
  put(atan2(opaque(float2(3, -3)), opaque(0.0f)));  // ~ 1.570796 -1.570796
  put(lit(x, x, 3));                       // ~ 1 0.5 0.125 1

  float s, c;
  sincos(x, s, c);
  put(float2(s, c));  // ~ 0.479426 0.877583
}
