#include <bit>

#include "lower/function_lowering.h"
#include "lower/operators.h"
#include "lower/queries.h"

namespace sheen::lower {

using ast::ExprKind;
using ast::Operator;
using ir::Value;

Value FunctionLowering::value(ast::ExprId id) {
  const ast::Expr& expr = ast_.exprs[id];
  switch (expr.kind) {
    case ExprKind::Literal: return literal(expr);
    case ExprKind::String: return program_.string(Symbol(expr.index()));
    case ExprKind::Variable:
    case ExprKind::Member:
    case ExprKind::Swizzle:
    case ExprKind::Index: {
      const Place source = place(id);
      locate(expr.loc);
      return qualify(read(b_, source), expr.type);
    }
    case ExprKind::Convert: {
      if (ast_.types[expr.type].kind == ast::TypeKind::Void) {
        discard(expr.operands[0]);
        return {};
      }
      const Value source = evaluate(expr.operands[0]);
      locate(expr.loc);
      return qualify(convert(source, ast_.exprs[expr.operands[0]].type, expr.type), expr.type);
    }
    case ExprKind::Construct: return construct(expr);
    case ExprKind::Unary: return unary(expr);
    case ExprKind::Binary: return binary_chain(expr);
    case ExprKind::Assign: return result_of(assign(expr));
    case ExprKind::Conditional: return conditional(expr);
    case ExprKind::Comma: discard(expr.operands[0]); return value(expr.operands[1]);
    case ExprKind::Call: return qualify(call(expr), ast_.functions[expr.function()].result);
    case ExprKind::Intrinsic: return intrinsic(expr);
    default: program_.diags().fatal(expr.loc, "this expression is not supported here");
  }
}

Value FunctionLowering::address(ast::ExprId id) {
  const ast::Expr& expr = ast_.exprs[id];
  switch (expr.kind) {
    case ExprKind::Variable:
    case ExprKind::This:
    case ExprKind::Member:
    case ExprKind::Index: return place(id).base;
    case ExprKind::Conditional: return conditional_aggregate(expr);
    case ExprKind::Comma: discard(expr.operands[0]); return address(expr.operands[1]);
    default: return value(id);  // The rest give a pointer where their type is an aggregate.
  }
}

void FunctionLowering::discard(ast::ExprId id) {
  const ast::Expr& expr = ast_.exprs[id];
  if (expr.kind == ExprKind::Assign) {
    assign(expr);
  } else {
    evaluate(id);
  }
}

void FunctionLowering::initialize(Value destination, ast::ExprId id) {
  const ast::Expr& expr = ast_.exprs[id];
  if (!has_aggregate_type(id)) {
    b_.store(destination, value(id));
  } else if (expr.kind == ExprKind::Call && destination.is_inst()) {
    call(expr, destination);
  } else {
    b_.copy(destination, address(id));
  }
}

Value FunctionLowering::literal(const ast::Expr& expr) {
  if (is_float(ast_.types[expr.type].scalar))
    return b_.constants().real(type(expr.type), std::bit_cast<double>(expr.payload));
  return b_.constants().integer(type(expr.type), static_cast<int64_t>(expr.payload));
}

Value FunctionLowering::unary(const ast::Expr& expr) {
  if (is_postfix_step(expr.op)) return increment(expr).before;
  if (is_prefix_step(expr.op)) return result_of(increment(expr));
  const Value operand = value(expr.operands[0]);
  locate(expr.loc);
  return apply_unary(b_, expr.op, operand);
}

FunctionLowering::Update FunctionLowering::increment(const ast::Expr& expr) {
  const Place target = place(expr.operands[0]);
  locate(expr.loc);
  const bool adds = expr.op == Operator::PreIncrement || expr.op == Operator::PostIncrement;
  const Value before = read(b_, target);
  const Value after = apply_binary(b_, adds ? Operator::Add : Operator::Subtract, before,
                                   b_.constants().integer(b_.type_of(before), 1));
  write(b_, target, after);
  note_write(target.base);
  return {target, before, after};
}

// A bit-field may not hold all that was stored.
Value FunctionLowering::result_of(const Update& update) {
  return update.place.bit_field_type ? read(b_, update.place) : update.after;
}

// Walks down the left side without recursing, since generated code has sums of thousands of terms.
Value FunctionLowering::binary_chain(const ast::Expr& expr) {
  SmallVector<const ast::Expr*> chain{&expr};
  while (ast_.exprs[chain.back()->operands[0]].kind == ExprKind::Binary)
    chain.push_back(&ast_.exprs[chain.back()->operands[0]]);

  Value result = value(chain.back()->operands[0]);
  for (; !chain.empty(); chain.pop_back()) {
    const ast::Expr& link = *chain.back();
    if (link.op == Operator::LogicalAnd || link.op == Operator::LogicalOr) {
      result = logical(link.op, result, link.operands[1]);
    } else {
      const Value right = value(link.operands[1]);
      locate(link.loc);
      result = apply_binary(b_, link.op, result, right);
    }
  }
  return result;
}

Value FunctionLowering::logical(Operator op, Value left, ast::ExprId right) {
  if (!short_circuits() || b_.type(left).kind != ir::TypeKind::Scalar || is_cheap(ast_, right)) {
    return apply_binary(b_, op, left, value(right));
  }
  const bool is_and = op == Operator::LogicalAnd;
  if (const std::optional<int64_t> known = b_.constants().as_integer(left))
    return (*known != 0) == is_and ? value(right) : left;

  const ir::InstId construct = b_.begin_if(left);
  b_.exit(construct, ir::Values{is_and ? value(right) : Value(b_.constants().boolean(true))});
  b_.begin_else();
  b_.exit(construct, ir::Values{is_and ? Value(b_.constants().boolean(false)) : value(right)});
  const ir::Values results = b_.end();
  return results.empty() ? b_.constants().undefined(ir::Types::kBool) : results[0];
}

// The right side is evaluated first, as in DXC.
FunctionLowering::Update FunctionLowering::assign(const ast::Expr& expr) {
  Value source = evaluate(expr.operands[1]);
  const ast::Expr& left = ast_.exprs[expr.operands[0]];
  if (left.kind == ExprKind::Convert && has_aggregate_type(left.operands[0])) return assign_through_cast(left, source);
  const Place target = place(expr.operands[0]);
  locate(expr.loc);
  if (has_aggregate_type(expr.operands[0])) {
    b_.copy(target.base, source);
    note_write(target.base);
    return {.place = target, .after = target.base};
  }
  if (expr.op != Operator::None) {
    const Value before = read(b_, target);
    const Value combined = apply_binary(b_, expr.op, convert_numeric(b_, before, b_.type_of(source)), source);
    source = convert_numeric(b_, combined, b_.type_of(before));
  }
  write(b_, target, source);
  note_write(target.base);
  return {.place = target, .after = source};
}

Value FunctionLowering::conditional(const ast::Expr& expr) {
  const Value condition = value(expr.operands[0]);
  const bool is_void = ast_.types[expr.type].kind == ast::TypeKind::Void;
  const bool chooses_one = b_.type(condition).kind == ir::TypeKind::Scalar && (short_circuits() || is_void);
  if (const std::optional<int64_t> known = b_.constants().as_integer(condition); known && chooses_one) {
    return value(expr.operands[*known != 0 ? 1 : 2]);
  }
  if (!chooses_one || (!is_void && is_cheap(ast_, expr.operands[1]) && is_cheap(ast_, expr.operands[2]))) {
    const Value if_true = value(expr.operands[1]);
    const Value if_false = value(expr.operands[2]);
    locate(expr.loc);
    return apply_select(b_, condition, if_true, if_false);
  }

  locate(expr.loc);
  const ir::InstId construct = b_.begin_if(condition);
  for (const size_t side : {1, 2}) {
    if (side == 2) b_.begin_else();
    const Value result = value(expr.operands[side]);
    if (!is_void) b_.exit(construct, ir::Values{result});
  }
  const ir::Values results = b_.end();
  if (is_void) return {};
  return results.empty() ? b_.constants().undefined(type(expr.type)) : results[0];
}

Value FunctionLowering::conditional_aggregate(const ast::Expr& expr) {
  const Value condition = value(expr.operands[0]);
  const Value result = temporary(expr.type);
  std::array<Value, 2> evaluated;
  if (!short_circuits()) {
    for (const size_t side : {0, 1}) {
      evaluated[side] = temporary(expr.type);
      initialize(evaluated[side], expr.operands[side + 1]);
    }
  }
  b_.begin_if(condition);
  for (const size_t side : {0, 1}) {
    if (side == 1) b_.begin_else();
    b_.copy(result, evaluated[side] ? evaluated[side] : address(expr.operands[side + 1]));
  }
  b_.end();
  return result;
}

}  // namespace sheen::lower
