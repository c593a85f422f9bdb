#include "prelude.hlsli"

int find_product(int wanted) {
  for (int i = 1; i < 5; ++i) {
    for (int j = i; j < 5; ++j) {
      if (i * j == wanted) return i * 10 + j;
    }
  }
  return -1;
}

void test() {
  for (uint i = 0; i < thread; ++i) put(i);  // = | 0 | 0 1 | 0 1 2
  put(find_product(thread + 4));  // = 14 | -1 | 23 | -1

  int sum = 0;
  for (int j = 0; j < opaque(10); ++j) {
    if (j % 3 == 0) continue;
    if (j > 4 + (int)thread) break;
    sum += j;
  }
  put(sum);  // = 7 | 12 | 12 | 19

  int n = thread, rounds = 0;
  do {
    if (++rounds == 2) continue;
    --n;
  } while (n > 0);
  put(rounds);  // = 1 | 1 | 3 | 4

  // Values that trade places on each iteration.
  int a = opaque(1), b = 2;
  [loop] for (uint k = 0; k < thread; ++k) {
    int old = a;
    a = b;
    b = old;
  }
  put(int2(a, b));  // = 1 2 | 2 1 | 1 2 | 2 1

  int digits = 0;
  [unroll] for (int m = 0; m < 6; ++m) {
    switch (m) {
      case 1: continue;
      case 2: digits *= 2; break;
    }
    if (m == (int)thread + 3) break;
    digits = digits * 10 + m + 1;
  }
  put(digits);  // = 23 | 234 | 2345 | 23456

  uint steps = 0;
  for (uint value = opaque(6u); value != 1; ++steps) value = value % 2 ? 3 * value + 1 : value / 2;
  put(steps);  // = 8
  while (true) {
    if (--steps < 3) break;
  }
  put(steps);  // = 2
}
