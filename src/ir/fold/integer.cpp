// Folds of integer arithmetic, which wraps, so that all are exact.

#include <bit>

#include "ir/fold/folder.h"
#include "ir/number.h"

namespace sheen::ir {
namespace {

// (x op c) op d is x op (c op d).
Value merge_constants(Folder& f) {
  const Match inner = f.b().is_constant() ? f.match(f.a(), f.op) : Match();
  return inner && inner.b.is_constant() ? f.emit(f.op, inner.a, f.emit(f.op, inner.b, f.b())) : Value();
}

// Moves a constant term into a select, where it merges with the constants of both choices.
Value merge_into_select(Folder& f, size_t position) {
  const Match select = f.operands[1 - position].is_constant() ? f.match(f.operands[position], Op::Select) : Match();
  const auto absorbs = [&](Value choice) {
    return choice.is_constant() || f.match(choice, Op::Add).b.is_constant() || f.match(choice, Op::Sub).a.is_constant();
  };
  if (!select || !absorbs(select.b) || !absorbs(select.c)) return {};
  const auto merged = [&](Value choice) {
    return position == 0 ? f.emit(f.op, choice, f.b()) : f.emit(f.op, f.a(), choice);
  };
  return f.builder.emit(Op::Select, f.type, {select.a, merged(select.b), merged(select.c)});
}

Value fold_integer_add(Folder& f) {
  if (f.bits_of(f.b()) == 0U) return f.a();
  if (const Value select = merge_into_select(f, 0)) return select;
  if (const Match sub = f.match(f.a(), Op::Sub); sub && sub.a.is_constant() && f.b().is_constant()) {
    return f.emit(Op::Sub, f.emit(Op::Add, sub.a, f.b()), sub.b);
  }
  for (const auto& [x, y] : {std::pair(f.a(), f.b()), std::pair(f.b(), f.a())}) {
    if (const Match neg = f.match(x, Op::Neg)) return f.emit(Op::Sub, y, neg.a);
    if (const Match sub = f.match(x, Op::Sub); sub.b == y) return sub.a;
    if (const Match mul = f.match(x, Op::Mul); mul.a == y && mul.b.is_constant()) {
      return f.emit(Op::Mul, y, f.emit(Op::Add, mul.b, f.integer(1)));
    }
  }
  return merge_constants(f);
}

Value fold_integer_sub(Folder& f) {
  if (f.a() == f.b()) return f.integer(0);
  if (f.b().is_constant()) return f.emit(Op::Add, f.a(), f.emit(Op::Neg, f.b()));
  if (f.bits_of(f.a()) == 0U) return f.emit(Op::Neg, f.b());
  if (const Match neg = f.match(f.b(), Op::Neg)) return f.emit(Op::Add, f.a(), neg.a);
  const Match left = f.match(f.a(), Op::Add);
  const Match right = f.match(f.b(), Op::Add);
  if (left.a == f.b()) return left.b;
  if (left.b == f.b()) return left.a;
  if (right.a == f.a()) return f.emit(Op::Neg, right.b);
  if (right.b == f.a()) return f.emit(Op::Neg, right.a);
  if (left.a == right.a && left.b.is_constant() && right.b.is_constant()) return f.emit(Op::Sub, left.b, right.b);
  if (f.a().is_constant() && right.b.is_constant()) return f.emit(Op::Sub, f.emit(Op::Sub, f.a(), right.b), right.a);
  const Match sub = f.match(f.b(), Op::Sub);
  if (sub.a == f.a()) return sub.b;
  if (f.a().is_constant() && sub.a.is_constant()) return f.emit(Op::Add, sub.b, f.emit(Op::Sub, f.a(), sub.a));
  return merge_into_select(f, 1);
}

Value fold_integer_mul(Folder& f) {
  if (!f.b().is_constant()) return multiply_by_boolean(f);
  const auto factor = f.bits_of(f.b());
  if (factor == 0U) return f.b();
  if (factor == 1U) return f.a();
  if (factor == all_ones(f.scalar())) return f.emit(Op::Neg, f.a());
  if (const Match neg = f.match(f.a(), Op::Neg)) return f.emit(Op::Mul, neg.a, f.emit(Op::Neg, f.b()));
  // The addresses of neighbouring elements then share their product.
  if (const Match sum = f.match(f.a(), Op::Add); sum.b.is_constant() && f.builder.module().is_scalarized) {
    const Value product = f.emit(Op::Mul, sum.a, f.b());
    return f.emit(Op::Add, product, f.emit(Op::Mul, sum.b, f.b()));
  }
  if (const Match shift = f.match(f.a(), Op::Shl); shift.b.is_constant()) {
    return f.emit(Op::Mul, shift.a, f.emit(Op::Shl, f.b(), shift.b));
  }
  return merge_constants(f);
}

Value fold_integer_division(Folder& f) {
  const auto divisor = f.bits_of(f.b());
  if (!divisor || *divisor == 0) return {};
  const bool is_quotient = f.op == Op::Div;
  if (*divisor == 1) return is_quotient ? f.a() : f.integer(0);
  const uint64_t most = possible_bits(f, f.a());
  if (is_signed(f.scalar()) && ((most | *divisor) & sign_bit(f.scalar())) != 0) return {};
  if (most < *divisor) return is_quotient ? f.integer(0) : f.a();
  if (!std::has_single_bit(*divisor)) return {};
  return is_quotient ? f.emit(Op::Shr, f.a(), f.integer(static_cast<uint64_t>(std::countr_zero(*divisor))))
                     : f.emit(Op::And, f.a(), f.integer(*divisor - 1));
}

bool is_never_negative(const Folder& f, Value value) {
  return !is_signed(f.scalar()) || (possible_bits(f, value) & sign_bit(f.scalar())) == 0;
}

Value fold_integer_min_max(Folder& f) {
  if (f.a() == f.b()) return f.a();
  const auto bound = f.bits_of(f.b());
  if (bound && is_never_negative(f, f.a()) && is_never_negative(f, f.b())) {
    if (*bound == 0) return f.op == Op::Min ? f.b() : f.a();
    if (possible_bits(f, f.a()) <= *bound) return f.op == Op::Min ? f.a() : f.b();
  }
  return merge_constants(f);
}

Value fold_integer_mad(Folder& f) {
  if (f.bits_of(f.c()) == 0U) return f.emit(Op::Mul, f.a(), f.b());
  const bool product_folds = f.a().is_constant() || f.bits_of(f.b()).value_or(2) <= 1;
  return product_folds ? f.emit(Op::Add, f.emit(Op::Mul, f.a(), f.b()), f.c()) : Value();
}

Value fold_integer_neg(Folder& f) {
  if (const Match sub = f.match(f.a(), Op::Sub)) return f.emit(Op::Sub, sub.b, sub.a);
  return f.match(f.a(), Op::Neg).a;
}

}  // namespace

Value fold_integer(Folder& f) {
  switch (f.op) {
    case Op::Add: return fold_integer_add(f);
    case Op::Sub: return fold_integer_sub(f);
    case Op::Mul: return fold_integer_mul(f);
    case Op::Div:
    case Op::Rem: return fold_integer_division(f);
    case Op::Min:
    case Op::Max: return fold_integer_min_max(f);
    case Op::Mad: return fold_integer_mad(f);
    case Op::Neg: return fold_integer_neg(f);
    case Op::Abs: return is_never_negative(f, f.a()) || f.match(f.a(), Op::Abs) ? f.a() : Value();
    default: return {};
  }
}

}  // namespace sheen::ir
