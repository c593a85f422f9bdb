#include "prelude.hlsli"

struct Triple {
  int3 v;
};

struct Quad {
  int4 v;
};

static int calls;

int next() { return calls++; }

void test() {
  int4 v = opaque(int4(1, 2, 3, 4));
  v.wzyx = v;
  put(v);  // = 4 3 2 1
  v.zx.y = 9;
  v.yw[thread % 2] = 0;
  put(v);  // = 9 0 2 1 | 9 3 2 0 | 9 0 2 1 | 9 3 2 0

  // The place of a compound assignment is evaluated once.
  int counts[3] = {10, 20, 30};
  counts[next()] += 5;
  counts[next()]++;
  put(int4(counts, calls));  // = 15 21 30 2

  int n = opaque(1);
  (n += 2) *= 5;
  --(--n);
  put(n);  // = 13

  // A cast that only drops components names those that remain.
  int3x3 m = opaque(0);
  (int2x2)m = int2x2(1, 2, 3, 4);
  ((int3x2)m)[2] = int2(5, 6);
  m._m02_m12 = int2(7, 8);
  put(m[0]);  // = 1 2 7
  put(m[1]);  // = 3 4 8
  put(m[2]);  // = 5 6 0
  ((int3x2)m)[thread % 3] = 0;
  put(m[0] + m[1] + m[2]);  // = 8 10 15 | 6 8 15 | 4 6 15 | 8 10 15

  Quad quad = {opaque(int4(1, 1, 1, 1))};
  Triple triple = {7, 8, 9};
  (Triple)quad = triple;
  put(quad.v);  // = 7 8 9 1
}
