// A local that nothing writes gets no storage, so every way of writing one must be noticed.
#include "prelude.hlsli"

void set(out uint value) { value = 7; }
void twice(inout uint2 value) { value *= 2; }

uint counted_down(uint count) {
  while (count > 2) --count;
  return count;
}

void test() {
  uint2 kept = opaque(uint2(1, 2));
  uint by_out = kept.x, by_step = kept.x;
  uint2 by_inout = kept, by_swizzle = kept, by_index = kept, by_cast = kept;
  uint2x2 by_element = {kept, kept};
  uint sine, cosine = kept.y;
  set(by_out);
  by_step++;
  twice(by_inout.yx);
  by_swizzle.y = 5;
  by_index[opaque(0)] += 5;
  (uint) by_cast = 9;
  by_element._21 = 8;
  sincos(opaque(0.0f), sine, cosine);
  put(kept[thread % 2]);                // = 1 | 2 | 1 | 2
  put(uint3(by_out, by_step, cosine));  // = 7 2 1
  put(uint4(by_inout, by_swizzle));     // = 2 4 1 5
  put(uint4(by_index, by_cast));        // = 6 2 9 2
  put(by_element);                      // = 1 2 8 2
  put(counted_down(opaque(5)));         // = 2
}
