// Memory that other threads see, passed as `out` or `inout`: no thread may undo what another stored.
#include "prelude.hlsli"

struct Tally {
  uint first;
  uint second;
  uint4 lanes;
  uint history[4];

  void note(uint at, uint value);
};

groupshared uint bins[4];
groupshared uint grid[2][4];
groupshared uint total;
groupshared uint4 quad;
groupshared Tally tally;
[[vk::binding(4)]] RWStructuredBuffer<Tally> Tallies : register(u4);

void set(out uint table[4], uint at, uint value) { table[at] = value; }
void bump(inout uint table[4], uint at) { table[at] += 10; }
uint same(uint x) { return x; }
void bump_twice(inout uint table[4], uint at) {
  bump(table, same(at));
  bump(table, at);
}

void Tally::note(uint at, uint value) { set(history, at, value); }

void set_own_field(inout Tally all) {
  if (thread == 0) all.first = 50;
  if (thread == 3) all.second = 60;
  if (thread == 1) all.lanes.xy = uint2(70, 71);
  if (thread == 2) all.lanes.wz = uint2(73, 72);
}

void set_own_half(inout uint4 whole) {
  if (thread == 0) whole.xz = uint2(1, 3);
  if (thread == 1) whole.yw = uint2(2, 4);
}

void set_by_first(inout uint x) {
  if (thread == 0) x = 9;
}

uint rotate(inout uint table[4]) {
  const uint next = table[(thread + 1) % 4];
  GroupMemoryBarrierWithGroupSync();
  table[thread] = next;
  GroupMemoryBarrierWithGroupSync();
  return table[(thread + 1) % 4];
}

// The argument is a copy until the call ends, so the other name still shows the old value.
uint bump_and_peek(inout uint table[4]) {
  table[thread] += 100;
  return bins[thread];
}

void move(inout uint from[4], inout uint to[4]) {
  to[thread] = from[thread];
  from[thread] = 0;
}

void add_to_both(inout uint a, inout uint b) {
  a += 1;
  b += 10;
}

void test() {
  set(bins, thread, thread + opaque(1));
  GroupMemoryBarrierWithGroupSync();
  bump_twice(bins, thread);
  GroupMemoryBarrierWithGroupSync();
  put(uint4(bins[0], bins[1], bins[2], bins[3]));  // = 21 22 23 24

  put(rotate(bins));  // = 23 | 24 | 21 | 22
  GroupMemoryBarrierWithGroupSync();
  put(bump_and_peek(bins));  // = 22 | 23 | 24 | 21
  GroupMemoryBarrierWithGroupSync();
  put(uint4(bins[0], bins[1], bins[2], bins[3]));  // = 122 123 124 121

  grid[0][thread] = thread + 5;
  move(grid[opaque(0)], grid[opaque(1)]);
  GroupMemoryBarrierWithGroupSync();
  put(uint4(grid[1][0], grid[1][3], grid[0][0], grid[0][3]));  // = 5 8 0 0
  GroupMemoryBarrierWithGroupSync();
  add_to_both(grid[0][thread], grid[opaque(0)][thread]);
  put(grid[0][thread]);  // = 10

  set_by_first(total);
  set_own_half(quad);
  set_own_field(tally);
  tally.note(thread, thread * 2);
  set_own_field(Tallies[1]);
  set(Tallies[1].history, thread, thread + 80);
  AllMemoryBarrierWithGroupSync();
  put(total);                                        // = 9
  put(quad);                                         // = 1 2 3 4
  put(uint2(tally.first, tally.second));             // = 50 60
  put(tally.lanes);                                  // = 70 71 72 73
  put(tally.history[3 - thread]);                    // = 6 | 4 | 2 | 0
  put(uint2(Tallies[1].first, Tallies[1].second));  // = 50 60
  put(Tallies[1].lanes);                             // = 70 71 72 73
  put(Tallies[1].history[3 - thread]);               // = 83 | 82 | 81 | 80
}
