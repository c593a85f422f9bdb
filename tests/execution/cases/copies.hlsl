#include "prelude.hlsli"

struct Counter {
  int value;
  int next() { return ++value; }
};

int bump(inout Counter counter) {
  counter.value = 5;
  return 9;
}

int overwrite_first(int values[]) {
  values[0] = 7;
  return values[0] + values[1];
}

void test() {
  // A list reads each operand before it evaluates the next.
  Counter counter = {opaque(1)};
  int pair[2] = {counter, bump(counter)};
  put(int3(pair[0], pair[1], counter.value));  // = 1 9 5

  // An array of any length is passed by value too.
  put(overwrite_first(pair));  // = 16
  put(pair[0]);                // = 1

  // A method of a value works on a copy.
  put(((Counter)1).next());  // = 2
  put(((Counter)1).value);   // = 1
}
