// Wherever `precise` is written, the rounding error of a sum must survive.
#include "prelude.hlsli"

struct Split {
  float sum;
  precise float error;
};

struct Outer {
  Split parts[2];
};

float large() { return asfloat(opaque(0x4B800000)); }  // 2^24, to which a float cannot add one.
float one() { return asfloat(opaque(0x3F800000)); }

void to_out(float a, float b, out precise float error) { error = b - ((a + b) - a); }
void plain(float a, float b, out float error) { error = b - ((a + b) - a); }
void passed_on(float a, float b, out precise float error) { plain(a, b, error); }
void to_array(float a, float b, out precise float errors[2]) { errors[0] = errors[1] = b - ((a + b) - a); }
float from_array(precise float errors[1]) { return errors[0]; }
float overwritten(float a, float b, inout precise float scratch) {
  scratch = b - ((a + b) - a);
  const float error = scratch;
  scratch = 0;
  return error;
}

float in_field(float a, float b) {
  Split split;
  split.sum = a + b;
  split.error = b - (split.sum - a);
  return split.error;
}

float in_nested_field(float a, float b) {
  Outer outer = {0, 0, a + b, b - ((a + b) - a)};
  return outer.parts[1].error;
}

float as_condition(float a, float b) {
  precise float is_lost = 0;
  if ((a + b) - a != b) is_lost = 1;
  return is_lost;
}

// Each call has other operands, so that none shares the precise instructions of another.
void test() {
  float error;
  to_out(large(), one(), error);
  put(error);  // = 1
  passed_on(large() * 4, one() * 2, error);
  put(error);  // = 2
  float errors[2];
  to_array(large() * 8, one() * 3, errors);
  put(errors[1]);  // = 3
  const float a = large() * 16, b = one() * 4;
  float given[1] = {b - ((a + b) - a)};
  put(from_array(given));                             // = 4
  put(overwritten(large() * 32, one() * 5, error));  // = 5
  put(in_field(large() * 64, one() * 6));            // = 6
  put(in_nested_field(large() * 128, one() * 7));    // = 7
  put(as_condition(large() * 256, one() * 8));       // = 1
}
