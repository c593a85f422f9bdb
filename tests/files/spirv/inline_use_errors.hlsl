// Faults in inline SPIR-V that show where it is used.
// RUN: -T cs_6_0 -spirv -fno-caret-diagnostics -DCASE=operands
// RUN: -T cs_6_0 -spirv -fno-caret-diagnostics -DCASE=types
// RUN: -T cs_6_0 -spirv -fno-caret-diagnostics -DCASE=modes
// RUN: -T cs_6_0 -spirv -fno-caret-diagnostics -DCASE=variable_literal
// RUN: -T cs_6_0 -spirv -fno-caret-diagnostics -DCASE=huge_operand
// RUN: -T cs_6_0 -spirv -fno-caret-diagnostics -DCASE=swizzle
// RUN: -T cs_6_0 -spirv -fno-caret-diagnostics -DCASE=pieces
// RUN: -T cs_6_0 -spirv -fno-caret-diagnostics -DCASE=definer_result
// RUN: -T cs_6_0 -spirv -fno-caret-diagnostics -DCASE=cycle
// RUN: -T cs_6_0 -spirv -fno-caret-diagnostics -DCASE=unsized
// RUN: -T vs_6_0 -spirv -fno-caret-diagnostics -DCASE=operands -E vertex
// RUN: -T cs_6_0 -spirv -fno-caret-diagnostics -DCASE=operands -DBOTH_WAYS
RWStructuredBuffer<uint> words;
template <uint Opcode, typename Result, typename T> [[vk::ext_instruction(Opcode)]] Result unary(T operand);
template <typename T> [[vk::ext_instruction(/* OpLoad */ 61)]] T load([[vk::ext_reference]] T place);
[[vk::ext_instruction(/* OpNot */ 200)]] uint literal_not([[vk::ext_literal]] uint operand);
[[vk::ext_instruction(/* OpNot */ 200)]] uint binary_not(uint first, uint second);
[[vk::ext_instruction(/* OpCompositeExtract */ 81)]] uint extract(uint2 whole, uint index);

void operands() {
  words[0] = unary<9, uint>(1u);
  words[1] = unary</* OpIAdd */ 128, uint>(1u);
  words[2] = binary_not(1, 2);
  words[3] = literal_not(1);
  words[4] = extract(1, 1);
  unary</* OpNot */ 200, void>(1u);
  words[5] = unary</* OpEmitStreamVertex */ 220, uint>(1u);
  unary</* OpLabel */ 248, void>(1u);
}

void types() {
  words[0] = unary<124, uint>(unary<124, vk::SpirvOpaqueType</* OpIAdd */ 128> >(1u));
  words[1] = unary<124, uint>(unary<124, vk::ext_type<7> >(1u));
}

void modes() {
  vk::ext_execution_mode(/* LocalSize */ 17, 2, 2, 2);
  vk::ext_execution_mode(/* LocalSize */ 17, 2);
  vk::ext_execution_mode_id(/* SubgroupsPerWorkgroupId */ 37, 1);
  vk::ext_execution_mode(/* DenormPreserve */ 4459, words[0]);
}

void variable_literal() { words[0] = literal_not(words[1]); }

groupshared uint table[1 << 20];
void huge_operand() { words[0] = unary<124, uint>(table); }

void swizzle() {
  uint4 local = words[0];
  words[0] = load(local.zx).x;
}

struct Grid { column_major int2x3 cells; };
RWStructuredBuffer<Grid> grids;
void pieces() { words[0] = load(grids[0].cells[1]).x; }

[[vk::ext_type_def(1, /* OpTypeInt */ 21)]] uint define_byte([[vk::ext_literal]] uint bits, [[vk::ext_literal]] uint sign);
void definer_result() { define_byte(8, 0); }

[[vk::ext_type_def(2, /* OpTypeRuntimeArray */ 29)]] void define_array([[vk::ext_reference]] vk::ext_type<2> element);
void cycle() {
  vk::ext_type<2> array;
  define_array(array);
  words[0] = unary<124, uint>(array);
}

struct Handle { vk::SpirvOpaqueType</* OpTypeSampler */ 26> held; };
void unsized() { words[0] = unary<124, uint>(vk::BufferPointer<Handle>(0ull).Get().held); }

[numthreads(1, 1, 1)]
void main() { CASE(); }

