// Threads that store different components of one vector or matrix keep each other's.
#include "prelude.hlsli"

groupshared uint4 lanes;
groupshared float2x2 square;
groupshared uint1x1 single;
[[vk::binding(4)]] RWStructuredBuffer<uint4> Rows : register(u4);

void store_reversed(inout uint4 target, uint value) { target.wzyx[thread] = value; }

void test() {
  lanes.wzyx[thread] = thread + 1;
  square._m10_m00_m11_m01[thread] = thread;
  Rows[0].yxwz[thread] += 10 * thread;
  store_reversed(Rows[1], thread);
  single = 0;
  AllMemoryBarrierWithGroupSync();
  InterlockedAdd(single, thread);
  InterlockedAdd(lanes.wzyx[thread], 0);
  AllMemoryBarrierWithGroupSync();
  put(single._m00);           // = 6
  put(lanes);                 // = 4 3 2 1
  put(lanes.zx[thread % 2]);  // = 2 | 4 | 2 | 4
  put(square);                // = 1 3 0 2
  put(Rows[0]);               // = 10 1 32 23
  put(Rows[1]);               // = 3 2 1 0
}
