// RUN: -T cs_6_0
// SHOW: store |div|bufferStore.i32\(i32 69
groupshared uint pair[2];
RWBuffer<uint> data;

// Unrolling makes an address and a divisor that DXIL may not spell out, in code that never runs.
[numthreads(1, 1, 1)]
void main() {
  [unroll] for (uint i = 0; i < 3; ++i) {
    if (i < data[0]) pair[i] = data[1] / (2 - i);
    if (i == 2 && data[2] != 0) data[3] = data[4] / (2 - i) + pair[i];
  }
  data[5] = pair[data[6]];
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//   store i32 %8, i32 addrspace(3)* getelementptr inbounds ([2 x i32], [2 x i32] addrspace(3)* @pair, i32 0, i32 0), align 4
//   store i32 %15, i32 addrspace(3)* getelementptr inbounds ([2 x i32], [2 x i32] addrspace(3)* @pair, i32 0, i32 1), align 4
//   call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %1, i32 3, i32 undef, i32 -1, i32 -1, i32 -1, i32 -1, i8 15)  ; BufferStore
//   call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %1, i32 5, i32 undef, i32 %25, i32 %25, i32 %25, i32 %25, i8 15)  ; BufferStore
