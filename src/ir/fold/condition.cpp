// Folds of comparisons and selects.

#include "ir/fold/folder.h"
#include "ir/number.h"

namespace sheen::ir {
namespace {

bool is_equality(Op op) { return op == Op::Eq || op == Op::Ne; }

// Compares values as they were before both were widened.
Value compare_narrow(Folder& f) {
  const Value source = f.match(f.a(), Op::Convert).a;
  if (!source || (f.scalar_of(source) == Scalar::Bool && !is_equality(f.op))) return {};
  const Value a = before_widening(f, f.a(), f.scalar_of(source));
  const Value b = a ? before_widening(f, f.b(), f.scalar_of(source)) : Value();
  return b ? f.emit(f.op, a, b) : Value();
}

// Undoes a step that loses nothing on the constant instead.
Value compare_equal_to_constant(Folder& f) {
  Builder& builder = f.builder;
  if (const Match sum = f.match(f.a(), Op::Add); sum.b.is_constant()) {
    return f.emit(f.op, sum.a, builder.binary(Op::Sub, f.b(), sum.b));
  }
  if (const Match difference = f.match(f.a(), Op::Sub); difference && f.bits_of(f.b()) == 0U) {
    return f.emit(f.op, difference.a, difference.b);
  }
  const Value original = before_sign_change(f, f.a());
  return original ? f.emit(f.op, original, builder.convert(f.b(), f.scalar_of(original))) : Value();
}

Value compare_integer_to_constant(Folder& f) {
  const Scalar scalar = f.scalar_of(f.a());
  const auto bound = f.bits_of(f.b());
  if (!bound) return {};
  const uint64_t most = possible_bits(f, f.a());
  if (is_equality(f.op)) return (*bound & ~most) != 0 ? f.integer(f.op == Op::Ne) : compare_equal_to_constant(f);
  if (is_signed(scalar) && ((most | *bound) & sign_bit(scalar)) != 0) return {};
  const bool wants_below = f.op == Op::Lt || f.op == Op::Le;
  const bool splits_below_bound = f.op == Op::Lt || f.op == Op::Ge;
  if (splits_below_bound && *bound == 0) return f.integer(!wants_below);
  if (splits_below_bound ? most < *bound : most <= *bound) return f.integer(wants_below);
  if (*bound != (splits_below_bound ? 1 : 0)) return {};
  return f.emit(wants_below ? Op::Eq : Op::Ne, f.a(), f.constants.zero(f.builder.type_of(f.a())));
}

Value select_boolean(Folder& f) {
  const Value condition = f.a();
  const auto if_true = f.b() == condition ? 1 : f.bits_of(f.b());
  const auto if_false = f.c() == condition ? 0 : f.bits_of(f.c());
  if (if_true == 1U) return if_false == 0U ? condition : f.emit(Op::Or, condition, f.c());
  if (if_false == 0U) return f.emit(Op::And, condition, f.b());
  if (if_true == 0U) return f.emit(Op::And, f.emit(Op::Not, condition), f.c());
  return if_false == 1U ? f.emit(Op::Or, f.emit(Op::Not, condition), f.b()) : Value();
}

Value select_number(Folder& f) {
  const bool has_same_shape = f.shape().kind == f.builder.type(f.a()).kind;
  if (has_same_shape && f.bits_of(f.c()) == 0U && f.b() == f.integer(1)) return f.emit(Op::Convert, f.a());
  return f.builder.module().is_scalarized && is_integer(f.scalar()) ? fold_past_sign_change(f) : Value();
}

Value select_by_constant(Folder& f) {
  if (const auto truth = f.bits_of(f.a())) return *truth != 0 ? f.b() : f.c();
  if (f.shape().is_long_vector()) return {};
  const uint32_t length = f.shape().columns;
  uint32_t picks = 0;
  for (uint32_t lane = 0; lane < length; ++lane) {
    picks |= (f.constants[f.constants.member(f.a(), lane)].bits != 0 ? lane : length + lane) << (8 * lane);
  }
  return f.builder.emit(Op::Shuffle, f.type, {f.b(), f.c()}, {.imm = picks});
}

}  // namespace

Value fold_comparison(Folder& f) {
  const Scalar scalar = f.scalar_of(f.a());
  if (const auto truth = scalar == Scalar::Bool ? f.bits_of(f.b()) : std::nullopt) {
    return (*truth != 0) == (f.op == Op::Eq) ? f.a() : f.emit(Op::Not, f.a());
  }
  if (const Value narrow = compare_narrow(f)) return narrow;
  if (is_float(scalar)) {
    const Match negation = f.b().is_constant() ? f.match(f.a(), Op::Neg) : Match();
    return negation ? f.emit(mirrored(f.op), negation.a, f.builder.unary(Op::Neg, f.b())) : Value();
  }
  if (f.a() == f.b()) return f.integer(f.op == Op::Eq || f.op == Op::Le || f.op == Op::Ge);
  return compare_integer_to_constant(f);
}

Value multiply_by_boolean(Folder& f) {
  for (const size_t position : {1, 0}) {
    const Value condition = before_widening(f, f.operands[position], Scalar::Bool);
    if (condition) return f.builder.select(condition, f.operands[1 - position], f.integer(0));
  }
  return {};
}

Value fold_select(Folder& f) {
  if (f.b() == f.c() || f.constants.is_undefined(f.c())) return f.b();
  if (f.constants.is_undefined(f.b()) || f.constants.is_undefined(f.a())) return f.c();
  if (f.a().is_constant()) return select_by_constant(f);
  if (const auto truth = f.builder.truth_of(f.a())) return *truth ? f.b() : f.c();
  if (const Match negation = f.match(f.a(), Op::Not)) return f.builder.select(negation.a, f.c(), f.b());
  if (const Match inner = f.match(f.b(), Op::Select); inner.a == f.a()) return f.builder.select(f.a(), inner.b, f.c());
  if (const Match inner = f.match(f.c(), Op::Select); inner.a == f.a()) return f.builder.select(f.a(), f.b(), inner.c);
  if (f.builder.type_of(f.a()) == f.type) return select_boolean(f);
  return f.shape().is_numeric() && f.scalar() != Scalar::Bool ? select_number(f) : Value();
}

}  // namespace sheen::ir
