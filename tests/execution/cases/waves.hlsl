#include "prelude.hlsli"

void test() {
  int value = (int)thread * 2 - 3;
  put(uint2(WavePrefixSum(1), WaveActiveSum(3) - 1));  // = 0 11 | 1 11 | 2 11 | 3 11
  put(WaveGetLaneIndex());   // = 0 | 1 | 2 | 3
  put(WaveIsFirstLane());    // = 1 | 0 | 0 | 0
  put(int4(WaveActiveSum(value), WaveActiveProduct(value), WaveActiveMin(value), WaveActiveMax(value)));  // = 0 9 -3 3
  put(WaveActiveMax((uint)value));  // = 4294967295
  put(WaveActiveSum(float2(value + 4, 0.25)));  // = 16 1
  put(uint3(WaveActiveBitOr(thread), WaveActiveBitAnd(thread | 4), WaveActiveBitXor(1u << thread)));  // = 3 4 15
  put(WavePrefixSum(value));            // = 0 | -3 | -4 | -3
  put(WaveActiveCountBits(value > 0));  // = 2
  put(WavePrefixCountBits(value != 1));  // = 0 | 1 | 2 | 2
  put(WaveActiveBallot(thread != 2).x);  // = 11
  put(bool2(WaveActiveAnyTrue(value == 3), WaveActiveAllTrue(value == 3)));  // = 1 0
  put(WaveReadLaneAt(value, 2));  // = 1
  put(WaveReadLaneFirst(value));  // = -3
}
