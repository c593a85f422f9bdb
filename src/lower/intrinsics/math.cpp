// Mathematics that works component by component.

#include <numbers>

#include "lower/intrinsics/emitter.h"

namespace sheen::lower::intrinsics {
namespace {

constexpr Direct kMathOps[] = {
    {Intrinsic::Max, Op::Max},
    {Intrinsic::Min, Op::Min},
    {Intrinsic::Saturate, Op::Saturate},
    {Intrinsic::Lerp, Op::Lerp},
    {Intrinsic::Acos, Op::Acos},
    {Intrinsic::And, Op::And},
    {Intrinsic::Asin, Op::Asin},
    {Intrinsic::Atan, Op::Atan},
    {Intrinsic::Atan2, Op::Atan2},
    {Intrinsic::Ceil, Op::Ceil},
    {Intrinsic::Clamp, Op::Clamp},
    {Intrinsic::Cos, Op::Cos},
    {Intrinsic::Cosh, Op::Cosh},
    {Intrinsic::CountBits, Op::CountBits},
    {Intrinsic::Exp, Op::Exp},
    {Intrinsic::Exp2, Op::Exp2},
    {Intrinsic::F16ToF32, Op::F16ToF32},
    {Intrinsic::F32ToF16, Op::F32ToF16},
    {Intrinsic::FirstBitHigh, Op::FirstBitHigh},
    {Intrinsic::FirstBitLow, Op::FirstBitLow},
    {Intrinsic::Floor, Op::Floor},
    {Intrinsic::Fma, Op::Fma},
    {Intrinsic::Fmod, Op::Fmod},
    {Intrinsic::Frac, Op::Frac},
    {Intrinsic::IsFinite, Op::IsFinite},
    {Intrinsic::IsInf, Op::IsInf},
    {Intrinsic::IsNan, Op::IsNan},
    {Intrinsic::IsNormal, Op::IsNormal},
    {Intrinsic::Log, Op::Log},
    {Intrinsic::Log2, Op::Log2},
    {Intrinsic::Mad, Op::Mad},
    {Intrinsic::NonUniform, Op::NonUniform},
    {Intrinsic::Or, Op::Or},
    {Intrinsic::Pow, Op::Pow},
    {Intrinsic::ReverseBits, Op::ReverseBits},
    {Intrinsic::Round, Op::Round},
    {Intrinsic::Rsqrt, Op::Rsqrt},
    {Intrinsic::Select, Op::Select},
    {Intrinsic::Sin, Op::Sin},
    {Intrinsic::Sinh, Op::Sinh},
    {Intrinsic::SmoothStep, Op::SmoothStep},
    {Intrinsic::Sqrt, Op::Sqrt},
    {Intrinsic::Step, Op::Step},
    {Intrinsic::Tan, Op::Tan},
    {Intrinsic::Tanh, Op::Tanh},
    {Intrinsic::Trunc, Op::Trunc},
};

constexpr int64_t kSignBit = 0x80000000, kExponentBits = 0x7F800000;
constexpr int64_t kBitsOfOneHalf = 0x3F000000, kFractionWidth = 23;

Value sign(const Emitter& emit, Value x) {
  ir::Builder& b = emit.builder;
  const auto count_of = [&](Op comparison) {
    return b.convert(b.compare(comparison, x, emit.integer(x, 0)), Scalar::Int32);
  };
  if (is_unsigned(b.type(x).scalar)) return count_of(Op::Ne);
  if (emit.target().has_sign_operation) return b.convert(b.unary(Op::Sign, x), Scalar::Int32);
  // This is done in integers, since converting a double's sign would need an optional feature.
  const Value is_positive = count_of(Op::Gt);
  return b.binary(Op::Sub, is_positive, count_of(Op::Lt));
}

// A scalar or vector.
Value composite_row(const Emitter& emit, std::span<const Value> operands) {
  ir::Builder& b = emit.builder;
  const Value x = operands[0];
  switch (emit.call.intrinsic) {
    case Intrinsic::Abs: return is_unsigned(b.type(x).scalar) ? x : b.unary(Op::Abs, x);
    case Intrinsic::Degrees: return b.binary(Op::Mul, x, emit.real(x, 180 / std::numbers::pi));
    case Intrinsic::Radians: return b.binary(Op::Mul, x, emit.real(x, std::numbers::pi / 180));
    case Intrinsic::Ldexp: return b.binary(Op::Mul, b.unary(Op::Exp2, operands[1]), x);
    case Intrinsic::Log10:
      return b.binary(Op::Mul, b.unary(Op::Log2, x), emit.real(x, std::numbers::ln2 / std::numbers::ln10));
    case Intrinsic::Rcp: return b.binary(Op::Div, emit.real(x, 1), x);
    default: return sign(emit, x);
  }
}

// Applies `function` to each row of the first argument.
template <typename Function>
Value map_rows(const Emitter& emit, Function function) {
  return emit.by_rows(emit.builder.type_of(emit.argument(0)), emit.call.arguments.first(1),
                      [&](TypeId, std::span<const Value> row) { return function(row[0]); });
}

Value lower_frexp(const Emitter& emit) {
  ir::Builder& b = emit.builder;
  const auto with = [&](Op op, Value bits, int64_t number) { return b.binary(op, bits, emit.integer(bits, number)); };
  const auto unless_zero = [&](Value x, Value part) {
    return b.select(b.compare(Op::Ne, x, emit.real(x, 0)), part, emit.real(x, 0));
  };
  emit.set(1, map_rows(emit, [&](Value x) {
             const Value biased = with(Op::And, b.bitcast(x, Scalar::Int32), kExponentBits);
             const Value exponent = with(Op::Shr, with(Op::Sub, biased, kBitsOfOneHalf), kFractionWidth);
             return unless_zero(x, b.convert(exponent, Scalar::Float32));
           }));
  const int64_t kept = kFractionBits | (emit.target().frexp_keeps_sign ? kSignBit : 0);
  return map_rows(emit, [&](Value x) {
    const Value mantissa = with(Op::Or, with(Op::And, b.bitcast(x, Scalar::Uint32), kept), kBitsOfOneHalf);
    return unless_zero(x, b.bitcast(mantissa, Scalar::Float32));
  });
}

}  // namespace

Value lower_math(const Emitter& emit) {
  ir::Builder& b = emit.builder;
  if (const Direct* direct = find_row(kMathOps, emit.call.intrinsic)) return emit.each_row(direct->op);
  switch (emit.call.intrinsic) {
    case Intrinsic::Frexp: return lower_frexp(emit);
    case Intrinsic::Modf:
      emit.set(1, map_rows(emit, [&](Value x) { return b.unary(Op::Trunc, x); }));
      return map_rows(emit, [&](Value x) { return b.binary(Op::Sub, x, b.unary(Op::Trunc, x)); });
    case Intrinsic::SinCos:
      emit.set(1, map_rows(emit, [&](Value x) { return b.unary(Op::Sin, x); }));
      emit.set(2, map_rows(emit, [&](Value x) { return b.unary(Op::Cos, x); }));
      return {};
    default:
      return emit.by_rows(emit.call.result_type, emit.call.arguments,
                          [&](TypeId, std::span<const Value> row) { return composite_row(emit, row); });
  }
}

}  // namespace sheen::lower::intrinsics
