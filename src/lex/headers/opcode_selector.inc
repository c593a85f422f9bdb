R"hlsl(#pragma once

// Picks the instruction for a component type. Operands are scalars, vectors or cooperative matrices of it.
namespace vk {
namespace util {

template <uint Opcode, typename Result, typename Operand>
[[vk::ext_instruction(Opcode)]] Result __unary(Operand a);

template <uint Opcode, typename Result, typename Left, typename Right>
[[vk::ext_instruction(Opcode)]] Result __binary(Left a, Right b);

template <typename T>
struct __component {
  static const bool is_float = T(1) / T(2) != T(0);
  static const bool is_signed = T(0) - T(1) < T(0);
};

template <uint Bytes> struct __unsigned { using type = uint; };
template <> struct __unsigned<8> { using type = uint64_t; };

// The type of the same shape with other components.
template <typename Shape, typename New> struct __with_component { using type = New; };

template <typename Old, int Length, typename New>
struct __with_component<vector<Old, Length>, New> { using type = vector<New, Length>; };

template <typename Old, typename Group, typename Rows, typename Columns, typename Use, typename New>
struct __with_component<SpirvOpaqueType</* OpTypeCooperativeMatrixKHR */ 4456, Old, Group, Rows, Columns, Use>, New> {
  using type = SpirvOpaqueType<4456, New, Group, Rows, Columns, Use>;
};

template <typename Component>
class ArithmeticSelector {
  // Each float instruction follows its integer one.
  static const uint kFloat = __component<Component>::is_float ? 1 : 0;
  static const uint kDivide = kFloat != 0 ? /* OpFDiv */ 136 : __component<Component>::is_signed ? 135 : 134;

  template <typename T> static T Negate(T a) { return __unary</* OpSNegate */ 126 + kFloat, T>(a); }
  template <typename T> static T Add(T a, T b) { return __binary</* OpIAdd */ 128 + kFloat, T>(a, b); }
  template <typename T> static T Sub(T a, T b) { return __binary</* OpISub */ 130 + kFloat, T>(a, b); }
  template <typename T> static T Mul(T a, T b) { return __binary</* OpIMul */ 132 + kFloat, T>(a, b); }
  template <typename T> static T Div(T a, T b) { return __binary<kDivide, T>(a, b); }
};

template <typename Source, typename Target>
struct __conversion {
  using From = __component<Source>;
  using To = __component<Target>;
  static const bool keeps_width = sizeof(Source) == sizeof(Target);
  static const bool adds_zeros = !From::is_signed && sizeof(Source) < sizeof(Target);
  static const uint opcode =
      From::is_float && To::is_float ? (keeps_width ? /* OpCopyObject */ 83 : /* OpFConvert */ 115)
      : From::is_float ? (To::is_signed ? /* OpConvertFToS */ 110 : /* OpConvertFToU */ 109)
      : To::is_float ? (From::is_signed ? /* OpConvertSToF */ 111 : /* OpConvertUToF */ 112)
      : keeps_width ? (From::is_signed == To::is_signed ? 83 : /* OpBitcast */ 124)
      : adds_zeros ? /* OpUConvert */ 113 : /* OpSConvert */ 114;
  // OpUConvert gives only unsigned types.
  static const bool takes_two_steps = opcode == 113 && To::is_signed;
};

template <typename Source, typename Target, bool TakesTwoSteps = __conversion<Source, Target>::takes_two_steps>
class ConversionSelector {
  template <typename Result, typename T>
  static Result Convert(T a) { return __unary<__conversion<Source, Target>::opcode, Result>(a); }
};

template <typename Source, typename Target>
class ConversionSelector<Source, Target, true> {
  template <typename Result, typename T>
  static Result Convert(T a) {
    using Widened = typename __with_component<Result, typename __unsigned<sizeof(Target)>::type>::type;
    return __unary</* OpBitcast */ 124, Result>(__unary</* OpUConvert */ 113, Widened>(a));
  }
};

}  // namespace util
}  // namespace vk
)hlsl"
