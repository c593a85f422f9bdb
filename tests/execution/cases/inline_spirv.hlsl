// SPIRV ONLY:
#include "prelude.hlsli"
#include <vk/opcode_selector.h>
#include <vk/spirv.h>

template <uint Opcode, typename Result, typename T> [[vk::ext_instruction(Opcode)]] Result unary(T a);
template <uint Opcode, typename Result, typename T> [[vk::ext_instruction(Opcode)]] Result binary(T a, T b);
template <typename T> [[vk::ext_instruction(/* OpLoad */ 61)]] T load([[vk::ext_reference]] T place);
template <typename T> [[vk::ext_instruction(/* OpStore */ 62)]] void store([[vk::ext_reference]] T place, T value);
template <typename T, typename Pointer> [[vk::ext_instruction(61)]] T load_through(Pointer pointer);
[[vk::ext_instruction(/* UMax */ 41, "GLSL.std.450")]] uint2 larger(uint2 a, uint2 b);
[[vk::ext_instruction(/* Modf */ 35, "GLSL.std.450")]] float split(float value, [[vk::ext_reference]] float whole);
[[vk::ext_instruction(/* OpAtomicIIncrement */ 232)]] uint increment([[vk::ext_reference]] uint place, uint scope, uint order);
[[vk::ext_instruction(/* OpGroupNonUniformIAdd */ 349)]] uint sum(uint scope, [[vk::ext_literal]] uint how, uint value);

template <uint Value> using Number = vk::Literal<vk::integral_constant<uint, Value> >;
using Byte = vk::SpirvType</* OpTypeInt */ 21, 1, 1, Number<8>, Number<0> >;

struct Carried { uint low, carry; };
struct Mixed {
  bool flag;
  float2 pair[2];
};

[[vk::ext_builtin_input(/* LocalInvocationId */ 27)]] static const uint3 kLocalId;
[[vk::binding(4)]] RWStructuredBuffer<Mixed> Stored : register(u4);
groupshared uint count;

void values() {
  put(kLocalId.x);                                                      // = 0 | 1 | 2 | 3
  put(larger(opaque(uint2(1, 9)), thread));                             // = 1 9 | 1 9 | 2 9 | 3 9
  const Carried carried = binary</* OpIAddCarry */ 149, Carried>(opaque(0xFFFFFFFEu), thread);
  put(uint2(carried.low, carried.carry));                               // = 4294967294 0 | 4294967295 0 | 0 1 | 1 1
  Byte small = unary</* OpUConvert */ 113, Byte>(opaque(200u));
  for (uint i = 0; i < thread; ++i) small = binary</* OpIAdd */ 128, Byte>(small, small);
  put(unary<113, uint>(small));                                         // = 200 | 144 | 32 | 64
  put(vk::util::ArithmeticSelector<int>::Div(opaque(-9), 2));           // = -4
  put(vk::util::ConversionSelector<uint, int64_t>::Convert<int64_t>(opaque(0xFFFFFFFFu)));  // = 4294967295
}

// The optimiser must see that an instruction reads and writes what it is given by reference.
void references() {
  float whole = 9;
  put(split(opaque(2.5f), whole));  // = 0.5
  put(whole);                       // = 2
  uint list[3] = {1, 2, 3};
  store(list[thread % 3], 7u);
  put(uint2(list[0], load(list[1])));  // = 7 2 | 1 7 | 1 2 | 7 2

  Mixed mixed = {true, 1, 2, 3, thread};
  store(Stored[thread], mixed);
  mixed.pair[1].y = 8;
  put(load(Stored[thread]).pair[1]);  // = 3 0 | 3 1 | 3 2 | 3 3
  put(load(mixed).pair[1].y);         // = 8
}

// Calls that look alike stay apart, and under their conditions.
void effects() {
  if (thread == 0) count = 0;
  GroupMemoryBarrierWithGroupSync();
  const vk::WorkgroupSpirvPointer<uint> pointer = vk::GetGroupSharedAddress(count);
  increment(count, vk::ScopeWorkgroup, 0);
  if (thread != 1) increment(count, vk::ScopeWorkgroup, 0);
  GroupMemoryBarrierWithGroupSync();
  put(load_through<uint>(pointer));                       // = 7
  put(sum(vk::ScopeSubgroup, /* InclusiveScan */ 1, 2));  // = 2 | 4 | 6 | 8
}

void test() {
  values();
  references();
  effects();
}
