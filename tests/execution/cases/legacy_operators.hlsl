// ARGS: -HV 2018
// Before HLSL 2021, `&&`, `||` and `?:` take vectors and evaluate every operand, unless a constant chooses.
#include "prelude.hlsli"

static int calls;
int counted(int result) {
  ++calls;
  return result;
}

void test() {
  put(thread > 9 && counted(1));  // = 0
  put(thread < 9 || counted(1));  // = 1
  put(thread < 9 ? counted(5) : counted(6));  // = 5
  put(calls);                                 // = 4
  static const bool kIsEnabled = false;
  put(kIsEnabled ? counted(5) : 6);  // = 6
  put(calls);                        // = 4
  int2 pair = int2(thread, 2);
  int2 chosen = pair > 1 ? pair : -1;
  put(chosen.x);  // = -1 | -1 | 2 | 3
}
