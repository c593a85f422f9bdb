// Arrays of vectors and matrices that become values only once a loop is unrolled, after DXIL's scalarisation.
#include "prelude.hlsli"

void test() {
  uint3 vectors[2] = {opaque(uint3(1, 2, 3)), uint3(4, 5, 6)};
  int2x2 matrices[2] = {1, 2, 3, 4, 5, 6, 7, 8};
  [unroll] for (uint i = 0; i < 2; ++i) {
    if (thread > i) vectors[i].y = vectors[1 - i].z;
    vectors[i][thread % 3] += 10;
    matrices[i][thread % 2] *= -1;
  }
  put(vectors[0]);                  // = 11 2 3 | 1 16 3 | 1 6 13 | 11 6 3
  put(vectors[1][(thread + 2) % 3]);  // = 6 | 4 | 13 | 6
  put(matrices[1][0]);              // = -5 -6 | 5 6 | -5 -6 | 5 6
}
