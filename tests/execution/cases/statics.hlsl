#include "prelude.hlsli"

static int order;

int stamp() { return ++order; }

// Initialisers run in the order of the source, though nothing names the second.
static int first = stamp();
static int unnamed = stamp();
static int third = stamp();
static const int kDoubled = third * 2;
static float3 zeroed;

// A member is initialised where it is defined.
struct Late {
  static const int kValue;
};
static const int kBeforeLate = opaque(4);
const int Late::kValue = kBeforeLate + 1;

int chained(int start) {
  static const int first_link = start;
  static const int second_link = first_link * 2;
  static const float root = sqrt(4.0);
  static const float scaled = root * 21;
  return second_link + int(scaled);
}

int count_from(int start) {
  static int counter = start;
  return counter++;
}

void test() {
  put(int3(kDoubled, third, first));  // = 6 3 1
  put(zeroed);                        // = 0 0 0
  put(Late::kValue);  // = 5
  put(chained(opaque(3)));  // = 48

  int sum = 0;
  for (int i = 0; i < opaque(3); ++i) sum += count_from(10 * (i + 1) + thread);
  put(sum);  // = 33 | 36 | 39 | 42
}
