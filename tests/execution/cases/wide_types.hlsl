#include "prelude.hlsli"

void test() {
  int64_t a = opaque((int64_t)-5000000000ll);
  uint64_t b = opaque((uint64_t)0x8000000000000001ull);
  put(a * 3);    // = -15000000000
  put(a / 7);    // = -714285714
  put(a % 7);    // = -2
  put(a >> 33);  // = -1
  put(b >> 62);  // = 2
  put(b + b);    // = 2
  put(b / 3);    // = 3074457345618258603
  put(bool2(a < 0, b > 1));  // = 1 1
  put(abs(a));               // = 5000000000
  put((int)a);               // = -705032704
  put((int64_t)opaque(-1));            // = -1
  put((uint64_t)opaque(0xFFFFFFFFu));  // = 4294967295
  put((uint64_t)(uint)opaque(-1));     // = 4294967295
  put((int64_t)(int)opaque(0xFFFFFFFFu));  // = -1

  double d = opaque(1.0L) + 1e-12L;
  put(d);              // = 1.000000000001
  put((float)d);       // = 1
  // A driver may drop a narrowing that is widened again at once.
  put((double)opaque((float)d));  // = 1
  put((double)a / 4);  // = -1250000000
  put((int)(d * -3));  // = -3
  put(fma(opaque(3.0L), 4.0L, 0.5L));  // = 12.5
  put(asdouble(opaque(0u), opaque(0x40040000u)));  // = 2.5
}
