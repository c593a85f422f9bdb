// What all folds share, and the choice among them.

#include "ir/fold/folder.h"

#include <algorithm>
#include <utility>

namespace sheen::ir {
namespace {

// Older values stand first, and so constants last.
void order_operands(Folder& f) {
  const bool may_swap = has_trait(f.op, kCommutes) || is_comparison(f.op);
  if (!may_swap || f.a().bits() <= f.b().bits()) return;
  std::swap(f.operands[0], f.operands[1]);
  f.op = mirrored(f.op);
}

// DXIL forbids arithmetic on undefined values, and zero is what code that forgets to initialise hopes for.
Value define_operands(Folder& f) {
  const bool only_moves = f.op == Op::Convert || f.op == Op::Bitcast || f.op == Op::NonUniform || f.op == Op::Transpose;
  const bool is_marked = f.builder.module().marks_uninitialized && is_float(f.scalar()) &&
                         (f.op == Op::Add || f.op == Op::Sub || f.op == Op::Mul || f.op == Op::Div || f.op == Op::Lerp);
  for (Value& operand : f.operands) {
    if (!f.constants.is_undefined(operand)) continue;
    const bool is_divisor = (f.op == Op::Div || f.op == Op::Rem) && &operand == &f.operands[1];
    // Not every float can come from an integer, so that result is not just anything.
    const bool makes_float = f.op == Op::Convert && is_float(f.scalar()) && !is_float(f.scalar_of(operand));
    if (only_moves) return makes_float ? f.constants.zero(f.type) : f.constants.undefined(f.type);
    const TypeId type = f.constants[operand].type;
    const uint32_t number = is_divisor ? 1 : 0;
    const uint32_t mark = number | (f.builder.module().has_unrolled ? 0 : kSurelyUnset);
    operand =
        is_marked ? f.builder.emit(Op::Uninitialized, type, {}, {.imm = mark}) : f.constants.integer(type, number);
  }
  return {};
}

// A select between constants, or a converted boolean seen as one.
Match match_choice(const Folder& f, Value value) {
  if (const Match select = f.match(value, Op::Select))
    return select.b.is_constant() && select.c.is_constant() ? select : Match();
  const Value condition = f.match(value, Op::Convert).a;
  if (!condition || f.scalar_of(condition) != Scalar::Bool) return {};
  const TypeId type = f.builder.type_of(value);
  return {condition, f.constants.integer(type, 1), f.constants.zero(type)};
}

// An operation on a choice between constants, and on nothing else that varies, is a choice between its results.
Value fold_into_choice(Folder& f, size_t varying) {
  const Match choice =
      has_trait(f.op, kLanewise) && f.op != Op::NonUniform ? match_choice(f, f.operands[varying]) : Match();
  if (!choice) return {};
  Values operands(f.operands);
  operands[varying] = choice.b;
  const Value if_true = evaluate(f.builder, f.op, f.type, operands, f.extras.mode);
  operands[varying] = choice.c;

  const Value if_false = evaluate(f.builder, f.op, f.type, operands, f.extras.mode);
  return if_true && if_false ? f.builder.select(choice.a, if_true, if_false) : Value();
}

Value fold_matrix_product(Folder& f) {
  const bool vector_first = f.builder.type(f.a()).kind == TypeKind::Vector;
  const bool vector_second = f.builder.type(f.b()).kind == TypeKind::Vector;
  if (const Match m = f.match(f.b(), Op::Transpose); m && vector_first) return f.emit(Op::MatMul, m.a, f.a());
  if (const Match m = f.match(f.a(), Op::Transpose); m && vector_second) return f.emit(Op::MatMul, f.b(), m.a);
  return {};
}

Value fold_arithmetic(Folder& f) {
  const auto count_varying = [&] {
    size_t count = 0;
    for (const Value operand : f.operands) count += operand.is_constant() ? 0 : 1;
    return count;
  };
  size_t varying = count_varying();
  if (varying != f.operands.size()) {
    if (std::ranges::any_of(f.operands, [&](Value operand) { return f.constants.is_undefined(operand); })) {
      if (const Value undefined = define_operands(f)) return undefined;
      varying = count_varying();
    }
    if (varying == 0) return evaluate(f.builder, f.op, f.type, f.operands, f.extras.mode);
  }
  order_operands(f);
  if (varying == 1) {
    size_t position = 0;
    while (f.operands[position].is_constant()) ++position;
    if (const Value choice = fold_into_choice(f, position)) return choice;
  }
  if (has_trait(f.op, kIgnoresSign) && f.builder.module().is_scalarized && is_integer(f.scalar())) {
    if (const Value moved = fold_past_sign_change(f)) return moved;
  }
  switch (family_of(f.op)) {
    case Family::Comparison: return fold_comparison(f);
    case Family::Bitwise: return fold_bitwise(f);
    case Family::Conversion: return fold_conversion(f);
    case Family::Rounding: return fold_rounding(f);
    default: break;
  }
  switch (f.op) {
    case Op::NonUniform: return f.match(f.a(), Op::NonUniform) ? f.a() : Value();
    case Op::Transpose: return f.match(f.a(), Op::Transpose).a;
    case Op::MatMul: return fold_matrix_product(f);
    case Op::Dot: return fold_dot(f);
    default: return is_float(f.scalar()) ? fold_float(f) : fold_integer(f);
  }
}

}  // namespace

bool Folder::allows_inexact() const {
  const Module& module = builder.module();
  const Options& options = module.context.options;
  return (extras.flags & kPrecise) == 0 && !module.precise_is_pending && !options.ieee_strict &&
         options.optimization != 0;
}

// Where DXC leaves algebra to the driver, compensated sums without `precise` rely on that.
bool Folder::allows_algebra() const { return allows_inexact() && builder.module().context.target.regroups_floats; }

Value Folder::fold() {
  switch (family_of(op)) {
    case Family::Select: return fold_select(*this);
    case Family::Composite: return fold_composite(*this);
    case Family::Memory: return op == Op::Access ? fold_access(*this) : fold_load(*this);
    default: return fold_arithmetic(*this);
  }
}

}  // namespace sheen::ir
