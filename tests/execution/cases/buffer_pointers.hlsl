// SPIRV ONLY:
// SPIRV: -fvk-use-scalar-layout
#include "prelude.hlsli"

struct Pushed { vk::BufferPointer<uint> first; };
[[vk::push_constant]] Pushed pushed;

// Each thread has 256 bytes of its own, from byte 1024 on.
template <typename T>
vk::BufferPointer<T, 8> own(uint offset) {
  return vk::BufferPointer<T, 8>((uint64_t)pushed.first + 1024 + 256 * thread + offset);
}

struct Mixed {
  uint a;
  uint64_t wide;
  bool flag;
  uint3 list[2];
};

struct Tagged { uint tag; };
struct Node;
typedef vk::BufferPointer<Node, 8> Link;
struct Node : Tagged {
  Link next;
  uint doubled() { return 2 * tag; }
  void retag(uint value) { tag = value; }
};

struct Matrices {
  row_major float2x3 rows;
  column_major float2x3 columns;
};

struct Fields {
  uint low : 4;
  uint high : 12;
};

void swap(inout uint a, inout uint b) {
  const uint old = a;
  a = b;
  b = old;
}

void layouts() {
  const Mixed mixed = vk::reinterpret_pointer_cast<Mixed, 8>(pushed.first).Get();
  put(uint4(mixed.a, mixed.wide >> 32, mixed.flag, mixed.list[1].y));  // = 0 3 1 9
  own<Mixed>(0).Get() = mixed;
  own<Mixed>(0).Get().list[opaque(1)].zx = uint2(70, 80);
  put(own<uint4>(16).Get());  // = 1 5 6 7
  put(own<uint3>(32).Get());  // = 80 9 70

  const Matrices matrices = {1, 2, 3, 4, 5, 6, 1, 2, 3, 4, 5, 6};
  own<Matrices>(0).Get() = matrices;
  put(own<float4>(0).Get());                           // = 1 2 3 4
  put(own<float4>(24).Get());                          // = 1 4 2 5
  put(own<Matrices>(0).Get().columns[opaque(1)]);      // = 4 5 6

  own<uint>(0).Get() = 0xFFFF0005;
  own<Fields>(0).Get().high = 0xFFE;
  put(own<uint>(0).Get());  // = 4294967269
}

void lists() {
  for (uint i = 0; i < opaque(3u); ++i) {
    const Link node = own<Node>(16 * i);
    node.Get().retag(i + thread);
    node.Get().next = i == 2 ? Link(0) : own<Node>(16 * i + 16);
  }
  uint sum = 0;
  for (Link node = own<Node>(0); (uint64_t)node != 0; node = node.Get().next) sum += node.Get().doubled();
  put(sum);  // = 6 | 12 | 18 | 24
  put(vk::static_pointer_cast<Tagged, 8>(own<Node>(0).Get().next).Get().tag);  // = 1 | 2 | 3 | 4

  Link links[2] = {own<Node>(32), own<Node>(0)};
  put(links[thread % 2].Get().tag);  // = 2 | 1 | 4 | 3
  swap(links[0].Get().tag, links[1].Get().tag);
  put(own<uint>(0).Get());  // = 2 | 3 | 4 | 5
}

// Two pointers may name one place.
void aliases() {
  const vk::BufferPointer<uint, 8> first = own<uint>(0), second = own<uint>(opaque(0u));
  first.Get() = 1;
  second.Get() += 4;
  put(first.Get());  // = 5

  InterlockedAdd(pushed.first.Get(), thread + 1);
  DeviceMemoryBarrierWithGroupSync();
  put(pushed.first.Get());  // = 10
}

void test() {
  layouts();
  lists();
  aliases();
}
