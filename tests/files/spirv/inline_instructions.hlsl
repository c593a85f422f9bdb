// Instructions, types, variables, decorations and execution modes that the source gives by number.
// RUN: -T ps_6_0 -spirv -fspv-target-env=vulkan1.2
// SHOW: OpCapability|OpExt|OpExecutionMode|Decorate|OpReadClock|OpGroup|OpAtomic|OpKill|OpIAddCarry|OpTypeInt 8|Workgroup|Private|OpUConvert
template <typename T> [[vk::ext_instruction(/* FAbs */ 4, "GLSL.std.450")]] T magnitude(T value);
[[vk::ext_instruction(/* OpReadClockKHR */ 5056), vk::ext_extension("SPV_KHR_shader_clock")]] uint2 clock(uint scope);
[[vk::ext_instruction(/* OpGroupNonUniformIAdd */ 349)]] uint sum(uint scope, [[vk::ext_literal]] uint how, uint value);
[[vk::ext_instruction(/* OpAtomicIIncrement */ 232)]] uint increment([[vk::ext_reference]] uint place, uint scope, uint order);
[[vk::ext_instruction(/* OpKill */ 252)]] void kill();
struct Carried { uint low, carry; };
[[vk::ext_instruction(/* OpIAddCarry */ 149)]] Carried add_carry(uint a, uint b);

template <uint Value> using Number = vk::Literal<vk::integral_constant<uint, Value> >;
using Byte = vk::SpirvType</* OpTypeInt */ 21, 1, 1, Number<8>, Number<0> >;
template <typename To, typename From> [[vk::ext_instruction(/* OpUConvert */ 113)]] To resize(From value);

static const uint kInclusiveScan = 1;
[[vk::ext_builtin_output(/* FragStencilRefEXT */ 5014), vk::ext_capability(5013),
  vk::ext_extension("SPV_EXT_shader_stencil_export")]] static int stencil;
[[vk::ext_storage_class(/* Private */ 6)]] static uint kept;
[[vk::ext_decorate(/* Restrict */ 19), vk::ext_decorate_string(/* UserSemantic */ 5635, "totals")]]
RWStructuredBuffer<uint> totals;

float main([[vk::ext_decorate(/* Centroid */ 16)]] float value : VALUE) : SV_Target {
  vk::ext_execution_mode(/* StencilRefReplacingEXT */ 5027);
  if (value > 1) kill();
  magnitude(value + 1);  // It only computes, so it goes.
  kept = increment(totals[0], vk::DeviceScope, 0);
  stencil = add_carry(clock(vk::SubgroupScope).x, resize<uint>(resize<Byte>(kept))).carry;
  return magnitude(value) + magnitude(value) + sum(vk::SubgroupScope, kInclusiveScan, 1);
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//                OpCapability StencilExportEXT
//                OpCapability Shader
//                OpCapability ShaderClockKHR
//                OpCapability Int8
//                OpCapability GroupNonUniformArithmetic
//                OpExtension "SPV_EXT_shader_stencil_export"
//                OpExtension "SPV_KHR_shader_clock"
// %GLSL_std_450 = OpExtInstImport "GLSL.std.450"
//                OpExecutionMode %main OriginUpperLeft
//                OpExecutionMode %main StencilRefReplacingEXT
//                OpDecorate %out_var_SV_Target Location 0
//                OpDecorate %in_var_VALUE Location 0
//                OpDecorate %in_var_VALUE Centroid
//                OpDecorate %_runtimearr_uint ArrayStride 4
//                OpMemberDecorate %type_RWStructuredBuffer_uint 0 Offset 0
//                OpDecorate %type_RWStructuredBuffer_uint Block
//                OpDecorate %totals Restrict
//                OpDecorateString %totals UserSemantic "totals"
//                OpDecorate %gl_FragStencilRefEXT BuiltIn FragStencilRefEXT
//                OpDecorate %totals DescriptorSet 0
//                OpDecorate %totals Binding 0
// %_ptr_Private_uint = OpTypePointer Private %uint
//        %kept = OpVariable %_ptr_Private_uint Private
//       %uchar = OpTypeInt 8 0
//                OpKill
//           %1 = OpAtomicIIncrement %uint %2 %uint_1 %uint_0
//           %3 = OpReadClockKHR %v2uint %uint_3
//           %4 = OpUConvert %uchar %5
//           %6 = OpUConvert %uint %4
//           %7 = OpIAddCarry %Carried %8 %6
//           %9 = OpExtInst %float %GLSL_std_450 FAbs %10
//          %11 = OpGroupNonUniformIAdd %uint %uint_3 InclusiveScan %uint_1
