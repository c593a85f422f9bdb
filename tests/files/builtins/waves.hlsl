// RUN: -T cs_6_7 --emit-ir
// SHOW: wave_|quad_|barrier
RWStructuredBuffer<int2x3> matrices;
RWStructuredBuffer<uint4> masks;

[numthreads(4, 1, 1)]
void main() {
  const int2x3 m = matrices[0];
  matrices[1] = WaveReadLaneAt(m, 3) + WaveMultiPrefixSum(m, masks[0]) + QuadReadAcrossY(m);
  masks[1] = WaveMatch(m) + WavePrefixCountBits(m._11) + WaveActiveSum(1);
  GroupMemoryBarrierWithGroupSync();
  DeviceMemoryBarrier();
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//   %4: int3 = wave_read_lane %3, 3u
//   %6: int3 = wave_read_lane %5, 3u
//   %11: int3 = wave_multi_prefix %3, %10
//   %12: int3 = wave_multi_prefix %5, %10
//   %17: int3 = quad_swap %3 mode=1
//   %18: int3 = quad_swap %5 mode=1
//   %24: uint4 = wave_match %3
//   %25: uint4 = wave_match %5
//   %29: uint = wave_prefix_count_bits %28, _
//   %32: int = wave_reduce 1
//   barrier _ mode=50
//   barrier _ mode=65
