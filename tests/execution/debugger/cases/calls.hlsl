#include "prelude.hlsli"

int clamped(int value, int most) {
  if (value > most) {
    const int excess = value - most;
    put(excess);  // value = 9; most = 4; excess = 5; test:one = 1
    return most;
  }
  value += 1;
  put(value);  // value = 3; excess = gone
  return value;
}

void split(float whole, out int low, inout float2 rest) {
  put(whole);  // whole = 2.5; rest = 1 1
  low = whole;
  rest.y = whole - low;
  put(rest.y);  // low = 2; rest = 1 0.5
}

namespace shapes {
template <typename T>
T twice(T value) {
  const T doubled = value + value;
  put(doubled);  // value = 3 | 1.5; doubled = 6 | 3
  return doubled;
}
}

#define SWAP(a, b) \
  {                \
    int held = a;  \
    a = b;         \
    b = held;      \
  }

void test() {
  const int one = opaque(1);
  int first = clamped(9 * one, 4);
  int second = clamped(2 * one, 4);
  put(first + second);  // first = 4; second = 3; value = gone
  SWAP(first, second);
  put(first - second);  // first = 3; second = 4; held = gone

  int low;
  float3 rest = one;
  split(2.5 * one, low, rest.xz);
  put(low + rest.z);  // low = 2; rest = 1 1 0.5
  put(shapes::twice(3 * one) + shapes::twice(1.5f * one));
}
