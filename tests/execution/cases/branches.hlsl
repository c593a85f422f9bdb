#include "prelude.hlsli"

static int calls;
bool counted(bool result) {
  ++calls;
  return result;
}

int classify(int n) {
  if (n < 1) return 10;
  if (n < 3) {
    if (n == 2) return 30;
    n += 5;
  } else {
    return 40;
  }
  return n;
}

int through_cases(int n) {
  int sum = 0;
  switch (n) {
    case 0: sum += 1;
    default: sum += 10;
    case 2:
      sum += 100;
      if (n == 2) break;
      sum += 1000;
      break;
    case 3:
    case 7: return -1;
  }
  return sum;
}

void test() {
  put(classify(thread));       // = 10 | 6 | 30 | 40
  put(classify(opaque(1)));    // = 6
  put(through_cases(thread));  // = 1111 | 1110 | 100 | -1
  put(through_cases(opaque(5)));  // = 1110

  put(counted(thread > 1) && counted(thread > 2));  // = 0 | 0 | 0 | 1
  put(counted(thread > 1) || counted(thread > 0));  // = 0 | 1 | 1 | 1
  put(thread == 0 ? calls : calls++);  // = 3
  put(calls);                          // = 3 | 4 | 4 | 4

  // A condition that is tested again inside its own branch, and behind it.
  bool odd = thread % 2;
  int x = 0;
  [branch] if (odd) {
    x = odd ? 1 : 2;
  } else {
    if (!odd) x = 3;
  }
  [flatten] if (odd) x += 10;
  put(x);  // = 3 | 11 | 3 | 11
  if (odd && thread > 1) return;
  put(odd);  // = 0 | 1 | 0 |
}
