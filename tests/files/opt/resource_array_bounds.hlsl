// RUN: -T cs_6_0 -HV 2016
// SHOW: call .*(createHandle|bufferStore)
// RUN: -T cs_6_0 -HV 2018 -fno-caret-diagnostics
// In HLSL 2016 the third trip writes to `left`.
RWBuffer<uint> left, right;

[numthreads(1, 1, 1)]
void main() {
  RWBuffer<uint> sides[2] = {left, right};
  [unroll] for (uint i = 0; i < 3; ++i) sides[i][i] = 7;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T cs_6_0 -HV 2016
//   %1 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)  ; CreateHandle
//   %2 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 1, i32 1, i1 false)  ; CreateHandle
//   call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %1, i32 0, i32 undef, i32 7, i32 7, i32 7, i32 7, i8 15)  ; BufferStore
//   call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %2, i32 1, i32 undef, i32 7, i32 7, i32 7, i32 7, i8 15)  ; BufferStore
//   call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %1, i32 2, i32 undef, i32 7, i32 7, i32 7, i32 7, i8 15)  ; BufferStore
//
// ==== -T cs_6_0 -HV 2018 -fno-caret-diagnostics
// resource_array_bounds.hlsl:10:53: error: cannot tell which resource this is: it is used before it is assigned
