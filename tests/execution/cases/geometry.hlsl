#include "prelude.hlsli"

void test() {
  float3 a = opaque(float3(2, 3, 6)), b = opaque(float3(1, -1, 4));
  put(dot(a, b));                   // = 23
  put(dot(a, float3(0, 1, 0)));     // = 3
  put(dot(float4(a, 0), b.xyzx));   // = 23
  put(cross(a, b));                 // = 18 -2 -5
  put(float2(length(a), length(b.y)));  // ~ 7 1
  put(distance(a, b + float3(1, 1, -2)));  // ~ 5
  put(normalize(a));                // ~ 0.285714 0.428571 0.857143
  put(reflect(a, float3(0, 1, 0)));  // = 2 -3 6
  put(refract(opaque(float2(0.6, -0.8)), float2(0, 1), 0.5));  // ~ 0.3 -0.953939
  put(refract(opaque(float2(0.6, -0.8)), float2(0, 1), 2));    // = 0 0
  put(faceforward(a, b, a));        // = -2 -3 -6
  put(dst(a.xyzx, b.xyzz));         // = 1 -3 6 4
  put(bool4(any(a > 5), all(a > 5), any(b == 0), all(b)));  // = 1 0 0 1
}
