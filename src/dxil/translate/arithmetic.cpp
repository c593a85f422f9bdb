// Arithmetic, comparisons, conversions, and the operations that DXIL has for mathematics.

#include <array>

#include "dxil/translate/translator.h"

namespace sheen::dxil {
namespace {

using bc::Binary;
using bc::Module;
using bc::Predicate;
using bc::Value;

// What an IR opcode becomes for floats, signed integers and unsigned ones.
template <typename Choice>
struct ByClass {
  Choice real, with_sign, without_sign;

  Choice of(Scalar scalar) const {
    if (is_float(scalar)) return real;
    return is_signed(scalar) ? with_sign : without_sign;
  }
};

template <typename Choice>
constexpr ByClass<Choice> always(Choice choice) {
  return {choice, choice, choice};
}

enum class Form : uint8_t { Other, Binary, Compare, Call };

struct Row {
  Form form = Form::Other;
  ByClass<Binary> binary{};
  ByClass<Predicate> predicate{};
  ByClass<DxOp> call{};  // Overloaded on the first operand's type.
};

constexpr auto kRows = [] {
  std::array<Row, std::size(ir::kOpTable)> rows{};
  const auto binary = [&](Op op, ByClass<Binary> choice) { rows[static_cast<size_t>(op)] = {Form::Binary, choice}; };
  const auto compare = [&](Op op, ByClass<Predicate> choice) {
    rows[static_cast<size_t>(op)] = {Form::Compare, {}, choice};
  };
  const auto call = [&](Op op, ByClass<DxOp> choice) {
    rows[static_cast<size_t>(op)] = {.form = Form::Call, .call = choice};
  };
  binary(Op::Add, always(Binary::Add));
  binary(Op::Sub, always(Binary::Sub));
  binary(Op::Mul, always(Binary::Mul));
  binary(Op::Div, {Binary::SDiv, Binary::SDiv, Binary::UDiv});
  binary(Op::Rem, {Binary::SRem, Binary::SRem, Binary::URem});
  binary(Op::And, always(Binary::And));
  binary(Op::Or, always(Binary::Or));
  binary(Op::Xor, always(Binary::Xor));
  binary(Op::Shl, always(Binary::Shl));
  binary(Op::Shr, {Binary::LShr, Binary::AShr, Binary::LShr});
  compare(Op::Eq, {Predicate::OrderedEq, Predicate::Eq, Predicate::Eq});
  compare(Op::Ne, {Predicate::UnorderedNe, Predicate::Ne, Predicate::Ne});
  compare(Op::Lt, {Predicate::OrderedLt, Predicate::SLt, Predicate::ULt});
  compare(Op::Le, {Predicate::OrderedLe, Predicate::SLe, Predicate::ULe});
  compare(Op::Gt, {Predicate::OrderedGt, Predicate::SGt, Predicate::UGt});
  compare(Op::Ge, {Predicate::OrderedGe, Predicate::SGe, Predicate::UGe});
  call(Op::Min, {DxOp::FMin, DxOp::IMin, DxOp::UMin});
  call(Op::Max, {DxOp::FMax, DxOp::IMax, DxOp::UMax});
  call(Op::Mad, {DxOp::FMad, DxOp::IMad, DxOp::UMad});
  for (const auto& [op, target] : std::initializer_list<std::pair<Op, DxOp>>{
           {Op::Abs, DxOp::FAbs},
           {Op::Saturate, DxOp::Saturate},
           {Op::Fma, DxOp::Fma},
           {Op::Floor, DxOp::RoundDown},
           {Op::Ceil, DxOp::RoundUp},
           {Op::Round, DxOp::RoundNearest},
           {Op::Trunc, DxOp::RoundToZero},
           {Op::Frac, DxOp::Frc},
           {Op::Sqrt, DxOp::Sqrt},
           {Op::Rsqrt, DxOp::Rsqrt},
           {Op::Exp2, DxOp::Exp},
           {Op::Log2, DxOp::Log},
           {Op::Sin, DxOp::Sin},
           {Op::Cos, DxOp::Cos},
           {Op::Tan, DxOp::Tan},
           {Op::Asin, DxOp::Asin},
           {Op::Acos, DxOp::Acos},
           {Op::Atan, DxOp::Atan},
           {Op::Sinh, DxOp::Hsin},
           {Op::Cosh, DxOp::Hcos},
           {Op::Tanh, DxOp::Htan},
           {Op::ReverseBits, DxOp::Bfrev},
           {Op::CountBits, DxOp::Countbits},
           {Op::FirstBitLow, DxOp::FirstbitLo},
           {Op::Msad, DxOp::Msad},
       }) {
    call(op, always(target));
  }
  return rows;
}();

Value all_ones(Translator& t, bc::TypeRef type) { return t.bitcode.number(type, UINT64_MAX); }

// Direct3D defines division by zero as all ones, but DXIL may not spell it out.
Value binary(Translator& t, Binary op, Scalar scalar) {
  const Value right = t.argument(1);
  const bool divides = op >= Binary::UDiv && op <= Binary::SRem && !is_float(scalar);
  if (divides && t.unit.number(right) == 0) return all_ones(t, register_type(scalar));
  return t.binary(op, {t.argument(0), right});
}

Value negate(Translator& t, Scalar scalar) {
  const bc::TypeRef type = register_type(scalar);
  const uint32_t width = type == Module::kHalf ? 16 : storage_bits(scalar);
  return t.binary(Binary::Sub,
                  {t.bitcode.number(type, is_float(scalar) ? uint64_t{1} << (width - 1) : 0), t.argument(0)});
}

// DXIL counts from the highest bit.
Value first_bit_high(Translator& t, Scalar scalar) {
  const bc::TypeRef type = register_type(scalar);
  const Value from_top = t.dx(is_signed(scalar) ? DxOp::FirstbitSHi : DxOp::FirstbitHi, type, {t.argument(0)});
  const Value none = all_ones(t, Module::kI32);
  const Value from_bottom = t.binary(Binary::Sub, {t.i32(t.bitcode[type].count - 1), from_top});
  return t.select({t.compare(Predicate::Eq, {from_top, none}), none, from_bottom});
}

// These operations take only 32-bit floats. Widening keeps every class but that of the subnormals.
Value classify(Translator& t, DxOp op, Scalar scalar) {
  const Value wide = t.convert(t.argument(0), scalar, Scalar::Float32);
  const Value is_in_class = t.dx(op, Module::kFloat, {wide});
  if (op != DxOp::IsNormal || scalar != Scalar::Float16) return is_in_class;
  constexpr float kLeastNormalHalf = 0x1p-14F;
  const Value magnitude = t.dx(DxOp::FAbs, Module::kFloat, {wide});
  return t.binary(Binary::And,
                  {is_in_class, t.compare(Predicate::OrderedGe, {magnitude, t.bitcode.f32(kLeastNormalHalf)})});
}

// A constant of minimum precision may be infinite only as DXIL writes it.
bool is_infinite(Translator& t, Value value) {
  const uint64_t bits = t.unit.number(value).value_or(0);
  return t.type_of(value) == Module::kHalf ? (bits & 0x7FFF) == 0x7C00 : (bits & 0x7FFF'FFFF) == 0x7F80'0000;
}

// DXIL may not spell out these functions of infinity. A sum that gives it is no constant to the validator.
Value call_on_arguments(Translator& t, DxOp op, Scalar scalar) {
  bc::Values arguments = t.arguments();
  if ((op == DxOp::Asin || op == DxOp::Acos || op == DxOp::Log) && is_infinite(t, arguments[0])) {
    arguments[0] = t.binary(Binary::Add, {arguments[0], arguments[0]});
  }
  return t.dx(op, register_type(scalar), arguments);
}

Value derivative(Translator& t, Scalar scalar) {
  // By ir::DerivativeKind.
  constexpr DxOp kOps[] = {DxOp::DerivCoarseX, DxOp::DerivCoarseY, DxOp::DerivCoarseX,
                           DxOp::DerivCoarseY, DxOp::DerivFineX,   DxOp::DerivFineY};
  // Nor the derivative of infinity, which is the difference of two.
  if (is_infinite(t, t.argument(0))) return t.binary(Binary::Sub, {t.argument(0), t.argument(0)});
  return t.dx(kOps[t.inst().mode], register_type(scalar), {t.argument(0)});
}

// The accumulator, which the IR has last, comes first.
Value accumulate(Translator& t, DxOp op, bc::TypeRef overload) {
  bc::Values arguments{t.argument(2)};
  arguments.append(t.scalars(t.operand(0)));
  arguments.append(t.scalars(t.operand(1)));
  return t.dx(op, overload, arguments);
}

Value pack_bytes(Translator& t, Scalar scalar) {
  bc::Values arguments{t.i8(t.inst().mode)};
  arguments.append(t.scalars(t.operand(0)));
  return t.dx(DxOp::Pack4x8, register_type(scalar), arguments);
}

// Gives none for an opcode that is not of this kind.
Value scalar_result(Translator& t, Scalar scalar) {
  const bc::TypeRef type = register_type(scalar);
  switch (t.inst().op) {
    case Op::Neg: return negate(t, scalar);
    case Op::Not: return t.binary(Binary::Xor, {t.argument(0), all_ones(t, type)});
    case Op::Select: return t.select({t.argument(0), t.argument(1), t.argument(2)});
    case Op::Convert: return t.convert(t.argument(0), scalar, t.result().scalar);
    case Op::Bitcast: return t.cast(bc::Cast::Bitcast, t.argument(0), register_type(t.result().scalar));
    case Op::FirstBitHigh: return first_bit_high(t, scalar);
    case Op::IsNan: return classify(t, DxOp::IsNaN, scalar);
    case Op::IsInf: return classify(t, DxOp::IsInf, scalar);
    case Op::IsFinite: return classify(t, DxOp::IsFinite, scalar);
    case Op::IsNormal: return classify(t, DxOp::IsNormal, scalar);
    case Op::F32ToF16: return t.dx(DxOp::LegacyF32ToF16, {t.argument(0)});
    case Op::F16ToF32: return t.dx(DxOp::LegacyF16ToF32, {t.argument(0)});
    case Op::MakeDouble: return t.dx(DxOp::MakeDouble, Module::kDouble, t.arguments());
    case Op::Derivative: return derivative(t, scalar);
    case Op::Dot: {
      constexpr DxOp kDots[] = {DxOp::Dot2, DxOp::Dot3, DxOp::Dot4};
      return t.dx(kDots[t.type(t.operand(0)).columns - 2], type, t.arguments());
    }
    case Op::Dot2Add: return accumulate(t, DxOp::Dot2AddHalf, Module::kFloat);
    case Op::Dot4AddPacked:
      return accumulate(t, is_signed(t.result().scalar) ? DxOp::Dot4AddI8Packed : DxOp::Dot4AddU8Packed, Module::kI32);
    case Op::Pack4x8: return pack_bytes(t, scalar);
    default: return {};
  }
}

void construct(Translator& t) {
  bc::Values values;
  for (const ir::Value member : t.body.operands(t.current)) {
    for (uint32_t at = 0; at < t.type(member).components(); ++at) values.push_back(t.raw(member, at));
  }
  t.define(values);
}

bool translate_composite(Translator& t) {
  switch (t.inst().op) {
    case Op::Construct: construct(t); break;
    case Op::Extract: t.define_as_part(t.operand(0), t.inst().imm * t.result().components()); break;
    case Op::SplitDouble: t.define_fields(t.dx(DxOp::SplitDouble, Module::kDouble, {t.argument(0)})); break;
    case Op::AddCarry: {
      const Value sum = t.dx(DxOp::UAddc, Module::kI32, t.arguments());
      t.define(bc::Values{t.field(sum, 0), t.to_stored(t.field(sum, 1))});
      break;
    }
    case Op::Unpack4x8: {
      const Scalar scalar = t.result().scalar;
      t.define_fields(t.dx(DxOp::Unpack4x8, register_type(scalar), {t.i8(is_signed(scalar) ? 1 : 0), t.argument(0)}));
      break;
    }
    default: return false;
  }
  return true;
}

}  // namespace

bool translate_arithmetic(Translator& t) {
  if (t.inst().operand_count == 0) return false;
  const Row& row = kRows[static_cast<size_t>(t.inst().op)];
  const Scalar scalar = t.type(t.operand(0)).scalar;
  Value result;
  switch (row.form) {
    case Form::Binary: result = binary(t, row.binary.of(scalar), scalar); break;
    case Form::Compare: result = t.compare(row.predicate.of(scalar), {t.argument(0), t.argument(1)}); break;
    case Form::Call: result = call_on_arguments(t, row.call.of(scalar), scalar); break;
    case Form::Other: result = scalar_result(t, scalar); break;
  }
  if (!result) return translate_composite(t);
  t.define(result);
  return true;
}

}  // namespace sheen::dxil
