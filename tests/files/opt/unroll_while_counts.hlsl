// Whether `[unroll(n)]` limits a `while` loop depends on how its body ends. One that runs in full has a phi.
// RUN: -T cs_6_0 "-DBODY=if (i == stop) break; output[i] = 7;"
// SHOW: phi|call.*bufferStore
// RUN: -T cs_6_0 "-DBODY=int next = i + 1; if (next != stop) output[i] = 7;"
// SHOW: phi|call.*bufferStore
// RUN: -T cs_6_6 "-DBODY=int next = i + 1; if (next != stop) output[i] = 7;"
// SHOW: phi|call.*BufferStore
// RUN: -T cs_6_6 "-DBODY=int next = i + 1; if (next == stop) break; output[i] = 7;"
// SHOW: phi|call.*BufferStore
RWStructuredBuffer<int> output;
int count, stop;

[numthreads(1, 1, 1)]
void main() {
  int i = 0;
  [unroll(2)] while (i < count) {
    ++i;
    BODY
  }
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T cs_6_0 "-DBODY=if (i == stop) break; output[i] = 7;"
//   call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %2, i32 1, i32 0, i32 7, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
//   call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %2, i32 2, i32 0, i32 7, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
//
// ==== -T cs_6_0 "-DBODY=int next = i + 1; if (next != stop) output[i] = 7;"
//   %4 = phi i32 [ 0, %0 ], [ %10, %14 ]
//   call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %2, i32 %10, i32 0, i32 7, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
//
// ==== -T cs_6_6 "-DBODY=int next = i + 1; if (next != stop) output[i] = 7;"
//   call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %4, i32 1, i32 0, i32 7, i32 undef, i32 undef, i32 undef, i8 1, i32 4)  ; RawBufferStore
//   call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %4, i32 2, i32 0, i32 7, i32 undef, i32 undef, i32 undef, i8 1, i32 4)  ; RawBufferStore
//
// ==== -T cs_6_6 "-DBODY=int next = i + 1; if (next == stop) break; output[i] = 7;"
//   %6 = phi i32 [ 0, %0 ], [ %12, %15 ]
//   call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %4, i32 %12, i32 0, i32 7, i32 undef, i32 undef, i32 undef, i8 1, i32 4)  ; RawBufferStore
