// The flags of `Barrier` may become constants by inlining or unrolling.
// RUN: -T cs_6_8
// SHOW: call.*barrier
// RUN: -T cs_6_8 -Od
// SHOW: call.*barrier
// RUN: -T cs_6_8 -spirv
// SHOW: Op(Control|Memory)Barrier
// They are checked then.
// RUN: -T cs_6_8 -DLAST=16,GROUP_SYNC -fno-caret-diagnostics
// RUN: -T cs_6_8 -DLAST=UAV_MEMORY,REORDER_SCOPE -fno-caret-diagnostics
// RUN: -T cs_6_8 -DLAST=thread,GROUP_SYNC -fno-caret-diagnostics
// RUN: -T cs_6_8 -DLAST=UAV_MEMORY,thread -spirv -fno-caret-diagnostics
RWBuffer<uint> counts;

void order(uint memory, uint semantics) { Barrier(memory, semantics); }
void publish(RWBuffer<uint> buffer, bool waits) { Barrier(buffer, DEVICE_SCOPE | (waits ? GROUP_SYNC : 0)); }

[numthreads(8, 1, 1)]
void main(uint thread : SV_GroupIndex) {
  counts[thread] = thread;
  publish(counts, true);
  [unroll] for (uint memory = UAV_MEMORY; memory <= GROUP_SHARED_MEMORY; ++memory) order(memory, GROUP_SCOPE);
#ifdef LAST
  order(LAST);
#endif
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T cs_6_8
//   call void @dx.op.barrierByMemoryHandle(i32 245, %dx.types.Handle %2, i32 5)  ; BarrierByMemoryHandle
//   call void @dx.op.barrierByMemoryType(i32 244, i32 1, i32 2)  ; BarrierByMemoryType
//   call void @dx.op.barrierByMemoryType(i32 244, i32 2, i32 2)  ; BarrierByMemoryType
//
// ==== -T cs_6_8 -Od
//   call void @dx.op.barrierByMemoryHandle(i32 245, %dx.types.Handle %2, i32 5)  ; BarrierByMemoryHandle
//   call void @dx.op.barrierByMemoryType(i32 244, i32 1, i32 2)  ; BarrierByMemoryType
//   call void @dx.op.barrierByMemoryType(i32 244, i32 2, i32 2)  ; BarrierByMemoryType
//
// ==== -T cs_6_8 -spirv
//                OpControlBarrier %uint_2 %uint_1 %uint_2120
//                OpMemoryBarrier %uint_2 %uint_2120
//                OpMemoryBarrier %uint_2 %uint_264
//
// ==== -T cs_6_8 -DLAST=16,GROUP_SYNC -fno-caret-diagnostics
// pending_barriers.hlsl:15:43: error: the memory flags of 'Barrier' must be ALL_MEMORY or a combination of UAV_MEMORY, GROUP_SHARED_MEMORY, NODE_INPUT_MEMORY and NODE_OUTPUT_MEMORY
// pending_barriers.hlsl:24:3: note: in 'order', called from here
//
// ==== -T cs_6_8 -DLAST=UAV_MEMORY,REORDER_SCOPE -fno-caret-diagnostics
// pending_barriers.hlsl:15:43: error: REORDER_SCOPE needs shader model 6.9
// pending_barriers.hlsl:24:3: note: in 'order', called from here
//
// ==== -T cs_6_8 -DLAST=thread,GROUP_SYNC -fno-caret-diagnostics
// pending_barriers.hlsl:15:43: error: the flags of 'Barrier' must be constants
// pending_barriers.hlsl:24:3: note: in 'order', called from here
//
// ==== -T cs_6_8 -DLAST=UAV_MEMORY,thread -spirv -fno-caret-diagnostics
// pending_barriers.hlsl:15:43: error: the flags of 'Barrier' must be constants
// pending_barriers.hlsl:24:3: note: in 'order', called from here