[[vk::ext_builtin_output(/* Position */ 0)]] static float3 position;
#ifdef BOTH_WAYS
[[vk::ext_builtin_input(0)]] static const float4 kPosition;
#endif
float4 vertex() : SV_Position {
  position = 1;
  return 0;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T cs_6_0 -spirv -fno-caret-diagnostics -DCASE=operands
// inline_use_errors.hlsl:22:14: error: 'unary' has the opcode 9, which SPIR-V does not have
// inline_use_errors.hlsl:72:15: note: in 'operands', called from here
// inline_use_errors.hlsl:23:14: error: 'unary' stands for OpIAdd, so it needs at least 2 operands
// inline_use_errors.hlsl:72:15: note: in 'operands', called from here
// inline_use_errors.hlsl:24:14: error: 'binary_not' stands for OpNot, so it needs at most 1 operands
// inline_use_errors.hlsl:72:15: note: in 'operands', called from here
// inline_use_errors.hlsl:25:14: error: 'literal_not' stands for OpNot, so it needs no [[vk::ext_literal]] on parameter 1
// inline_use_errors.hlsl:72:15: note: in 'operands', called from here
// inline_use_errors.hlsl:26:14: error: 'extract' stands for OpCompositeExtract, so it needs a [[vk::ext_literal]] on parameter 2
// inline_use_errors.hlsl:72:15: note: in 'operands', called from here
// inline_use_errors.hlsl:27:3: error: 'unary' stands for OpNot, so it needs a result
// inline_use_errors.hlsl:72:15: note: in 'operands', called from here
// inline_use_errors.hlsl:28:14: error: 'unary' stands for OpEmitStreamVertex, so it needs the result 'void'
// inline_use_errors.hlsl:72:15: note: in 'operands', called from here
// inline_use_errors.hlsl:29:3: error: 'unary' stands for OpLabel, which no call can be
// inline_use_errors.hlsl:72:15: note: in 'operands', called from here
//
// ==== -T cs_6_0 -spirv -fno-caret-diagnostics -DCASE=types
// inline_use_errors.hlsl:33:31: error: 'vk::SpirvOpaqueType<128>' is no type of SPIR-V: check its opcode
// inline_use_errors.hlsl:72:15: note: in 'types', called from here
// inline_use_errors.hlsl:34:31: error: 'vk::ext_type<7>' is no type of SPIR-V: call its function with [[vk::ext_type_def]]
// inline_use_errors.hlsl:72:15: note: in 'types', called from here
//
// ==== -T cs_6_0 -spirv -fno-caret-diagnostics -DCASE=modes
// inline_use_errors.hlsl:41:7: error: a literal operand must be one number that is known at compile time
// inline_use_errors.hlsl:72:15: note: in 'modes', called from here
// inline_use_errors.hlsl:38:7: error: the shader's attributes already give execution mode 17
// inline_use_errors.hlsl:72:15: note: in 'modes', called from here
// inline_use_errors.hlsl:39:7: error: the target environment has no execution mode 17 with such operands
// inline_use_errors.hlsl:72:15: note: in 'modes', called from here
// inline_use_errors.hlsl:40:7: error: an execution mode with ids needs -fspv-target-env=vulkan1.1 or later
// inline_use_errors.hlsl:72:15: note: in 'modes', called from here
// inline_use_errors.hlsl:41:7: error: execution mode 4459 cannot be added by number: it must take no operands, and one from an extension needs [[vk::ext_extension]]
// inline_use_errors.hlsl:72:15: note: in 'modes', called from here
//
// ==== -T cs_6_0 -spirv -fno-caret-diagnostics -DCASE=variable_literal
// inline_use_errors.hlsl:44:55: error: this operand must be one number that is known at compile time
//
// ==== -T cs_6_0 -spirv -fno-caret-diagnostics -DCASE=huge_operand
// inline_use_errors.hlsl:47:51: error: an inline instruction takes and gives no struct or array that holds resources, or more than 32768 components
//
// ==== -T cs_6_0 -spirv -fno-caret-diagnostics -DCASE=swizzle
// inline_use_errors.hlsl:51:25: error: this argument cannot be passed by reference
//
// ==== -T cs_6_0 -spirv -fno-caret-diagnostics -DCASE=pieces
// inline_use_errors.hlsl:56:28: error: SPIR-V keeps this argument of 'load' in pieces, so it has no address
// inline_use_errors.hlsl:72:15: note: in 'pieces', called from here
//
// ==== -T cs_6_0 -spirv -fno-caret-diagnostics -DCASE=definer_result
// inline_use_errors.hlsl:58:50: error: a function that defines a type must return 'void'
//
// ==== -T cs_6_0 -spirv -fno-caret-diagnostics -DCASE=cycle
// inline_use_errors.hlsl:65:14: error: 'vk::ext_type<2>' leads back to itself, which only a buffer pointer to a struct can do
//
// ==== -T cs_6_0 -spirv -fno-caret-diagnostics -DCASE=unsized
// inline_use_errors.hlsl:69:72: error: 'vk::SpirvOpaqueType<26>' has no size, so a buffer cannot hold it; use vk::SpirvType
// inline_use_errors.hlsl:72:15: note: in 'unsized', called from here
//
// ==== -T vs_6_0 -spirv -fno-caret-diagnostics -DCASE=operands -E vertex
// inline_use_errors.hlsl:79:12: error: 'position' names a built-in that this shader also writes with another type
//
// ==== -T cs_6_0 -spirv -fno-caret-diagnostics -DCASE=operands -DBOTH_WAYS
// inline_use_errors.hlsl:76:3: error: built-in 0 is already declared as an output
