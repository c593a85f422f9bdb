// ARGS: -Tcs_6_9
// DXIL ONLY:
#include "prelude.hlsli"

void test() {
  const int one = opaque(1);
  vector<int, 6> v = vector<int, 6>(1, 2, 3, 4, 5, 6) * one;
  const vector<bool, 6> is_large = v > 3;
  put(dot(v, v));  // v = 1 2 3 4 5 6; is_large = 0 0 0 1 1 1
  if (one == 0) {
    v[4] = 0;
  } else {
    put(dot(v, v));  // v = 1 2 3 4 5 6
    v[5] = 60;
  }
  v[one] = 20;
  vector<int, 6> pair[2] = {v, v};
  pair[one] = -v;
  put(dot(v, pair[one - 1]));  // v = 1 20 3 4 5 60; pair = 1 20 3 4 5 60 -1 -20 -3 -4 -5 -60
}
