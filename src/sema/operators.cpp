// Unary, binary, assignment and conditional operators.

#include "ast/walk.h"
#include "sema/calls.h"
#include "sema/casts.h"
#include "sema/constant.h"
#include "sema/conversions.h"
#include "sema/expression_rules.h"
#include "sema/expressions.h"
#include "sema/names.h"
#include "sema/variables.h"

namespace sheen::sema {
namespace {

constexpr Warning kOperandTruncation{"conversion"};
constexpr Warning kAmbiguousShift{"ambig-lit-shift"};

bool needs_integers(Operator op) { return is_shift(op) || is_bitwise(op); }

ExprId arithmetic_operand(Checker& c, ExprId operand, SourceLoc loc) {
  const Type& given = c.type_of(operand);
  if (given.is_numeric()) return operand;
  if (given.kind == TypeKind::Enum && !is_enum_class(c, operand))
    return convert_unchecked(c, operand, c.types.scalar(promoted_scalar(c.ast, given)));
  return c.fail(loc, "this operator works on numbers, which '{}' is not made of", c.spell_type_of(operand));
}

bool require_writable(Checker& c, ExprId place, SourceLoc loc) {
  const Expr& target = c.expr(place);
  if (target.is_writable) {
    ++c.open.recent_writes;
    note_write(c, place);
    return true;
  }
  const Expr* root = &root_of(c, place);
  if (!target.is_place) {
    c.diags.error(loc, "only a variable, or a part of one, can be written");
  } else if (target.kind == ExprKind::Swizzle && c.expr(target.operands[0]).is_writable) {
    c.diags.error(loc, "a swizzle with duplicate components is not assignable");
  } else if (root->kind == ExprKind::Variable && !root->is_writable) {
    const ast::Variable& variable = c.ast.variables[root->variable()];
    c.diags.error(loc, "cannot assign to {} variable '{}'", c.is_const(variable.type) ? "const" : "uniform",
                  c.text(variable.name));
    c.diags.note(variable.loc, "'{}' is declared here", c.text(variable.name));
  } else {
    c.diags.error(loc, "read-only value is not assignable");
  }
  return false;
}

ExprId increment(Checker& c, Operator op, ExprId operand, SourceLoc loc) {
  const Type& given = c.type_of(operand);
  if (!given.is_numeric() || given.scalar == Scalar::Bool) {
    return c.fail(loc, "operator '{}' cannot be used with type '{}'", spelling(op), c.spell_type_of(operand));
  }
  if (!require_writable(c, operand, loc)) return c.error_expr;
  const bool is_prefix = is_prefix_step(op);
  return c.add({.kind = ExprKind::Unary,
                .op = op,
                .is_place = is_prefix,
                .is_writable = is_prefix,
                .type = c.types.canonical(c.expr(operand).type),
                .loc = loc},
               {operand});
}

[[gnu::noinline]] std::optional<Scalar> checked_operation_scalar(Checker& c, Operator op, Scalar left, Scalar right,
                                                                 SourceLoc loc) {
  if (is_logical(op)) return Scalar::Bool;
  if (needs_integers(op) && (is_float(left) || is_float(right))) {
    c.diags.error(loc, "operator '{}' requires integer operands", spelling(op));
    return std::nullopt;
  }
  Scalar scalar = is_shift(op) ? left : common_scalar(left, right);
  if (is_shift(op) && left == Scalar::LiteralInt && right != Scalar::LiteralInt) {
    c.diags.warn(kAmbiguousShift, loc,
                 "the literal does not say how many bits are shifted, or whether they have a sign; write it as in '1u' "
                 "or '1ull'");
    scalar = right == Scalar::Uint32 ? Scalar::Uint32 : Scalar::Int32;
  }
  if (scalar == Scalar::Bool && op != Operator::Equal && op != Operator::NotEqual) return Scalar::Int32;
  if (is_packed(scalar)) return Scalar::Uint32;
  if ((op == Operator::Divide || op == Operator::Remainder) && is_signed(scalar) && is_min_precision(scalar)) {
    c.diags.error(loc, "min16int has no '/' or '%'; convert an operand to 'int' first");
    return std::nullopt;
  }
  if (op == Operator::Remainder && scalar == Scalar::Float64) {
    c.diags.error(loc, "'double' has no '%'; convert the operands to 'float'");
    return std::nullopt;
  }
  return scalar;
}

// Whether no rule keeps `op` from being carried out in the type to which its operands combine.
bool works_in(Operator op, Scalar common, Scalar left) {
  if (is_float(common)) return is_comparison(op) || (is_arithmetic(op) && op != Operator::Remainder);
  if (common != Scalar::Int32 && common != Scalar::Uint32 && common != Scalar::LiteralInt) return false;
  return is_shift(op) ? common == left : !is_logical(op);
}

// The component type in which `op` is carried out.
std::optional<Scalar> operation_scalar(Checker& c, Operator op, Scalar left, Scalar right, SourceLoc loc) {
  const Scalar common = common_scalar(left, right);
  return works_in(op, common, left) ? common : checked_operation_scalar(c, op, left, right, loc);
}

[[gnu::noinline]] TypeId common_of_unlike_shapes(Checker& c, ExprId left, ExprId right, SourceLoc loc) {
  const TypeId common = common_type(c.ast, c.expr(left).type, c.expr(right).type);
  if (!common)
    return c.fail_type(loc, "cannot combine operands of types '{}' and '{}'", c.spell_type_of(left),
                       c.spell_type_of(right));
  if (c.type(common).components() < std::max(c.type_of(left).components(), c.type_of(right).components())) {
    c.diags.warn(kOperandTruncation, loc, "the extra components are dropped; add a swizzle or a cast if that is meant");
  }
  return common;
}

// The type of the operand whose shape the other takes without loss. None if that needs a closer look.
inline TypeId evident_shape(const Checker& c, ExprId left, ExprId right) {
  const Type& first = c.type_of(left);
  const Type& second = c.type_of(right);
  if (second.components() == 1 ||
      (first.kind == second.kind && first.rows == second.rows && first.columns == second.columns)) {
    return c.expr(left).type;
  }
  return first.kind == TypeKind::Scalar ? c.expr(right).type : TypeId();
}

// A numeric type of the shape to which both convert.
TypeId common_shape(Checker& c, ExprId left, ExprId right, SourceLoc loc) {
  const TypeId shape = evident_shape(c, left, right);
  return shape ? shape : common_of_unlike_shapes(c, left, right, loc);
}

// From HLSL 202x, `?:` chooses between two scalars by the rules of C++.
bool is_cpp_choice(const Checker& c, ExprId if_true, ExprId if_false) {
  const Type& left = c.type_of(if_true);
  const Type& right = c.type_of(if_false);
  return c.language.version >= LanguageOptions::k202x && left.kind == TypeKind::Scalar &&
         right.kind == TypeKind::Scalar && !(is_min_precision(left.scalar) && is_min_precision(right.scalar));
}

// Narrow integers become `int`, and the wider of two integers keeps its sign.
Scalar cpp_common_scalar(Scalar left, Scalar right) {
  if (is_float(left) || is_float(right)) return common_scalar(left, right);
  const auto promoted = [](Scalar s) { return s == Scalar::Bool || storage_bits(s) < 32 ? Scalar::Int32 : s; };
  left = promoted(left);
  right = promoted(right);
  if (storage_bits(left) == storage_bits(right)) return common_scalar(left, right);
  return storage_bits(left) > storage_bits(right) ? left : right;
}

void check_one_enum(Checker& c, ExprId left, ExprId right, SourceLoc loc) {
  if (c.type_of(left).kind != TypeKind::Enum || c.type_of(right).kind != TypeKind::Enum ||
      c.types.same(c.expr(left).type, c.expr(right).type) || is_enum_class(c, left) || is_enum_class(c, right))
    return;
  c.diags.warn(kNotPortable, loc, "'{}' and '{}' are different enums; cast one to an integer", c.spell_type_of(left),
               c.spell_type_of(right));
}

// Before HLSL 2021 '?:' evaluates both sides. But DXC folds a choice between scalars whose test is a constant, so the
// other side does nothing.
void drop_unchosen_effects(Checker& c, ExprId test, ExprId& if_true, ExprId& if_false) {
  const std::optional<int64_t> truth = evaluate_integer(c.ast, test);
  if (!truth) return;
  const ExprId chosen = *truth != 0 ? if_true : if_false;
  ExprId& other = *truth != 0 ? if_false : if_true;
  if (may_write(c.ast, other) && (c.target.folds_constant_tests || evaluate_float(c.ast, chosen)))
    other = typed_integer(c, c.int_type(), 0, c.expr(other).loc);
}

// Two values of one enum combine to that enum.
ExprId enum_binary(Checker& c, Operator op, ExprId left, ExprId right, SourceLoc loc) {
  if (is_enum_class(c, left) && !is_comparison(op)) return arithmetic_operand(c, left, loc);
  const TypeId underlying = c.types.scalar(c.type_of(left).scalar);
  const ExprId value =
      binary(c, op, convert_unchecked(c, left, underlying), convert_unchecked(c, right, underlying), loc);
  return value == c.error_expr || is_comparison(op) || is_logical(op) ? value
                                                                      : convert_unchecked(c, value, c.expr(left).type);
}

inline ExprId add_binary(Checker& c, Operator op, TypeId shape, Scalar scalar, ExprId left, ExprId right,
                         SourceLoc loc) {
  const TypeId operands = c.types.with_scalar(shape, scalar);
  const TypeId result = is_comparison(op) ? c.types.with_scalar(shape, Scalar::Bool) : operands;
  return c.add({.kind = ExprKind::Binary, .op = op, .type = result, .loc = loc},
               {convert_unchecked(c, left, operands), convert_unchecked(c, right, operands)});
}

[[gnu::noinline]] ExprId checked_binary(Checker& c, Operator op, ExprId left, ExprId right, SourceLoc loc) {
  if (c.is_unknown(left) || c.is_unknown(right)) return c.defer(Form::Binary, loc, {left, right}, op);
  if (!c.type_of(left).is_numeric() || !c.type_of(right).is_numeric()) {
    if (c.type_of(left).kind == TypeKind::Record || c.type_of(right).kind == TypeKind::Record) {
      return call_operator(c, spelling(op), left, {&right, 1}, loc);
    }
    if (c.type_of(left).kind == TypeKind::Enum && c.types.same(c.expr(left).type, c.expr(right).type))
      return enum_binary(c, op, left, right, loc);
    if (!is_logical(op)) check_one_enum(c, left, right, loc);
    left = arithmetic_operand(c, left, loc);
    right = left == c.error_expr ? left : arithmetic_operand(c, right, loc);
    if (right == c.error_expr) return right;
  }
  std::optional<Scalar> scalar = operation_scalar(c, op, c.type_of(left).scalar, c.type_of(right).scalar, loc);
  const TypeId shape = common_shape(c, left, right, loc);
  if (!scalar || shape == c.error_type) return c.error_expr;
  if (is_logical(op) && c.language.short_circuits() && c.type(shape).components() > 1) {
    return c.fail(loc, "from HLSL 2021 this operator takes single values; call {}(a, b) to combine components",
                  op == Operator::LogicalAnd ? "and" : "or");
  }
  if (is_comparison(op) && is_literal(*scalar) && (c.expr(left).is_open_literal || c.expr(right).is_open_literal)) {
    scalar = common_scalar(natural_scalar(c, left), natural_scalar(c, right));
  }
  return add_binary(c, op, shape, *scalar, left, right, loc);
}

}  // namespace

ExprId call_operator(Checker& c, std::string_view symbol, ExprId object, Exprs arguments, SourceLoc loc) {
  const Name name{.symbol = c.ast.symbols.intern(std::string("operator").append(symbol)), .loc = loc};
  object = buffer_contents(c, object);
  if (c.type_of(object).kind == TypeKind::Record) {
    Scope* members = members_of(c, c.expr(object).type, loc);
    if (members == nullptr) return c.error_expr;
    if (c.scopes.find_member(members, name.symbol, loc) != nullptr) return call_method(c, object, name, arguments);
  }

  const ExprId culprit = c.type_of(object).kind == TypeKind::Record || arguments.empty() ? object : arguments[0];
  return c.fail(loc, "type '{}' does not provide '{}'", c.spell_type_of(culprit), c.text(name.symbol));
}

bool is_enum_class(const Checker& c, ExprId value) {
  return c.type_of(value).kind == TypeKind::Enum && c.ast.enums[c.type_of(value).enumeration()].is_class;
}

ExprId unary(Checker& c, Operator op, ExprId operand, SourceLoc loc) {
  if (c.is_unknown(operand)) return c.defer(Form::Unary, loc, {operand}, op);
  if (c.type_of(operand).kind == TypeKind::Record) return call_operator(c, spelling(op), operand, {}, loc);
  if (is_step(op)) return increment(c, op, operand, loc);
  const TypeId given = c.expr(operand).type;
  operand = arithmetic_operand(c, operand, loc);
  if (operand == c.error_expr) return operand;
  Scalar scalar = c.type_of(operand).scalar;
  if (op == Operator::BitNot && is_float(scalar)) return c.fail(loc, "operator '~' requires an integer operand");
  if (op == Operator::LogicalNot) {
    scalar = Scalar::Bool;
  } else if (scalar == Scalar::Bool) {
    scalar = Scalar::Int32;
  }
  const TypeId result = c.types.with_scalar(c.expr(operand).type, scalar);
  const ExprId value =
      c.add({.kind = ExprKind::Unary, .op = op, .type = result, .loc = loc}, {convert_unchecked(c, operand, result)});
  return c.type(given).kind == TypeKind::Enum && op == Operator::BitNot ? convert_unchecked(c, value, given) : value;
}

ExprId binary(Checker& c, Operator op, ExprId left, ExprId right, SourceLoc loc) {
  // Most often, both operands are numbers to which no special rule applies.
  const Type& first = c.type_of(left);
  const Type& second = c.type_of(right);
  if (first.is_numeric() && second.is_numeric()) {
    const Scalar scalar = common_scalar(first.scalar, second.scalar);
    const TypeId shape = evident_shape(c, left, right);
    if (shape && works_in(op, scalar, first.scalar) && !(is_literal(scalar) && is_comparison(op)))
      return add_binary(c, op, shape, scalar, left, right, loc);
  }
  return checked_binary(c, op, left, right, loc);
}

const Expr& root_of(const Checker& c, ExprId place) {
  const Expr* root = &c.expr(place);
  while (root->kind == ExprKind::Member || root->kind == ExprKind::Index || root->kind == ExprKind::Swizzle ||
         (root->kind == ExprKind::Convert && root->is_place)) {
    root = &c.expr(root->operands[0]);
  }
  return *root;
}

ExprId assign(Checker& c, Operator op, ExprId place, ExprId value, SourceLoc loc) {
  if (c.is_unknown(place) || c.is_unknown(value)) return c.defer(Form::Assign, loc, {place, value}, op);
  // The leading part of an array or struct can be assigned through a cast.
  const Expr& left = c.expr(place);
  const auto is_aggregate = [&](ExprId id) {
    return c.type_of(id).kind == TypeKind::Array || c.type_of(id).kind == TypeKind::Record;
  };
  const bool is_cast =
      op == Operator::None && left.kind == ExprKind::Convert && is_aggregate(place) && is_aggregate(left.operands[0]);
  if (!require_writable(c, is_cast ? left.operands[0] : place, loc)) return c.error_expr;
  const TypeId target = c.types.canonical(c.expr(place).type);
  if (op == Operator::None) {
    if (target == c.string_type) return c.fail(loc, "a string is not assignable");
    value = convert(c, value, target);
  } else {
    const bool is_own_enum = c.type(target).kind == TypeKind::Enum && c.types.same(target, c.expr(value).type);
    if (!c.type(target).is_numeric() && !is_own_enum)
      return c.fail(loc, "this operator works on numbers, which '{}' is not made of", c.spell(target));
    if (c.type(target).scalar == Scalar::Bool && !is_bitwise(op))
      return c.fail(loc, "a bool cannot hold the result of '{}='; use an integer, or '&=', '|=' or '^='", spelling(op));
    value = arithmetic_operand(c, value, loc);
    if (value == c.error_expr) return value;
    const std::optional<Scalar> scalar = operation_scalar(c, op, c.type(target).scalar, c.type_of(value).scalar, loc);
    if (!scalar) return c.error_expr;
    if (is_shift(op)) value = convert_unchecked(c, value, c.types.with_scalar(c.expr(value).type, *scalar));
    value = convert(c, value, c.types.with_scalar(target, *scalar));
  }
  if (value == c.error_expr) return value;
  return c.add(
      {.kind = ExprKind::Assign, .op = op, .is_place = !is_cast, .is_writable = !is_cast, .type = target, .loc = loc},
      {place, value});
}

ExprId conditional(Checker& c, ExprId test, ExprId if_true, ExprId if_false, SourceLoc loc) {
  if (c.is_unknown(test) || c.is_unknown(if_true) || c.is_unknown(if_false)) {
    return c.defer(Form::Conditional, loc, {test, if_true, if_false});
  }
  test = arithmetic_operand(c, test, loc);
  if (test == c.error_expr) return test;
  const bool follows_cpp = is_cpp_choice(c, if_true, if_false);
  const bool is_scalar_test = follows_cpp || c.type_of(test).components() == 1;
  if (!is_scalar_test && c.language.short_circuits()) {
    return c.fail(
        loc, "from HLSL 2021 '?:' tests a single value; call select(condition, a, b) to choose for each component");
  }
  TypeId result = c.types.canonical(c.expr(if_true).type);
  const TypeKind kind = c.type(result).kind;
  if (kind == TypeKind::Record || kind == TypeKind::Array || kind == TypeKind::Void) {
    return c.fail(loc, "conditional operator cannot choose between values of type '{}'", c.spell(result));
  }
  if (!c.types.same(result, c.expr(if_false).type) || !is_scalar_test) {
    check_one_enum(c, if_true, if_false, loc);
    if_true = arithmetic_operand(c, if_true, loc);
    if_false = if_true == c.error_expr ? if_true : arithmetic_operand(c, if_false, loc);
    if (if_false == c.error_expr) return if_false;
    const TypeId shape = common_shape(c, if_true, if_false, loc);
    if (shape == c.error_type) return c.error_expr;
    const Scalar left = c.type_of(if_true).scalar;
    const Scalar right = c.type_of(if_false).scalar;
    result = c.types.with_scalar(shape, follows_cpp ? cpp_common_scalar(left, right) : common_scalar(left, right));
  }
  if (!is_scalar_test) {
    const TypeId shape = common_shape(c, convert_unchecked(c, if_true, result), test, loc);
    if (shape == c.error_type) return c.error_expr;
    result = c.types.with_scalar(shape, c.type(result).scalar);
  }
  test = convert_unchecked(c, test, is_scalar_test ? c.bool_type : c.types.with_scalar(result, Scalar::Bool));
  if (!c.language.short_circuits() && c.type(result).kind == TypeKind::Scalar)
    drop_unchosen_effects(c, test, if_true, if_false);
  return c.add({.kind = ExprKind::Conditional, .type = result, .loc = loc},
               {test, convert_unchecked(c, if_true, result), convert_unchecked(c, if_false, result)});
}

ExprId comma(Checker& c, ExprId discarded, ExprId result, SourceLoc loc) {
  if (c.is_unknown(discarded) || c.is_unknown(result)) return c.defer(Form::Comma, loc, {discarded, result});
  return c.add({.kind = ExprKind::Comma, .type = c.expr(result).type, .loc = loc}, {settle(c, discarded), result});
}

void check_writes(Checker& c, ExprId value) {
  // Most statements hold one assignment, at their top, and need no closer look.
  const Expr& node = c.expr(value);
  const uint32_t own_writes = node.kind == ExprKind::Assign || is_step(node.op) ? 1 : 0;
  if (std::exchange(c.open.recent_writes, 0) > own_writes && !c.is_unknown(value))
    check_sequencing(c.diags, c.ast, value);
}

}  // namespace sheen::sema
