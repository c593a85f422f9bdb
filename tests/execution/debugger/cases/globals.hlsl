#include "prelude.hlsli"

struct Counter {
  int count;

  void step() {
    ++count;
    put(count);  // this = 6; test:counter = 6
  }
};

struct Tile {
  int owner;
  float2 weights;
};

static float level = 0.5;
static int2 computed = int2(Counting[3], 4);
static Counter counter = {5};
static int history[3];
groupshared uint lanes[4];
groupshared Tile tiles[2];

void raise(int when) {
  static int calls = 10;
  ++calls;
  level *= 4;
  history[when] = calls;
  put(level + calls);  // level = 2 | 8; calls = 11 | 12; history = 0 11 0 | 0 11 12
}

void test() {
  const int one = opaque(1);
  put(level + computed.x);  // level = 0.5; computed = 3 4
  raise(one);
  raise(one + 1);
  counter.step();
  put(level + history[one] + counter.count);  // level = 8; history = 0 11 12; counter = 6; main:level = 8

  lanes[thread] = 10 * thread;
  if (thread < 2) {
    tiles[thread].owner = thread + 1;
    tiles[thread].weights = float2(0.5, thread);
  }
  GroupMemoryBarrierWithGroupSync();
  put(lanes[one] + tiles[one].owner + tiles[one].weights.y);  // lanes = 0 10 20 30; tiles.owner = 1 2; tiles.weights = 0.5 0 0.5 1
}
