// RUN: -T ps_6_0 -fno-caret-diagnostics
// RUN: -T ps_6_0 -fno-caret-diagnostics -HV 2016
// SHOW: phi float
// RUN: -T ps_6_0 -spirv
// SHOW: OpLoopMerge
int count;

float sum(float x) {
  [unroll] for (int i = 0; i < count; ++i) x = sin(x);
  return x;
}

float main(float x : X) : SV_Target { return sum(x); }

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_0 -fno-caret-diagnostics
// unroll_errors.hlsl:9:48: error: could not unroll loop: its bound is not known at compile time; use [unroll(n)] to give an explicit count
// unroll_errors.hlsl:9:30: note: the loop is here
// unroll_errors.hlsl:13:46: note: in 'sum', called from here
//
// ==== -T ps_6_0 -fno-caret-diagnostics -HV 2016
// unroll_errors.hlsl:9:48: warning: could not unroll loop: its bound is not known at compile time; use [unroll(n)] to give an explicit count [-Whlsl-loop-unroll]
// unroll_errors.hlsl:9:30: note: the loop is here
// unroll_errors.hlsl:13:46: note: in 'sum', called from here
//   %5 = phi float [ %2, %0 ], [ %10, %9 ]
//
// ==== -T ps_6_0 -spirv
//                OpLoopMerge %1 %2 Unroll
