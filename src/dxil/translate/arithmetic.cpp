// Conversions, and the mathematics that takes more than one row of select.def can say.

#include "base/by_class.h"
#include "dxil/translate/select.h"

namespace sheen::dxil {
namespace {

using bc::Binary;
using bc::Module;
using bc::Predicate;
using bc::Value;

Scalar source_scalar(const Translator& t) { return t.type(t.operand(0)).scalar; }

Value all_ones(Translator& t, bc::TypeRef type) { return t.filled(type, UINT64_MAX); }

// Before model 6.9, the operations that classify a float take only 32 bits. Widening keeps every class but that of the
// subnormals.
Value classified_operand(Translator& t) {
  const bool stays_half = source_scalar(t) == Scalar::Float16 && t.unit.has_model(9);
  return stays_half ? t.argument(0) : t.convert(t.argument(0), source_scalar(t), Scalar::Float32);
}

void classify(Translator& t, DxOp op) {
  const Value operand = classified_operand(t);
  t.define(t.dx(op, t.type_of(operand), {operand}));
}

// The accumulator, which the IR has last, comes first.
void accumulate(Translator& t, DxOp op, bc::TypeRef overload) {
  bc::Values arguments{t.argument(2)};
  arguments.append(t.scalars(t.operand(0)));
  arguments.append(t.scalars(t.operand(1)));
  t.define(t.dx(op, overload, arguments));
}

}  // namespace

// Direct3D defines an integer division by zero as all ones, but DXIL may not spell it out.
void translate_division(Translator& t) {
  const Scalar scalar = t.result().scalar;
  const Value divisor = t.argument(1);
  if (!is_float(scalar) && divisor.is(bc::ValueKind::Constant) && divisor == t.bitcode.null(t.type_of(divisor)))
    return t.define(all_ones(t, t.type_of(divisor)));
  const bool has_sign = is_float(scalar) || is_signed(scalar);
  const Binary quotient = has_sign ? Binary::SDiv : Binary::UDiv, remainder = has_sign ? Binary::SRem : Binary::URem;
  t.define(t.binary(t.inst().op == Op::Div ? quotient : remainder, {t.argument(0), divisor}));
}

// LLVM 3.7 has no negation. A float is taken from negative zero, so that zero too changes its sign.
void translate_negation(Translator& t) {
  const Scalar scalar = t.result().scalar;
  const uint32_t width = register_type(scalar) == Module::kHalf ? 16 : storage_bits(scalar);
  const Value zero = t.filled(t.held_type(t.result()), is_float(scalar) ? uint64_t{1} << (width - 1) : 0);
  t.define(t.binary(Binary::Sub, {zero, t.argument(0)}));
}

void translate_not(Translator& t) {
  t.define(t.binary(Binary::Xor, {t.argument(0), all_ones(t, t.held_type(t.result()))}));
}

// DXC's linker crashes when it inlines a `mad` of which a factor is zero. Code that is not meant to be fast has none.
void translate_mad(Translator& t) {
  const Options& options = t.unit.options();
  const bc::Values operands = t.arguments();
  if (t.function.linkage == ir::Linkage::Exported && (options.model == kOfflineModel || options.optimization == 0) &&
      !t.is_precise()) {
    return t.define(t.binary(Binary::Add, {t.binary(Binary::Mul, {operands[0], operands[1]}), operands[2]}));
  }
  const DxOp op = ByClass<DxOp>{DxOp::FMad, DxOp::IMad, DxOp::UMad}.of(t.result().scalar);
  t.define(t.dx(op, t.type_of(operands[0]), operands));
}

void translate_select(Translator& t) { t.define(t.select({t.argument(0), t.argument(1), t.argument(2)})); }

void translate_convert(Translator& t) { t.define(t.convert(t.argument(0), source_scalar(t), t.result().scalar)); }

void translate_bitcast(Translator& t) { t.define(t.cast(bc::Cast::Bitcast, t.argument(0), t.held_type(t.result()))); }

void translate_is_nan(Translator& t) { classify(t, DxOp::IsNaN); }
void translate_is_inf(Translator& t) { classify(t, DxOp::IsInf); }
void translate_is_finite(Translator& t) { classify(t, DxOp::IsFinite); }

void translate_is_normal(Translator& t) {
  if (source_scalar(t) != Scalar::Float16 || t.unit.has_model(9)) return classify(t, DxOp::IsNormal);
  constexpr float kLeastNormalHalf = 0x1p-14F;
  const Value wide = classified_operand(t);
  const Value is_normal = t.dx(DxOp::IsNormal, Module::kFloat, {wide});
  const Value magnitude = t.dx(DxOp::FAbs, Module::kFloat, {wide});
  t.define(t.binary(Binary::And,
                    {is_normal, t.compare(Predicate::OrderedGe, {magnitude, t.bitcode.f32(kLeastNormalHalf)})}));
}

// DXIL counts from the highest bit, and the IR from the lowest.
void translate_first_bit_high(Translator& t) {
  const Scalar scalar = source_scalar(t);
  const Value operand = t.argument(0);
  const Value from_top = t.dx(is_signed(scalar) ? DxOp::FirstbitSHi : DxOp::FirstbitHi, t.type_of(operand), {operand});
  const Value none = all_ones(t, t.type_of(from_top));
  const Value top = t.filled(t.type_of(from_top), t.bitcode[register_type(scalar)].count - 1);
  const Value from_bottom = t.binary(Binary::Sub, {top, from_top});
  t.define(t.select({t.compare(Predicate::Eq, {from_top, none}), none, from_bottom}));
}

void translate_dot(Translator& t) {
  constexpr DxOp kDots[] = {DxOp::Dot2, DxOp::Dot3, DxOp::Dot4};
  const ir::Type& type = t.type(t.operand(0));
  const bc::TypeRef overload = t.held_type(type);
  t.define(t.dx(type.is_long_vector() ? DxOp::FDot : kDots[type.columns - 2], overload, t.arguments()));
}

void translate_add_carry(Translator& t) {
  const Value sum = t.dx(DxOp::UAddc, Module::kI32, t.arguments());
  t.define(bc::Values{t.field(sum, 0), t.to_stored(t.field(sum, 1))});
}

void translate_dot2_add(Translator& t) { accumulate(t, DxOp::Dot2AddHalf, Module::kFloat); }

void translate_dot4_add(Translator& t) {
  accumulate(t, is_signed(t.result().scalar) ? DxOp::Dot4AddI8Packed : DxOp::Dot4AddU8Packed, Module::kI32);
}

void translate_pack(Translator& t) {
  bc::Values arguments{t.i8(t.inst().mode)};
  arguments.append(t.scalars(t.operand(0)));
  t.define(t.dx(DxOp::Pack4x8, register_type(source_scalar(t)), arguments));
}

void translate_unpack(Translator& t) {
  const Scalar scalar = t.result().scalar;
  t.define_fields(t.dx(DxOp::Unpack4x8, register_type(scalar), {t.i8(is_signed(scalar) ? 1 : 0), t.argument(0)}));
}

// The validator refuses the derivative of a constant infinity. That is the difference of two, which it allows.
void translate_derivative(Translator& t) {
  // By ir::DerivativeKind.
  constexpr DxOp kOps[] = {DxOp::DerivCoarseX, DxOp::DerivCoarseY, DxOp::DerivCoarseX,
                           DxOp::DerivCoarseY, DxOp::DerivFineX,   DxOp::DerivFineY};
  const Value operand = t.argument(0);
  t.define(is_infinite(t, operand) ? t.binary(Binary::Sub, {operand, operand})
                                   : t.dx(kOps[t.inst().mode], t.type_of(operand), {operand}));
}

}  // namespace sheen::dxil
