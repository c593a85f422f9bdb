#include "prelude.hlsli"

struct Pair { uint x, y; };
static Pair kept = {5, 6};

void set_first(out Pair pair) { pair.x = 1; }

bool find(bool hits, out uint first, out uint second) {
  if (!hits) return false;
  first = second = 1;
  return true;
}

void test() {
  set_first(kept);
  put(uint2(kept.x, kept.y));  // = 1 6
  Pair local = {7, 8};
  find(thread == 1, local.x, local.y);
  put(uint2(local.x, local.y));  // = 7 8 | 1 1 | 7 8 | 7 8
  uint2 lanes = opaque(uint2(3, 4));
  find(opaque(0) != 0, lanes.y, lanes.x);
  put(lanes);  // = 3 4
}
