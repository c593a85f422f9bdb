#include "prelude.hlsli"

void halve(inout float2 pair) { pair /= 2; }

void test() {
  float4 v = opaque(float4(1, 2, 3, 4));
  put(v.wzyx);         // = 4 3 2 1
  put(v.bgr.zzx);      // = 1 1 3
  put(v.y.xxx);        // = 2 2 2
  put(float4(v.zw, 9, v.x));  // = 3 4 9 1
  v.zx = v.xz;
  put(v);  // = 3 2 1 4
  v.yw.yx += float2(10, 20);
  put(v);  // = 3 22 1 14
  halve(v.wy);
  put(v);  // = 3 11 1 7

  put(v[thread]);  // = 3 | 11 | 1 | 7
  v[thread] = 0;
  put(v);  // = 0 11 1 7 | 3 0 1 7 | 3 11 0 7 | 3 11 1 0
  int3 w = opaque(int3(5, 6, 7));
  w.zyx[thread % 3]++;
  put(w);  // = 5 6 8 | 5 7 7 | 6 6 7 | 5 6 8

  int4 n = opaque(int4(1, 5, 2, 8));
  put(select(n > 2, n, -n));            // = -1 5 -2 8
  put(select(bool4(1, 0, 0, 1), n, 0));  // = 1 0 0 8
  put(and(n > 1, n < 8));               // = 0 1 1 0
  put(or(n < 2, n > 5));                // = 1 0 0 1
  vector<int, 1> one = n.y;
  put(one.x * one[0]);  // = 25
}
