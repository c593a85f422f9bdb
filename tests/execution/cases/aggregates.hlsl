#include "prelude.hlsli"

struct Inner {
  int2 pair;
  float weights[2];
};

struct Outer {
  bool flag;
  Inner inner[2];
};

struct Flags {
  uint low : 3;
  int middle : 5;
  uint high : 24;
};

static const int kPrimes[] = {2, 3, 5, 7};
static float2 history[3] = {float2(1, 2), float2(3, 4), float2(5, 6)};

Inner make_inner(int seed) {
  Inner result = {seed, seed + 1, seed * 0.5f, seed * 2};
  return result;
}

void test() {
  Outer outer = (Outer)0;
  outer.inner[thread % 2] = make_inner(opaque(3));
  Outer copy = outer;
  copy.inner[0].weights[thread / 2] += 10;
  put(outer.inner[0].pair);        // = 3 4 | 0 0 | 3 4 | 0 0
  put(copy.inner[0].weights[0]);   // = 11.5 | 10 | 1.5 | 0
  put(outer.inner[0].weights[0]);  // = 1.5 | 0 | 1.5 | 0
  put(make_inner(4).weights[thread % 2]);  // = 2 | 8 | 2 | 8

  Outer listed = {true, make_inner(2), opaque(int4(5, 6, 7, 8))};
  put(float3(listed.flag, listed.inner[0].weights[1], listed.inner[1].weights[0]));  // = 1 4 7
  put((float4)listed.inner[1]);  // = 5 6 7 8

  int grid[2][3] = {1, 2, 3, 4, 5, 6};
  grid[thread % 2][thread % 3] = 0;
  int row[3] = grid[1];
  put(int3(row));  // = 4 5 6 | 4 0 6 | 4 5 6 | 0 5 6

  put(kPrimes[thread] * kPrimes[opaque(1)]);  // = 6 | 9 | 15 | 21
  history[thread % 3].y += thread;
  put(history[0].y + history[1].y);  // = 6 | 7 | 6 | 9

  Flags flags = (Flags)0;
  flags.low = opaque(13u);
  flags.middle = opaque(-3);
  flags.high = 1;
  flags.low += 4;
  put(int3(flags.low, flags.middle, flags.high));  // = 1 -3 1
}
