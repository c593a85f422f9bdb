// RUN: -T vs_6_0 -Vd
// SHOW: call void @dx.op.barrier
void main() { GroupMemoryBarrierWithGroupSync(); }
