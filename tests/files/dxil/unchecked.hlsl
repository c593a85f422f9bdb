// RUN: -T vs_6_0 -Vd
// SHOW: call void @dx.op.barrier
void main() { GroupMemoryBarrierWithGroupSync(); }

// ---- Expected output; `make refresh` rewrites what follows. ----
//   call void @dx.op.barrier(i32 80, i32 9)  ; Barrier
