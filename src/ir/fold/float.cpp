// Folds of floating-point arithmetic. The inexact ones may round differently, lose the sign of a zero, or assume
// that no operand is infinite or NaN.

#include <algorithm>
#include <cmath>
#include <utility>

#include "ir/fold/folder.h"
#include "ir/number.h"

namespace sheen::ir {
namespace {

bool is_zero(const Folder& f, Value value) { return f.real_of(value) == 0.0; }

bool is_nan(const Folder& f, Value value) { return std::isnan(f.real_of(value).value_or(0)); }

// Whether a constant made by merging others has not overflowed or underflowed, as they alone might not have.
bool is_ordinary(const Folder& f, Value constant) {
  const bool is_narrow = storage_bits(f.scalar()) == 16 || is_min_precision(f.scalar());
  const double least = is_narrow ? 0x1p-14 : 0x1p-126;
  const double most = is_narrow ? 65504 : 0x1p127;
  for (uint32_t lane = 0; lane < f.shape().columns; ++lane) {
    const double magnitude = std::fabs(f.constants.as_real(f.constants.member(constant, lane)).value_or(0));
    if (!(magnitude >= least && magnitude <= most)) return false;
  }
  return true;
}

// What a negation negates. A product with a negative constant counts, so that `x * c` and `x * -c` become one.
Value negated_term(const Folder& f, Value value) {
  const Match product = f.match_loose(value, Op::Mul);
  if (f.real_of(product.b).value_or(0) < 0) return f.emit(Op::Mul, product.a, f.emit(Op::Neg, product.b));
  return f.match(value, Op::Neg).a;
}

Value add_inexactly(Folder& f) {
  if (is_zero(f, f.b())) return f.a();
  if (const Match sub = f.match_loose(f.b(), Op::Sub); sub.b == f.a() && f.allows_algebra()) return sub.a;
  if (!f.b().is_constant()) return {};
  if (const Match sum = f.match_loose(f.a(), Op::Add); sum.b.is_constant()) {
    return f.emit(Op::Add, sum.a, f.emit(Op::Add, sum.b, f.b()));
  }
  if (const Match sub = f.match_loose(f.a(), Op::Sub); sub.a.is_constant()) {
    return f.emit(Op::Sub, f.emit(Op::Add, sub.a, f.b()), sub.b);
  }
  return {};
}

Value fold_float_add(Folder& f) {
  if (is_nan(f, f.b())) return f.b();
  if (f.bits_of(f.b()) == sign_bit(f.scalar())) return f.a();
  if (const Value term = negated_term(f, f.b())) return f.emit(Op::Sub, f.a(), term);
  if (const Value term = negated_term(f, f.a())) return f.emit(Op::Sub, f.b(), term);
  return f.allows_inexact() ? add_inexactly(f) : Value();
}

Value cancel_terms(Folder& f) {
  if (f.a() == f.b()) return f.real(0);
  const Match left = f.match_loose(f.a(), Op::Add);
  if (left.a == f.b()) return left.b;
  if (left.b == f.b()) return left.a;
  const Match right = f.match_loose(f.b(), Op::Add);
  if (right.a == f.a()) return f.emit(Op::Neg, right.b);
  if (right.b == f.a()) return f.emit(Op::Neg, right.a);
  const Match sub = f.match_loose(f.b(), Op::Sub);
  return sub.a == f.a() ? sub.b : Value();
}

Value subtract_inexactly(Folder& f) {
  if (is_zero(f, f.a())) return f.emit(Op::Neg, f.b());
  if (const Value rest = f.allows_algebra() ? cancel_terms(f) : Value()) return rest;
  if (!f.a().is_constant()) return {};
  if (const Match sum = f.match_loose(f.b(), Op::Add); sum.b.is_constant())
    return f.emit(Op::Sub, f.emit(Op::Sub, f.a(), sum.b), sum.a);
  const Match sub = f.match_loose(f.b(), Op::Sub);
  return sub.a.is_constant() ? f.emit(Op::Add, sub.b, f.emit(Op::Sub, f.a(), sub.a)) : Value();
}

Value fold_float_sub(Folder& f) {
  if (is_nan(f, f.a())) return f.a();
  if (f.b().is_constant()) return f.emit(Op::Add, f.a(), f.emit(Op::Neg, f.b()));
  if (const Value term = negated_term(f, f.b())) return f.emit(Op::Add, f.a(), term);
  return f.allows_inexact() ? subtract_inexactly(f) : Value();
}

Value multiply_inexactly(Folder& f) {
  if (is_zero(f, f.b())) return f.real(0);
  if (!f.b().is_constant()) return f.allows_algebra() ? multiply_by_boolean(f) : Value();
  if (const Match product = f.match_loose(f.a(), Op::Mul); product.b.is_constant()) {
    const Value factor = f.emit(Op::Mul, product.b, f.b());
    if (is_ordinary(f, factor)) return f.emit(Op::Mul, product.a, factor);
  }
  return {};
}

Value fold_float_mul(Folder& f) {
  if (is_nan(f, f.b())) return f.b();
  const auto factor = f.real_of(f.b());
  if (factor == 1.0) return f.a();
  if (factor == -1.0) return f.emit(Op::Neg, f.a());
  if (const Match neg = f.match(f.a(), Op::Neg); neg && (f.b().is_constant() || f.match(f.b(), Op::Neg))) {
    return f.emit(Op::Mul, neg.a, f.emit(Op::Neg, f.b()));
  }
  if (const Match abs = f.match(f.a(), Op::Abs); abs && f.a() == f.b()) return f.emit(Op::Mul, abs.a, abs.a);
  return f.allows_inexact() ? multiply_inexactly(f) : Value();
}

Value fold_float_div(Folder& f) {
  if (is_nan(f, f.a())) return f.a();
  if (is_nan(f, f.b())) return f.b();
  if (f.b().is_constant()) {
    int exponent = 0;
    const bool is_power_of_two = std::fabs(std::frexp(f.real_of(f.b()).value_or(0), &exponent)) == 0.5;
    if (!is_power_of_two && !f.allows_inexact()) return {};
    const Value reciprocal = f.emit(Op::Div, f.real(1), f.b());
    return is_ordinary(f, reciprocal) ? f.emit(Op::Mul, f.a(), reciprocal) : Value();
  }
  if (!f.allows_inexact()) return {};
  if (is_zero(f, f.a())) return f.a();
  if (f.real_of(f.a()) != 1.0 || !f.allows_algebra()) return {};
  if (const Match root = f.match_loose(f.b(), Op::Sqrt)) return f.emit(Op::Rsqrt, root.a);
  const Match quotient = f.match_loose(f.b(), Op::Div);
  return quotient ? f.emit(Op::Div, quotient.b, quotient.a) : Value();
}

Value fold_float_neg(Folder& f) {
  if (const Match neg = f.match(f.a(), Op::Neg)) return neg.a;
  if (const Match product = f.match_loose(f.a(), Op::Mul); product.b.is_constant()) {
    return f.emit(Op::Mul, product.a, f.emit(Op::Neg, product.b));
  }
  const Match sub = f.allows_algebra() ? f.match_loose(f.a(), Op::Sub) : Match();
  return sub ? f.emit(Op::Sub, sub.b, sub.a) : Value();
}

Value fold_float_abs(Folder& f) {
  if (const Match neg = f.match(f.a(), Op::Neg)) return f.emit(Op::Abs, neg.a);
  return f.match(f.a(), Op::Abs) || f.match(f.a(), Op::Saturate) ? f.a() : Value();
}

bool may_saturate(const Folder& f) { return f.allows_algebra() && f.builder.module().is_scalarized; }

Value fold_float_min_max(Folder& f) {
  if (f.a() == f.b()) return f.a();
  const auto bound = f.real_of(f.b());
  if (!bound) return {};
  if (f.match(f.a(), Op::Saturate) && (f.op == Op::Min ? *bound >= 1 : *bound <= 0)) return f.a();
  if (const Match inner = f.match(f.a(), f.op); inner.b.is_constant()) {
    return f.emit(f.op, inner.a, f.emit(f.op, inner.b, f.b()));
  }
  const Match lower = f.op == Op::Min && *bound == 1 && may_saturate(f) ? f.match_loose(f.a(), Op::Max) : Match();
  return lower && is_zero(f, lower.b) ? f.emit(Op::Saturate, lower.a) : Value();
}

Value fold_saturate(Folder& f) {
  if (const Match lower = f.match(f.a(), Op::Max); lower && is_zero(f, lower.b)) return f.emit(Op::Saturate, lower.a);
  return f.match(f.a(), Op::Saturate) ? f.a() : Value();
}

Value fold_float_mad(Folder& f) {
  const double factor = std::fabs(f.real_of(f.b()).value_or(2));
  const bool is_inexact = f.allows_algebra();
  if (is_inexact && is_zero(f, f.c())) return f.emit(Op::Mul, f.a(), f.b());
  const bool product_folds = factor == 1 || (is_inexact && (factor == 0 || f.a().is_constant()));
  return product_folds ? f.emit(Op::Add, f.emit(Op::Mul, f.a(), f.b()), f.c()) : Value();
}

Value fold_inexact_function(Folder& f) {
  if (f.op == Op::Lerp) {
    if ((f.a() == f.b() && f.allows_algebra()) || is_zero(f, f.c())) return f.a();
    return f.real_of(f.c()) == 1.0 ? f.b() : Value();
  }
  if (is_zero(f, f.b())) return f.real(1);
  return f.real_of(f.b()) == 2.0 ? f.emit(Op::Mul, f.a(), f.a()) : Value();
}

}  // namespace

Value fold_float(Folder& f) {
  switch (f.op) {
    case Op::Add: return fold_float_add(f);
    case Op::Sub: return fold_float_sub(f);
    case Op::Mul: return fold_float_mul(f);
    case Op::Div: return fold_float_div(f);
    case Op::Neg: return fold_float_neg(f);
    case Op::Abs: return fold_float_abs(f);
    case Op::Min:
    case Op::Max: return fold_float_min_max(f);
    case Op::Saturate: return fold_saturate(f);
    case Op::Mad: return fold_float_mad(f);
    case Op::Lerp:
    case Op::Pow: return f.allows_inexact() ? fold_inexact_function(f) : Value();
    default: return {};
  }
}

Value fold_rounding(Folder& f) {
  const Op source = f.builder.body()[f.a().inst()].op;
  const Match conversion = f.match(f.a(), Op::Convert);
  const bool is_whole = family_of(source) == Family::Rounding || (conversion && !is_float(f.scalar_of(conversion.a)));
  return is_whole ? f.a() : Value();
}

// Leaves out the terms that a zero cancels. Only where the operands' components are at hand does that save work.
Value fold_dot(Folder& f) {
  Builder& builder = f.builder;
  if (!is_float(f.scalar()) || !f.allows_inexact()) return {};
  if (is_zero(f, f.a()) || is_zero(f, f.b())) return f.real(0);
  if (!builder.module().is_scalarized || builder.type(f.a()).is_long_vector()) return {};
  const Values left = builder.components(f.a());
  const Values right = builder.components(f.b());
  Values kept_left;
  Values kept_right;
  for (size_t lane = 0; lane < left.size(); ++lane) {
    if (is_zero(f, left[lane]) || is_zero(f, right[lane])) continue;
    kept_left.push_back(left[lane]);
    kept_right.push_back(right[lane]);
  }
  if (kept_left.size() == left.size()) return {};
  if (kept_left.empty()) return f.real(0);
  if (kept_left.size() == 1) return f.emit(Op::Mul, kept_left[0], kept_right[0]);
  const TypeId shorter = builder.types().vector(f.scalar(), static_cast<uint32_t>(kept_left.size()));
  const Value first = builder.construct(shorter, kept_left);
  return f.emit(Op::Dot, first, builder.construct(shorter, kept_right));
}

}  // namespace sheen::ir
