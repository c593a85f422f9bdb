#include "prelude.hlsli"

struct Mixed {
  uint a;
  uint64_t wide;
  uint2 b[2];
};

[[vk::binding(2)]] ByteAddressBuffer Words : register(t2);
[[vk::binding(4)]] RWByteAddressBuffer Scratch : register(u4);

void test() {
  put(Words.Load(thread * 4));   // = 0 | 1 | 2 | 3
  put(Words.Load3(opaque(20u)));  // = 5 6 7
  put(Words.Load4(16).wy);       // = 7 5
  Mixed mixed = Words.Load<Mixed>(8);
  put(uint4(mixed.a, mixed.wide >> 32, mixed.b[0].x, mixed.b[1].y));  // = 2 5 6 9

  uint base = thread * 64;
  Scratch.Store2(base, uint2(70, 80));
  Scratch.Store<float3>(base + 8, opaque(float3(0.5, 1.5, 2.5)));
  put(Scratch.Load(base + 4));          // = 80
  put(Scratch.Load<float2>(base + 12));  // = 1.5 2.5
  Scratch.Store(base + 32, mixed);
  put(Scratch.Load4(base + 40));  // = 4 5 6 7

  uint size;
  Words.GetDimensions(size);
  put(size);  // = 65536
}
