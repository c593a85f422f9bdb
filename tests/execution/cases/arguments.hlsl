#include "prelude.hlsli"

static int shared_total = 100;

void add_both(inout int a, inout int b) {
  a += 1;
  b += 10;
}

// The copy is written back only at the end, so the static still has its old value.
int read_while_passed(inout int copy) {
  copy = 0;
  return shared_total;
}

void halve(inout float x) { x /= 2; }

void give(out int2 pair) { pair = int2(5, 6); }

void part_then_whole(inout int part, out int2 whole) {
  whole = 2;
  part = 1;
}

void whole_then_part(out int2 whole, inout int part) {
  part = 1;
  whole = 2;
}

int sum_and_clear(int values[3]) {
  int sum = values[0] + values[1] + values[2];
  values[0] = 0;
  return sum;
}

int declared_under_a_label(int which) {
  switch (which) {
    case 0:
      int late;
      late = 1;
      return late;
    default:
      late = 2;
      return late;
  }
}

void test() {
  int x = opaque(0);
  add_both(x, x);
  put(x);  // = 10

  put(read_while_passed(shared_total));  // = 100
  put(shared_total);                     // = 0

  int odd = opaque(7);
  halve(odd);
  put(odd);  // = 3

  float4 v = 0;
  give(v.wx);
  put(v);  // = 6 0 0 5

  // Outputs that overlap are written back from left to right.
  int2 pair = opaque(0);
  part_then_whole(pair.x, pair);
  put(pair);  // = 2 2
  whole_then_part(pair, pair.x);
  put(pair);  // = 1 2

  int values[3] = {1, 2, opaque(3)};
  put(sum_and_clear(values) + values[0]);  // = 7
  put(declared_under_a_label(thread));     // = 1 | 2 | 2 | 2
}
