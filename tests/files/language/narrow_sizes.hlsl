// As in DXC, minimum precision takes two bytes only outside vectors, matrices and structs.
// RUN: -T cs_6_0
// SHOW: call .*bufferStore
struct Holder { min16float value; };
RWStructuredBuffer<uint4> results;

[numthreads(1, 1, 1)]
void main() { results[0] = uint4(sizeof(min16float), sizeof(min16uint[3]), sizeof(min16float2), sizeof(Holder)); }

// ---- Expected output; `make refresh` rewrites what follows. ----
//   call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %1, i32 0, i32 0, i32 2, i32 6, i32 8, i32 4, i8 15)  ; BufferStore
