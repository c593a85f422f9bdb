// ARGS: -enable-16bit-types
#include "prelude.hlsli"

void test() {
  uint16_t u = opaque((uint16_t)65530);
  int16_t s = opaque((int16_t)-300);
  put(u + (uint16_t)10);   // = 4
  put(u / (uint16_t)100);  // = 655
  put(s * s);              // = 24464
  put(s >> (int16_t)2);    // = -75
  put(int2(u, s));         // = 65530 -300
  put((uint)(uint16_t)s);  // = 65236
  put((int)(int16_t)opaque(0x18000));  // = -32768

  half h = opaque((half)2048);
  precise half rounded = h + (half)1;
  put(rounded);            // = 2048
  put(h * (half)0.25);     // = 512
  put((half)opaque(0.333251953125f));  // = 0.33325195
  put(asuint16(h));        // = 26624
  put(asfloat16(opaque((uint16_t)0xC100)));  // = -2.5
  put(dot(opaque(half2(1.5, 2)), half2(2, 4)));  // = 11
  put(dot2add(opaque(half2(1.5, 2)), half2(2, 4), 0.25f));  // = 11.25
}
