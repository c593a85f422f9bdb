// The order is open in the language. Each target has DXC's, so that random numbers and the like come out the same.
// RUN: -T cs_6_0
// SHOW: call .*bufferStore
// RUN: -T cs_6_0 -spirv
// SHOW: OpStore
RWStructuredBuffer<uint> results;

uint next(inout uint state) { return ++state; }
uint join(uint tens, uint ones) { return tens * 10 + ones; }
uint join_changed(uint ones, inout uint tens) { return tens * 10 + ones; }
uint changed_first(inout uint tens, uint ones) { return tens * 10 + ones; }

[numthreads(1, 1, 1)]
void main() {
  uint a = 0, b = 0, c = 0, d = 0, e = 0;
  results[0] = join(next(a), next(a));
  results[1] = mad(next(b), 10, next(b));
  results[2] = join(c, next(c));
  results[3] = join_changed(next(d), d);
  results[4] = changed_first(e, next(e));
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T cs_6_0
//   call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %1, i32 0, i32 0, i32 21, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
//   call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %1, i32 1, i32 0, i32 21, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
//   call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %1, i32 2, i32 0, i32 11, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
//   call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %1, i32 3, i32 0, i32 11, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
//   call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %1, i32 4, i32 0, i32 11, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
//
// ==== -T cs_6_0 -spirv
//                OpStore %1 %uint_12
//                OpStore %2 %uint_12
//                OpStore %3 %uint_1
//                OpStore %4 %uint_11
//                OpStore %5 %uint_11
