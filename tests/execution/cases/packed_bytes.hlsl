#include "prelude.hlsli"

void test() {
  int4 numbers = opaque(int4(1, -2, 300, -300));
  put((uint)pack_s8(numbers));        // = 3559718401
  put((uint)pack_clamp_s8(numbers));  // = 2155871745
  put((uint)pack_clamp_u8(numbers));  // = 16711681
  put(unpack_s8s32((int8_t4_packed)opaque(0x80FF7F01u)));   // = 1 127 -1 -128
  put(unpack_u8u32((uint8_t4_packed)opaque(0x80FF7F01u)));  // = 1 127 255 128
  put(dot4add_u8packed(opaque(0x01FF0302u), opaque(0x02020202u), 10u));  // = 532
  put(dot4add_i8packed(opaque(0x01FF0302u), opaque(0x02020202u), 10));   // = 20
}
