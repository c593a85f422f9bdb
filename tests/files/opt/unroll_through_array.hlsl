// RUN: -T ps_6_0 -Od
// PASSES: prepare,optimize
// The second bound is known only once the first loop is unrolled and its array promoted.
float main(float x : X) : SV_Target {
  int bounds[2];
  [unroll] for (int i = 0; i < 2; ++i) bounds[i] = i + 2;
  [unroll] for (int j = 0; j < bounds[1]; ++j) x = sin(x);
  return x;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
// global output @main: float
// global input @x: float element=1
//
// entry @main.2() stage=pixel {
//   %0: float = load @x
//   %1: float = sin %0
//   %2: float = sin %1
//   %3: float = sin %2
//   store @main, %3
//   return
// }
