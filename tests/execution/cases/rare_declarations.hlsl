#include "prelude.hlsli"

uint duffs_device(uint count) {
  uint rounds = (count + 2) / 3, digits = 0;
  switch (count % 3) {
    case 0:
      do {
        digits = digits * 10 + 3;
        case 2: digits = digits * 10 + 2;
        case 1: digits = digits * 10 + 1;
      } while (--rounds > 0);
  }
  return digits;
}

uint into_branches(uint selector) {
  uint trail = 0;
  switch (selector) {
    case 0:
      trail += 1;
      if (trail == 0) {
        uint step;
        case 1:
          step = 10;
          trail += step;
      } else {
        trail += 100;
        default: trail += 1000;
          if (selector == 2) break;
      }
      trail += 10000;
  }
  return trail;
}

template <typename T, int Extra>
struct Packet {
  struct Header;
  typedef vector<T, 2> Pair;
  T first;
  T extra[Extra];
  T last;
};

template <typename U, int N>
struct Packet<U, N>::Header {
  Pair range;
  U length() { return range.y - range.x + N; }
};

void test() {
  put(duffs_device(opaque(4u) + thread));   // = 1321 | 21321 | 321321 | 1321321
  put(into_branches(opaque(0u) + thread));  // = 11101 | 10010 | 1000 | 11000

  Packet<int, 0> bare = {opaque(1), 2};
  for (uint i = 0; i < Counting[0]; ++i) bare.first += bare.extra[i];
  const Packet<int, 0> copy = bare;
  put(int3(copy.first, copy.last, sizeof(copy)));  // = 1 2 8

  Packet<int, 5>::Header header = {3, opaque(7)};
  put(header.length());  // = 9
}
