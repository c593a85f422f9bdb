#include "prelude.hlsli"

void test() {
  float2x3 m = opaque(float2x3(1, 2, 3, 4, 5, 6));
  put(m[1]);                  // = 4 5 6
  put(m._m02_m10);            // = 3 4
  put(m._23);                 // = 6
  put(transpose(m));          // = 1 4 2 5 3 6
  put(m * m - 1);             // = 0 3 8 15 24 35
  put(mul(m, float3(1, 0, -1)));  // = -2 -2
  put(mul(float2(2, 1), m));  // = 6 9 12
  put(mul(m, transpose(m)));  // = 14 32 32 77
  put(mul(transpose(m), m[0].xy));  // = 9 12 15
  put(mul(m[0], transpose(m)));     // = 14 32
  put(mul(2, m));             // = 2 4 6 8 10 12
  put((float2x2)m);           // = 1 2 4 5
  put(m > 2);                 // = 0 0 1 1 1 1
  put(m[thread / 2][thread % 3]);  // = 1 | 2 | 6 | 4
  m[thread % 2] = 0;
  m._m00_m12 += 7;
  put(m);  // = 7 0 0 4 5 13 | 8 2 3 0 0 7 | 7 0 0 4 5 13 | 8 2 3 0 0 7

  put(determinant(opaque(float2x2(3, 8, 4, 6))));  // = -14
  put(determinant(opaque(float3x3(6, 1, 1, 4, -2, 5, 2, 8, 7))));  // = -306
  put(determinant(opaque(float4x4(1, 0, 2, -1, 3, 0, 0, 5, 2, 1, 4, -3, 1, 0, 5, 0))));  // = 30

  int2x2 n = opaque(int2x2(1, 2, 3, 4));
  put(mul(n, n));  // = 7 10 15 22
  put(mul(opaque(float3x1(1, 2, 3)), float1x2(1, 10)));  // = 1 10 2 20 3 30
  row_major float2x2 rows = n;
  column_major float2x2 columns = rows;
  put(columns[0]);  // = 1 2
  put(thread < 2 ? n : -n);  // = 1 2 3 4 | 1 2 3 4 | -1 -2 -3 -4 | -1 -2 -3 -4
}
