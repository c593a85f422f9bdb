// Where this is linked, `scale` comes from another library.
#include "prelude.hlsli"

struct Range {
  float2 ends;
  uint steps : 4;
  uint kind : 2;
};

float scale(Range range, inout int calls);
void show(float shown);

#if !defined(LIBRARY) || LIBRARY == 1
static int total = 10;

export float scale(Range range, inout int calls) {
  const float width = range.ends.y - range.ends.x;
  total += ++calls;
  show(width + total);
  return width / range.steps;
}
#endif

#if LIBRARY == 0
export void show(float shown) {
  put(shown);  // shown = 17; scale:width = 4; scale:range = 1 5 2 3; scale:calls = 3; scale:total = 13; test:one = 1
}

void test() {
  const int one = opaque(1);
  const Range range = {one, 5, 2, 3};
  int calls = 2 * one;
  const float step = scale(range, calls);
  put(step + calls);  // step = 2; calls = 3; width = gone
}
#endif
