// RUN: -T cs_6_0 -E chosen_bound
// SHOW: call .*bufferStore
// RUN: -T cs_6_0 -E past_the_end
// SHOW: call .*createHandle\(i32 57, i8 1
RWBuffer<uint> levels[3];
uint mode;

[numthreads(1, 1, 1)]
void chosen_bound() {
  uint count = 1;
  if (mode != 0) {
    levels[0][9] = 9;
    count = 2;
  }
  [unroll] for (uint i = 0; i < count + 1; ++i) levels[0][i] = i;
}

[numthreads(1, 1, 1)]
void past_the_end() {
  [unroll] for (uint i = 1; i < 3; ++i) {
    if (i < mode) levels[i + 1][0] = i;
  }
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T cs_6_0 -E chosen_bound
//   call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %5, i32 9, i32 undef, i32 9, i32 9, i32 9, i32 9, i8 15)  ; BufferStore
//   call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %5, i32 0, i32 undef, i32 0, i32 0, i32 0, i32 0, i8 15)  ; BufferStore
//   call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %5, i32 1, i32 undef, i32 1, i32 1, i32 1, i32 1, i8 15)  ; BufferStore
//   call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %5, i32 2, i32 undef, i32 2, i32 2, i32 2, i32 2, i8 15)  ; BufferStore
//
// ==== -T cs_6_0 -E past_the_end
//   %6 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 2, i1 false)  ; CreateHandle
//   %10 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)  ; CreateHandle
