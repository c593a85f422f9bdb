// RUN: -T cs_6_0 -E with_break
// SHOW: call.*bufferStore|phi
// RUN: -T cs_6_0 -E without_condition
// SHOW: call.*bufferStore|phi
RWStructuredBuffer<int> output;
int count, stop;

[numthreads(1, 1, 1)]
void with_break() {
  int i = 0;
  [unroll(2)] do {
    output[i] = 100 + i;
    if (i == stop) break;
  } while (++i < count);
}

[numthreads(1, 1, 1)]
void without_condition() {
  int i = 0;
  [unroll(2)] while (true) {
    output[i] = 100;
    if (++i >= count) break;
  }
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T cs_6_0 -E with_break
//   call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %1, i32 0, i32 0, i32 100, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
//   call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %1, i32 1, i32 0, i32 101, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
//
// ==== -T cs_6_0 -E without_condition
//   %4 = phi i32 [ 0, %0 ], [ %5, %3 ]
//   call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %1, i32 %4, i32 0, i32 100, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
