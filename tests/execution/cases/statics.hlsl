#include "prelude.hlsli"

static int order;

int stamp() { return ++order; }

// Initialisers run in the order of the source, though nothing names the second.
static int first = stamp();
static int unnamed = stamp();
static int third = stamp();
static const int kDoubled = third * 2;
static float3 zeroed;

int count_from(int start) {
  static int counter = start;
  return counter++;
}

void test() {
  put(int3(kDoubled, third, first));  // = 6 3 1
  put(zeroed);                        // = 0 0 0

  int sum = 0;
  for (int i = 0; i < opaque(3); ++i) sum += count_from(10 * (i + 1) + thread);
  put(sum);  // = 33 | 36 | 39 | 42
}
