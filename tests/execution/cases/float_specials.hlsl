#include "prelude.hlsli"

void test() {
  // One, infinity and NaN.
  float3 v = asfloat(opaque(uint3(0x3F800000, 0x7F800000, 0x7FC00000)));
  put(isnan(v));     // = 0 0 1
  put(isinf(v));     // = 0 1 0
  put(isfinite(v));  // = 1 0 0

  // `precise` keeps the rounding that reassociation would lose.
  float large = opaque(16777216.0f);
  precise float absorbed = (large + 1.0f) - large;
  put(absorbed);  // = 0
  precise float stepwise = (large + 1.0f) + 1.0f;
  put(stepwise);  // = 16777216
}
