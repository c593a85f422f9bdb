#include "prelude.hlsli"

void test() {
  const int one = opaque(1);
  int x = 5 * one;
  if (one == 0) {
    x = 6;
    put(x);
  } else {
    put(x);  // x = 5
    x = 7;
  }
  put(x);  // x = 7

  // These become selects.
  if (one == 1) x = 8;
  int skipped = 1;
  if (one == 0) skipped = 2;
  put(x);  // x = 8; skipped = 1

  int total = 0;
  int last = -1;
  for (int i = 0; i < 3 * one; ++i) {
    put(total);  // i = 0 | 1 | 2; total = 0 | 0 | 10; last = -1 | 0 | 1
    last = i;
    const int step = 10 * i;
    if (i == 0) continue;
    total += step;
    put(total);  // step = 10 | 20; total = 10 | 30
  }
  put(total);  // total = 30; last = 2; i = gone; step = gone

  {
    const int x = 100 + one;
    put(x);  // x = 101
  }
  put(x);  // x = 8

  switch (one) {
    case 0: x = 0;
    case 1:
      int inside;
      inside = x + 1;
      x += 10;
    case 2:
      put(x);  // x = 18
      x += 100;
      break;
    default: x = -1;
  }
  put(x);  // x = 118; inside = gone

  // Nothing needs this loop.
  int idle = 1;
  while (idle < 50 * one) idle *= 3;
  const bool both = one == 1 && ++x > 0;
  put(x);  // idle = 81; both = 1; x = 119
}
