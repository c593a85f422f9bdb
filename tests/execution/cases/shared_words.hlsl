// ARGS: -enable-16bit-types
// Neighbouring threads store the two halves of one word.
#include "prelude.hlsli"

struct Triple {
  uint16_t first, second, third;
};

[[vk::binding(4)]] RWByteAddressBuffer Scratch : register(u4);

void test() {
  const uint16_t base = (uint16_t)(thread * 16);
  Scratch.Store<uint16_t>(thread * 2, base + 1);
  Scratch.Store<uint16_t3>(16 + thread * 6, base + uint16_t3(1, 2, 3));
  Scratch.Store<uint16_t2>(50 + thread * 4, base + uint16_t2(1, 2));
  const Triple triple = {base + 1, base + 2, base + 3};
  Scratch.Store<Triple>(80 + thread * 6, triple);
  AllMemoryBarrierWithGroupSync();

  put(Scratch.Load<uint16_t4>(0));                  // = 1 17 33 49
  put(Scratch.Load<uint16_t3>(16 + thread * 6));    // = 1 2 3 | 17 18 19 | 33 34 35 | 49 50 51
  put(Scratch.Load<uint16_t3>(48 + thread * 4));    // = 12 1 2 | 2 17 18 | 18 33 34 | 34 49 50
  put(Scratch.Load<uint16_t3>(80 + thread * 6));    // = 1 2 3 | 17 18 19 | 33 34 35 | 49 50 51
}
