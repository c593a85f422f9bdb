#include "prelude.hlsli"

void test() {
  int a = opaque(17), b = opaque(-5);
  uint big = opaque(0xFFFFFFF0u);
  put(int4(a + b, a - b, a * b, -b));     // = 12 22 -85 5
  put(int4(a / b, a % b, b / 2, b % 2));  // = -3 2 -2 -1
  put(int2(-a / 4, -a % 4));              // = -4 -1
  put(uint3(big / 16, big % 7, big + 32));  // = 268435455 2 16
  put(big * big);                         // = 256
  put(int4(a & b, a | b, a ^ b, ~a));     // = 17 -5 -22 -18
  put(int2(b >> 1, b << 3));              // = -3 -40
  put(big >> 28);                         // = 15
  put(a << opaque(33));                   // = 34
  put(bool4(b < a, big < a, b < 0u, a != 17));  // = 1 0 0 0
  put(int4(abs(b), sign(b), min(a, b), max(a, b)));  // = 5 -1 -5 17
  put(uint2(min(big, 3u), max(big, 3u)));  // = 3 4294967280
  put(clamp(int3(b, 0, a), -2, 9));       // = -2 0 9
  put(mad(a, b, 100));                    // = 15
  put(dot(int3(a, b, 2), int3(2, 3, b)));  // = 9

  int i = a;
  put(i++);  // = 17
  put(++i);  // = 19
  i -= 4;
  i *= 3;
  i /= 2;
  i %= 13;
  i <<= 2;
  i |= 1;
  i ^= 6;
  put(i--);  // = 35
  put((i = 3, i + a));  // = 20
}
