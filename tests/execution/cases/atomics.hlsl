#include "prelude.hlsli"

[[vk::binding(4)]] RWByteAddressBuffer Raw : register(u4);
[[vk::binding(5)]] RWStructuredBuffer<int> Numbers : register(u5);

groupshared uint mask;
groupshared int extremes[2];

void test() {
  if (thread == 0) {
    mask = 0;
    extremes[0] = extremes[1] = 0;
  }
  GroupMemoryBarrierWithGroupSync();
  InterlockedOr(mask, 1u << 2 * thread);
  InterlockedMin(extremes[0], (int)thread - 2);
  InterlockedMax(extremes[1], (int)thread - 2);
  Raw.InterlockedAdd(40, thread + 1);
  Raw.InterlockedMax(44, 0u - thread);
  InterlockedMin(Numbers[20], -(int)thread);
  InterlockedXor(Numbers[21], 1 << thread);
  AllMemoryBarrierWithGroupSync();
  put(int3(mask, extremes[0], extremes[1]));  // = 85 -2 1
  put(Raw.Load2(40));                         // = 20 4294967295
  put(int2(Numbers[20], Numbers[21]));        // = -3 26

  int old;
  InterlockedExchange(Numbers[thread], 9, old);
  put(old);  // = 0 | 1 | 2 | 3
  InterlockedCompareExchange(Numbers[thread], 8 + thread, 77, old);
  put(int2(old, Numbers[thread]));  // = 9 9 | 9 77 | 9 9 | 9 9
}
