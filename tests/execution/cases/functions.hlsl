#include "prelude.hlsli"

static int shared_value;

void swap(inout int a, inout int b) {
  int old = a;
  a = b;
  b = old;
}

// The parameter is a copy, so the write to the global is not seen through it, and is overwritten.
int copied_in_and_out(inout int x) {
  shared_value = 100;
  x += 1;
  return shared_value;
}

void divide(float a, out int whole, out float rest, float by = 2) {
  whole = a / by;
  rest = a - whole * by;
}

int consume(int numbers[3]) {
  numbers[0] += numbers[1] + numbers[2];
  return numbers[0];
}

void fill(out int numbers[3], int first) {
  for (int i = 0; i < 3; ++i) numbers[i] = first + i;
}

int next_ticket() {
  static int ticket = 40;
  return ticket++;
}

int which(int) { return 1; }
int which(uint) { return 2; }
int which(float) { return 3; }
int which(float2) { return 4; }

void test() {
  int a = opaque(1), b = opaque(2);
  swap(a, b);
  put(int2(a, b));  // = 2 1

  shared_value = opaque(5);
  put(copied_in_and_out(shared_value));  // = 100
  put(shared_value);                     // = 6

  float whole, rest;
  divide(opaque(7.5f), whole, rest);
  put(float2(whole, rest));  // = 3 1.5

  int numbers[3];
  fill(numbers, a);
  put(consume(numbers));  // = 9
  put(numbers[0]);        // = 2

  // The place is worked out once.
  int at = 0;
  swap(numbers[at++], b);
  put(int3(numbers[0], b, at));  // = 1 2 1

  next_ticket();
  put(next_ticket());  // = 41
  put(int4(which(a), which(thread), which(rest), which(rest.xx)));  // = 1 2 3 4
}
