// Faults in inline SPIR-V that the front end finds.
// RUN: -T lib_6_6 -spirv -fsyntax-only -fno-caret-diagnostics
[[vk::ext_builtin_input(24), vk::ext_builtin_output(24)]] static const uint3 both;
[[vk::ext_builtin_output(0)]] float4 not_static;

typedef vk::SpirvType<21> TooFew;
typedef vk::SpirvType<21, float, 4> TypeForValue;
typedef vk::SpirvOpaqueType<21, 8> ValueForType;
typedef vk::SpirvType<21, 4, 3> Misaligned;
typedef vk::integral_constant<float, 1> NotWhole;
static vk::SpirvOpaqueType<21, vk::Literal<float> > bad_literal;
static vk::integral_constant<uint, 1> only_operand;

[[vk::ext_instruction(61)]] float load([[vk::ext_reference]] float place);
float references(int other) { return load(other) + load(1.0f); }

// ---- Expected output; `make refresh` rewrites what follows. ----
// inline_declaration_errors.hlsl:3:78: error: a variable is a built-in input or a built-in output, but not both
// inline_declaration_errors.hlsl:4:38: error: a built-in output must be 'static'
// inline_declaration_errors.hlsl:6:13: error: 'vk::SpirvType' takes 3 or more arguments in '<>'
// inline_declaration_errors.hlsl:7:13: error: 'vk::SpirvType' takes a constant integer as argument 2
// inline_declaration_errors.hlsl:8:13: error: 'vk::SpirvOpaqueType' takes a type, such as vk::integral_constant<uint, 1>, as argument 2
// inline_declaration_errors.hlsl:9:13: error: 'vk::SpirvType' needs an alignment that is a power of two
// inline_declaration_errors.hlsl:10:13: error: 'vk::integral_constant' holds an integer, a bool or an enum
// inline_declaration_errors.hlsl:11:53: error: in the type of this variable, each vk::Literal must hold a vk::integral_constant
// inline_declaration_errors.hlsl:12:39: error: this variable needs a type with a size, and 'vk::integral_constant<uint, 1>' has none here
// inline_declaration_errors.hlsl:15:43: error: [[vk::ext_reference]] passes an address, so this must be a variable of type 'float'
// inline_declaration_errors.hlsl:15:57: error: [[vk::ext_reference]] passes an address, so this must be a variable of type 'float'
