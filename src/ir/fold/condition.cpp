// Folds of comparisons and selects.

#include "ir/fold/folder.h"
#include "ir/number.h"

namespace sheen::ir {
namespace {

bool is_equality(Op op) { return op == Op::Eq || op == Op::Ne; }

// A comparison of a converted boolean is decided for each of its two values.
Value compare_boolean(Folder& f, Value boolean) {
  const TypeId operand_type = f.builder.type_of(f.a());
  const auto outcome = [&](int64_t number) {
    return evaluate(f.builder, f.op, f.type, Values{f.constants.integer(operand_type, number), f.b()}, 0);
  };
  const Value if_true = outcome(1);
  const Value if_false = outcome(0);
  return f.bits_of(if_true) && f.bits_of(if_false) ? f.builder.select(boolean, if_true, if_false) : Value();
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
  const Match conversion = f.match(f.a(), Op::Convert);
  const auto is_word = [&](Value value) {
    return f.scalar_of(value) == Scalar::Int32 || f.scalar_of(value) == Scalar::Uint32;
  };
  if (!conversion || !is_word(conversion.a) || !is_word(f.a())) return {};
  return f.emit(f.op, conversion.a, builder.convert(f.b(), f.scalar_of(conversion.a)));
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

Value select_by_constant(Folder& f) {
  if (const auto truth = f.bits_of(f.a())) return *truth != 0 ? f.b() : f.c();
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
  if (f.b().is_constant()) {
    const Value source = scalar == Scalar::Bool ? f.a() : f.match(f.a(), Op::Convert).a;
    if (source && f.scalar_of(source) == Scalar::Bool) return compare_boolean(f, source);
  }
  if (is_float(scalar)) {
    const Match negation = f.b().is_constant() ? f.match(f.a(), Op::Neg) : Match();
    return negation ? f.emit(mirrored(f.op), negation.a, f.builder.unary(Op::Neg, f.b())) : Value();
  }
  if (f.a() == f.b()) return f.integer(f.op == Op::Eq || f.op == Op::Le || f.op == Op::Ge);
  return compare_integer_to_constant(f);
}

Value fold_select(Folder& f) {
  if (f.b() == f.c() || f.constants.is_undefined(f.c())) return f.b();
  if (f.constants.is_undefined(f.b()) || f.constants.is_undefined(f.a())) return f.c();
  if (f.a().is_constant()) return select_by_constant(f);
  if (const auto truth = f.builder.truth_of(f.a())) return *truth ? f.b() : f.c();
  if (const Match negation = f.match(f.a(), Op::Not)) return f.builder.select(negation.a, f.c(), f.b());
  if (const Match inner = f.match(f.b(), Op::Select); inner.a == f.a()) return f.builder.select(f.a(), inner.b, f.c());
  if (const Match inner = f.match(f.c(), Op::Select); inner.a == f.a()) return f.builder.select(f.a(), f.b(), inner.c);
  return f.builder.type_of(f.a()) == f.type ? select_boolean(f) : Value();
}

}  // namespace sheen::ir
