// Where DXC passes over `[unroll]`, a loop without a known bound stays, and one with a bound is still unrolled.
// RUN: -T cs_6_0 -WX "-DLOOP=for (; i < limit(); ++i) put(i);"
// SHOW: phi
// RUN: -T cs_6_0 -WX "-DLOOP=for (; i < count && i != stop; ++i) put(i);"
// SHOW: phi
// RUN: -T cs_6_0 -WX "-DLOOP=for (; i < output[0]; ++i) put(i);"
// SHOW: phi
// RUN: -T cs_6_0 -WX "-DLOOP=for (;; ++i) { put(i); if (i == count) break; }"
// SHOW: phi
// RUN: -T cs_6_0 -WX -Od "-DLOOP=while (i < count) { if (++i == stop) put(i); }"
// SHOW: phi
// RUN: -T cs_6_0 -WX "-DLOOP=while (i < 2) { if (++i == stop) continue; put(i); }"
// SHOW: phi|call.*bufferStore
// RUN: -T cs_6_0 -fno-caret-diagnostics "-DLOOP=while (i < count + (2 * 3 + 4) / 5) put(i++);"
// RUN: -T cs_6_0 -fno-caret-diagnostics "-DLOOP=for (; i < count; ++i) { if (i == stop) continue; put(i); }"
RWStructuredBuffer<int> output;
int count, stop;

int limit() { return 2 * count; }
void put(int i) { output[i] = 7; }

[numthreads(1, 1, 1)]
void main() {
  int i = 0;
  [unroll] LOOP
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T cs_6_0 -WX "-DLOOP=for (; i < limit(); ++i) put(i);"
//   %4 = phi i32 [ 0, %0 ], [ %10, %9 ]
//
// ==== -T cs_6_0 -WX "-DLOOP=for (; i < count && i != stop; ++i) put(i);"
//   %4 = phi i32 [ 0, %0 ], [ %12, %11 ]
//
// ==== -T cs_6_0 -WX "-DLOOP=for (; i < output[0]; ++i) put(i);"
//   %3 = phi i32 [ 0, %0 ], [ %8, %7 ]
//
// ==== -T cs_6_0 -WX "-DLOOP=for (;; ++i) { put(i); if (i == count) break; }"
//   %4 = phi i32 [ 0, %0 ], [ %9, %8 ]
//
// ==== -T cs_6_0 -WX -Od "-DLOOP=while (i < count) { if (++i == stop) put(i); }"
//   %4 = phi i32 [ 0, %0 ], [ %10, %13 ]
//
// ==== -T cs_6_0 -WX "-DLOOP=while (i < 2) { if (++i == stop) continue; put(i); }"
//   call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %2, i32 1, i32 0, i32 7, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
//   call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %2, i32 2, i32 0, i32 7, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
//
// ==== -T cs_6_0 -fno-caret-diagnostics "-DLOOP=while (i < count + (2 * 3 + 4) / 5) put(i++);"
// unroll_optional.hlsl:25:12: error: could not unroll loop: its bound is not known at compile time; use [unroll(n)] to give an explicit count
// <command line>:68:55: note: in macro 'LOOP'
// unroll_optional.hlsl:25:12: note: the loop is here
//
// ==== -T cs_6_0 -fno-caret-diagnostics "-DLOOP=for (; i < count; ++i) { if (i == stop) continue; put(i); }"
// unroll_optional.hlsl:25:12: error: could not unroll loop: its bound is not known at compile time; use [unroll(n)] to give an explicit count
// <command line>:68:48: note: in macro 'LOOP'
// unroll_optional.hlsl:25:12: note: the loop is here
