#include "prelude.hlsli"

void test() {
  put((int3)opaque(float3(2.9, -2.9, 0.5)));  // = 2 -2 0
  put((uint)opaque(3e9f));                    // = 3000000000
  put((float)opaque(-7));                     // = -7
  put((float)opaque(0xFFFFFF00u) / 256);      // = 16777215
  put((float)opaque(16777217));               // = 16777216
  put((bool3)opaque(float3(0, 0.25, -1)));    // = 0 1 1
  put((int)(bool)opaque(256));                // = 1
  put((float2)(opaque(int2(1, 5)) > 2));      // = 0 1
  put((uint)opaque(-1));                      // = 4294967295
  put(opaque(true) + opaque(true));           // = 2
  put(opaque(-1) + opaque(0u));               // = 4294967295
  put(opaque(7) / 2 * 1.0f);                  // = 3
  put((float3)opaque(2));                     // = 2 2 2
  put((int2)opaque(float4(1.5, 2.5, 3.5, 4.5)));  // = 1 2
  put((float2x2)opaque(int4(1, 2, 3, 4)));    // = 1 2 3 4

  int truncated = opaque(5);
  truncated *= 1.5f;
  put(truncated);  // = 7
}
