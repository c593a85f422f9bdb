// RUN: -T cs_6_6
// PASSES: prepare,optimize
// SHOW: ^(entry|  )
#include "../builtins/check.hlsli"

int classify(int x) {
  switch (x) {
    case 0: {
      x += 10;
      case 1: x += 100;
    } break;
    default: return -1;
  }
  return x;
}

int countdown(int from) {
  int sum = 0;
  [unroll] while (int next = from--) sum += next;
  return sum;
}

[numthreads(1, 1, 1)]
void main() {
  CHECK(int3(classify(0), classify(1), classify(2)), int3(110, 101, -1));
  CHECK(countdown(3), 6);
  int x = 1;
  if (int zero = x - 1) x = 5;
  else [branch] if (int one = zero + 1) x = one + 6;
  CHECK(x, 7);
  ++(++x);
  (x += 1) *= 2;
  CHECK(x, 20);
  float4 v = 0;
  (float2)v = 1;
  v.wz = float2(4, 3);
  CHECK(v, float4(1, 1, 3, 4));
}

// ---- Expected output; `make refresh` rewrites what follows. ----
// entry @main.2() stage=compute {
//   return
