// `[unroll(n)]` cuts none of these loops short.
#include "prelude.hlsli"

bool below(uint a, uint b) { return a < b; }

void test() {
  const uint five = Counting[5];
  uint runs = 0;
  [unroll(2)] for (uint i = 0; i < five && runs < 100; ++i) ++runs;
  put(runs);  // = 5
  [unroll(2)] for (uint j = 0; j < 7 || runs == 0; ++j) ++runs;
  put(runs);  // = 12
  [unroll(2)] for (uint m = 0; below(m, five); ++m) ++runs;
  put(runs);  // = 17
  [unroll(2)] while (runs < 30) {
    if (++runs == five) continue;
  }
  put(runs);  // = 30
  [unroll(2)] while (runs < 40) {
    runs += five;
    if (runs == five) runs += 2;
  }
  put(runs);  // = 40
  // Nor need these be unrolled.
  [unroll] for (uint n = 0; n < five && runs < 100; ++n) ++runs;
  [unroll] while (runs < 10 * five) {
    if (++runs == five) continue;
  }
  put(runs);  // = 50
  // This stands last, since lavapipe 22.3 runs any loop after it only once.
  [unroll(2)] for (uint k = 0; Counting[k] < 4; ++k) ++runs;
  put(runs);  // = 54
}
