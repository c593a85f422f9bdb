#include "prelude.hlsli"

struct Cell {
  float2 position;
  bool is_odd;
  int2x2 block;
};

groupshared Cell cells[4];
groupshared uint sums[4];

void test() {
  Cell own = {thread, thread * 0.5f, thread % 2, int2x2(1, 2, 3, 4) * (int)thread};
  cells[thread] = own;
  sums[thread] = thread + 1;
  GroupMemoryBarrierWithGroupSync();

  Cell other = cells[3 - thread];
  put(other.position);  // = 3 1.5 | 2 1 | 1 0.5 | 0 0
  put(other.is_odd);    // = 1 | 0 | 1 | 0
  put(cells[2].block[thread % 2]);  // = 2 4 | 6 8 | 2 4 | 6 8

  // Nothing read before a barrier stands for a read behind it.
  for (uint step = 1; step < opaque(4u); step *= 2) {
    uint addend = thread >= step ? sums[thread - step] : 0;
    GroupMemoryBarrierWithGroupSync();
    sums[thread] += addend;
    GroupMemoryBarrierWithGroupSync();
  }
  put(uint2(sums[thread], sums[3]));  // = 1 10 | 3 10 | 6 10 | 10 10
}
