// Loops that run at most once are unrolled, and their neighbours in shape are not cut short.
#include "prelude.hlsli"

void test() {
  const int five = opaque(5);
  int runs = 0;
  [loop] for (int a = 0; a < five && a < 0; ++a) ++runs;
  put(runs);  // = 0
  [loop] for (int b = 0; b < five && b < 1; ++b) ++runs;
  put(runs);  // = 1
  [loop] for (int c = 0; c < five || c < 0; ++c) ++runs;
  put(runs);  // = 6
  [loop] for (int d = 0; d < five; ++d) {
    runs += 10;
    if (d == 0) break;
  }
  put(runs);  // = 16
  int f = 0;
  [loop] for (; f < five; ++f) {
    if (f == thread) continue;
    break;
  }
  put(f);  // = 1 | 0 | 0 | 0
}
