// Members in the last row of a row-major matrix, where Direct3D packs them.
#include "prelude.hlsli"

struct Frame {
  row_major float2x3 axes;
};

[[vk::binding(3)]] cbuffer Packed : register(b3) {
  Frame frame;
  uint after_struct;
  row_major float2x2 turns[2];
  uint2 after_array;
};

void test() {
  put(asuint(frame.axes));                  // = 0 1 2 4 5 6
  put(after_struct);                        // = 7
  put(asuint(turns[thread / 2][thread % 2]));  // = 8 9 | 12 13 | 16 17 | 20 21
  put(asuint(turns[opaque(1)]._12_21));     // = 17 20
  put(after_array);                         // = 22 23
}
