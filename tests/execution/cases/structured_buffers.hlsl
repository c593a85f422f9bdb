#include "prelude.hlsli"

struct Item {
  uint3 position;
  uint2x2 columns;
  uint tags[2];
};

[[vk::binding(2)]] StructuredBuffer<Item> Items : register(t2);
[[vk::binding(4)]] RWStructuredBuffer<Item> Edited : register(u4);
[[vk::binding(5), vk::counter_binding(6)]] RWStructuredBuffer<uint> Counted : register(u5);

uint last_tag(StructuredBuffer<Item> items, uint index) { return items[index].tags[1]; }

void test() {
  put(Items[1].position.zx);        // = 11 9
  put(Items[1].columns);            // = 12 14 13 15
  put(Items[0].columns[thread % 2]);  // = 3 5 | 4 6 | 3 5 | 4 6
  put(Items[0].position[thread % 3]);  // = 0 | 1 | 2 | 0
  put(last_tag(Items, thread));     // = 8 | 17 | 26 | 35

  Edited[thread] = Items[10];
  Edited[thread].position.zx = uint2(1, 2);
  Edited[thread].columns[1] += 1000;
  Edited[thread].tags[thread % 2]++;
  Item item = Edited[thread];
  put(item.position);     // = 2 91 1
  put(item.columns);      // = 93 95 1094 1096
  put(uint2(item.tags));  // = 98 98 | 97 99 | 98 98 | 97 99

  // A load is not repeated from before a store that may have hit it.
  uint before = Counted[thread];
  Counted[opaque(0u) + thread] = 50;
  put(Counted[thread] - before);  // = 50 | 49 | 48 | 47

  uint count, stride;
  Counted.GetDimensions(count, stride);
  put(uint2(count, stride));  // = 16384 4

  Counted[100 + Counted.IncrementCounter()] = 1;
  DeviceMemoryBarrierWithGroupSync();
  put(uint2(Counted[103], Counted[104]));  // = 1 104
}
