// RUN: -T cs_6_6
// PASSES: prepare,optimize
#include "check.hlsli"

[numthreads(1, 1, 1)]
void main() {
  CHECK(asuint(1.0), 0x3F800000u);
  CHECK(asfloat(uint1x2(0x40000000, 0)), float1x2(2, 0));
  CHECK(asint(0xFFFFFFFF), -1);
  CHECK(countbits(0x100000001), 2);
  CHECK(firstbithigh(uint2(1, 0x80000000)), uint2(0, 31));
  CHECK(asdouble(0, 0x40080000), 3.0);
  uint2 low, high;
  asuint(double2(1, -2), low, high);
  CHECK(uint4(low, high), uint4(0, 0, 0x3FF00000, 0xC0000000));
  CHECK(AddUint64(uint4(0xFFFFFFFF, 1, 2, 3), uint4(2, 1, 2, 3)), uint4(1, 3, 4, 6));
  CHECK(D3DCOLORtoUBYTE4(float4(1, 0.5, 0, 1)), int4(0, 127, 255, 255));
  CHECK(msad4(0x00000005, uint2(0x04030201, 0x08070605), uint4(10, 20, 30, 40)), uint4(14, 23, 32, 41));
}

// ---- Expected output; `make refresh` rewrites what follows. ----
// resource &failed_lines: RWByteAddressBuffer
// global resource @failed_lines: RWByteAddressBuffer &failed_lines
//
// entry @main.2() stage=compute {
//   return
// }
