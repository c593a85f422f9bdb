#include "prelude.hlsli"

void test() {
  uint x = opaque(0x00F00100u), zero = opaque(0u);
  put(countbits(uint2(x, zero)));     // = 5 0
  put(firstbitlow(uint2(x, zero)));   // = 8 4294967295
  put(firstbithigh(uint2(x, zero)));  // = 23 4294967295
  put((int3)firstbithigh(opaque(int3(-256, -1, 5))));  // = 7 -1 2
  put(reversebits(x));                // = 8392448
  put(asuint(opaque(1.5f)));          // = 1069547520
  put(asint(opaque(-2.0f)));          // = -1073741824
  put(asfloat(opaque(0x40490000u)));  // = 3.140625
  put(f32tof16(opaque(float2(1.5, -2))));     // = 15872 49152
  put(f16tof32(opaque(uint2(0x3C00, 0xABCD4200))));  // = 1 3
  put(msad4(opaque(0x01020300u), opaque(uint2(0x04030201, 0x08070605)), uint4(0, 10, 20, 30)));  // = 5 16 29 42

  // Fields that are packed and read back.
  uint low = opaque(0x1234u) & 0xFFFF, high = opaque(0xABCDu);
  uint packed = low | high << 16;
  put(uint2(packed & 0xFFFF, packed >> 16));  // = 4660 43981
  put((x << 12) >> 12);       // = 256
  put((int(x) << 8) >> 8);    // = -1048320
  put((x >> 9) << 9);         // = 15728640
  put((x << 20) << 20);       // = 0
  put((opaque(-8) >> 20) >> 20);  // = -1
}
