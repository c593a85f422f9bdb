// RUN: -T cs_6_2 -enable-16bit-types
// SHOW: = (and|shl|ashr|trunc|zext|sext)
RWBuffer<uint> data;

// No 16-bit value remains, so the shader does not need the feature.
[numthreads(1, 1, 1)]
void main(uint16_t id : SV_DispatchThreadID, int16_t group : SV_GroupID) {
  data[id] = (int)group;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//   %4 = shl i32 %3, 16
//   %5 = ashr i32 %4, 16
//   %6 = and i32 %2, 65535
