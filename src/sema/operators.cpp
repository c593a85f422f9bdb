// Unary, binary, assignment and conditional operators.

#include "sema/conversions.h"
#include "sema/expression_rules.h"
#include "sema/sema.h"

namespace sheen::sema {
namespace {

constexpr Warning kOperandTruncation{"conversion"};
constexpr Warning kAmbiguousShift{"ambig-lit-shift"};

bool needs_integers(Operator op) { return is_shift(op) || is_bitwise(op); }

// A literal type survives only beside another.
Scalar combine(Scalar left, Scalar right) {
  const Scalar common = common_scalar(left, right);
  if (!is_literal(common) || (is_literal(left) && is_literal(right))) return common;
  return common == Scalar::LiteralInt ? Scalar::Int32 : Scalar::Float32;
}

}  // namespace

ExprId Sema::call_operator(std::string_view symbol, ExprId object, Exprs arguments, SourceLoc loc) {
  const Name name{.symbol = ast_.symbols.intern(std::string("operator").append(symbol)), .loc = loc};
  object = buffer_contents(object);
  if (type_of(object).kind == TypeKind::Record) {
    Scope* members = members_of(expr(object).type, loc);
    if (members == nullptr) return error_expr_;
    if (scopes_.find_member(members, name.symbol, loc) != nullptr) return call_method(object, name, arguments);
  }

  const ExprId culprit = type_of(object).kind == TypeKind::Record || arguments.empty() ? object : arguments[0];
  return fail(loc, "type '{}' does not provide '{}'", spell_type_of(culprit), text(name.symbol));
}

bool Sema::is_scoped_enum(ExprId value) const {
  return type_of(value).kind == TypeKind::Enum && ast_.enums[type_of(value).enumeration()].is_scoped;
}

ExprId Sema::arithmetic_operand(ExprId operand, SourceLoc loc) {
  const Type& given = type_of(operand);
  if (given.is_numeric()) return operand;
  if (given.kind == TypeKind::Enum && !is_scoped_enum(operand))
    return convert_unchecked(operand, types_.scalar(given.scalar));
  return fail(loc, "this operator works on numbers, which '{}' is not made of", spell_type_of(operand));
}

ExprId Sema::unary(Operator op, ExprId operand, SourceLoc loc) {
  if (is_unknown(operand)) return defer(Form::Unary, loc, {operand}, op);
  if (type_of(operand).kind == TypeKind::Record) return call_operator(spelling(op), operand, {}, loc);
  if (is_step(op)) return increment(op, operand, loc);
  const TypeId given = expr(operand).type;
  operand = arithmetic_operand(operand, loc);
  if (operand == error_expr_) return operand;
  Scalar scalar = type_of(operand).scalar;
  if (op == Operator::BitNot && is_float(scalar)) return fail(loc, "operator '~' requires an integer operand");
  if (op == Operator::LogicalNot) {
    scalar = Scalar::Bool;
  } else if (scalar == Scalar::Bool) {
    scalar = Scalar::Int32;
  }
  const TypeId result = types_.with_scalar(expr(operand).type, scalar);
  const ExprId value =
      add({.kind = ExprKind::Unary, .op = op, .type = result, .loc = loc}, {convert_unchecked(operand, result)});
  return type(given).kind == TypeKind::Enum && op == Operator::BitNot ? convert_unchecked(value, given) : value;
}

ExprId Sema::increment(Operator op, ExprId operand, SourceLoc loc) {
  const Type& given = type_of(operand);
  if (!given.is_numeric() || given.scalar == Scalar::Bool) {
    return fail(loc, "operator '{}' cannot be used with type '{}'", spelling(op), spell_type_of(operand));
  }
  if (!require_writable(operand, loc)) return error_expr_;
  const bool is_prefix = is_prefix_step(op);
  return add({.kind = ExprKind::Unary,
              .op = op,
              .is_place = is_prefix,
              .is_writable = is_prefix,
              .type = types_.canonical(expr(operand).type),
              .loc = loc},
             {operand});
}

// The component type in which `op` is carried out.
std::optional<Scalar> Sema::operation_scalar(Operator op, Scalar left, Scalar right, SourceLoc loc) {
  const Scalar common = combine(left, right);
  const bool has_no_more_rules = is_float(common) && is_arithmetic(op) && op != Operator::Remainder;
  return has_no_more_rules ? common : checked_operation_scalar(op, left, right, loc);
}

std::optional<Scalar> Sema::checked_operation_scalar(Operator op, Scalar left, Scalar right, SourceLoc loc) {
  if (is_logical(op)) return Scalar::Bool;
  if (needs_integers(op) && (is_float(left) || is_float(right))) {
    diags_.error(loc, "operator '{}' requires integer operands", spelling(op));
    return std::nullopt;
  }
  Scalar scalar = is_shift(op) ? left : combine(left, right);
  if (is_shift(op) && left == Scalar::LiteralInt && right != Scalar::LiteralInt) {
    diags_.warn(kAmbiguousShift, loc,
                "the literal does not say how many bits are shifted, or whether they have a sign; write it as in '1u' "
                "or '1ull'");
    scalar = right == Scalar::Uint32 ? Scalar::Uint32 : Scalar::Int32;
  }
  if (scalar == Scalar::Bool && op != Operator::Equal && op != Operator::NotEqual) return Scalar::Int32;
  if (is_packed(scalar)) return Scalar::Uint32;
  if ((op == Operator::Divide || op == Operator::Remainder) && is_signed(scalar) && is_min_precision(scalar)) {
    diags_.error(loc, "min16int has no '/' or '%'; convert an operand to 'int' first");
    return std::nullopt;
  }
  if (op == Operator::Remainder && scalar == Scalar::Float64) {
    diags_.error(loc, "'double' has no '%'; convert the operands to 'float'");
    return std::nullopt;
  }
  return scalar;
}

// A numeric type of the shape to which both convert.
TypeId Sema::common_shape(ExprId left, ExprId right, SourceLoc loc) {
  const Type& first = type_of(left);
  const Type& second = type_of(right);
  if (second.components() == 1 ||
      (first.kind == second.kind && first.rows == second.rows && first.columns == second.columns)) {
    return expr(left).type;
  }
  return first.kind == TypeKind::Scalar ? expr(right).type : common_of_unlike_shapes(left, right, loc);
}

TypeId Sema::common_of_unlike_shapes(ExprId left, ExprId right, SourceLoc loc) {
  const TypeId common = common_type(ast_, expr(left).type, expr(right).type);
  if (!common)
    return fail_type(loc, "cannot combine operands of types '{}' and '{}'", spell_type_of(left), spell_type_of(right));
  if (type(common).components() < std::max(type_of(left).components(), type_of(right).components())) {
    diags_.warn(kOperandTruncation, loc, "the extra components are dropped; add a swizzle or a cast if that is meant");
  }
  return common;
}

void Sema::check_one_enum(ExprId left, ExprId right, SourceLoc loc) {
  if (type_of(left).kind != TypeKind::Enum || type_of(right).kind != TypeKind::Enum ||
      types_.same(expr(left).type, expr(right).type) || is_scoped_enum(left) || is_scoped_enum(right))
    return;
  diags_.warn(kNotPortable, loc, "'{}' and '{}' are different enums; cast one to an integer", spell_type_of(left),
              spell_type_of(right));
}

// Two values of one enum combine to that enum.
ExprId Sema::enum_binary(Operator op, ExprId left, ExprId right, SourceLoc loc) {
  if (is_scoped_enum(left) && !is_comparison(op)) return arithmetic_operand(left, loc);
  const TypeId underlying = types_.scalar(type_of(left).scalar);
  const ExprId value = binary(op, convert_unchecked(left, underlying), convert_unchecked(right, underlying), loc);
  return value == error_expr_ || is_comparison(op) || is_logical(op) ? value
                                                                     : convert_unchecked(value, expr(left).type);
}

ExprId Sema::binary(Operator op, ExprId left, ExprId right, SourceLoc loc) {
  if (is_unknown(left) || is_unknown(right)) return defer(Form::Binary, loc, {left, right}, op);
  if (!type_of(left).is_numeric() || !type_of(right).is_numeric()) {
    if (type_of(left).kind == TypeKind::Record || type_of(right).kind == TypeKind::Record) {
      return call_operator(spelling(op), left, {&right, 1}, loc);
    }
    if (type_of(left).kind == TypeKind::Enum && types_.same(expr(left).type, expr(right).type))
      return enum_binary(op, left, right, loc);
    if (!is_logical(op)) check_one_enum(left, right, loc);
    left = arithmetic_operand(left, loc);
    right = left == error_expr_ ? left : arithmetic_operand(right, loc);
    if (right == error_expr_) return right;
  }
  std::optional<Scalar> scalar = operation_scalar(op, type_of(left).scalar, type_of(right).scalar, loc);
  const TypeId shape = common_shape(left, right, loc);
  if (!scalar || shape == error_type_) return error_expr_;
  if (is_logical(op) && language_.version >= 2021 && type(shape).components() > 1) {
    return fail(loc, "from HLSL 2021 this operator takes single values; call {}(a, b) to combine components",
                op == Operator::LogicalAnd ? "and" : "or");
  }
  if (is_comparison(op) && is_literal(*scalar) && (expr(left).is_open_literal || expr(right).is_open_literal)) {
    scalar = common_scalar(natural_scalar(left), natural_scalar(right));
  }
  const TypeId operands = types_.with_scalar(shape, *scalar);
  const TypeId result = is_comparison(op) ? types_.with_scalar(shape, Scalar::Bool) : operands;
  return add({.kind = ExprKind::Binary, .op = op, .type = result, .loc = loc},
             {convert_unchecked(left, operands), convert_unchecked(right, operands)});
}

const Expr& Sema::root_of(ExprId place) const {
  const Expr* root = &expr(place);
  while (root->kind == ExprKind::Member || root->kind == ExprKind::Index || root->kind == ExprKind::Swizzle ||
         (root->kind == ExprKind::Convert && root->is_place)) {
    root = &expr(root->operands[0]);
  }
  return *root;
}

bool Sema::require_writable(ExprId place, SourceLoc loc) {
  const Expr& target = expr(place);
  if (target.is_writable) {
    ++recent_writes_;
    note_write(place);
    return true;
  }
  const Expr* root = &root_of(place);
  if (!target.is_place) {
    diags_.error(loc, "only a variable, or a part of one, can be written");
  } else if (target.kind == ExprKind::Swizzle && expr(target.operands[0]).is_writable) {
    diags_.error(loc, "a swizzle with duplicate components is not assignable");
  } else if (root->kind == ExprKind::Variable && !root->is_writable) {
    const ast::Variable& variable = ast_.variables[root->variable()];
    diags_.error(loc, "cannot assign to {} variable '{}'", is_const(variable.type) ? "const" : "uniform",
                 text(variable.name));
    diags_.note(variable.loc, "'{}' is declared here", text(variable.name));
  } else {
    diags_.error(loc, "read-only value is not assignable");
  }
  return false;
}

ExprId Sema::assign(Operator op, ExprId place, ExprId value, SourceLoc loc) {
  if (is_unknown(place) || is_unknown(value)) return defer(Form::Assign, loc, {place, value}, op);
  // The leading part of an array or struct can be assigned through a cast.
  const Expr& left = expr(place);
  const auto is_aggregate = [&](ExprId id) {
    return type_of(id).kind == TypeKind::Array || type_of(id).kind == TypeKind::Record;
  };
  const bool is_cast =
      op == Operator::None && left.kind == ExprKind::Convert && is_aggregate(place) && is_aggregate(left.operands[0]);
  if (!require_writable(is_cast ? left.operands[0] : place, loc)) return error_expr_;
  const TypeId target = types_.canonical(expr(place).type);
  if (op == Operator::None) {
    if (target == string_type_) return fail(loc, "a string is not assignable");
    value = convert(value, target);
  } else {
    const bool is_own_enum = type(target).kind == TypeKind::Enum && types_.same(target, expr(value).type);
    if (!type(target).is_numeric() && !is_own_enum)
      return fail(loc, "this operator works on numbers, which '{}' is not made of", spell(target));
    if (type(target).scalar == Scalar::Bool && !is_bitwise(op))
      return fail(loc, "a bool cannot hold the result of '{}='; use an integer, or '&=', '|=' or '^='", spelling(op));
    value = arithmetic_operand(value, loc);
    if (value == error_expr_) return value;
    const std::optional<Scalar> scalar = operation_scalar(op, type(target).scalar, type_of(value).scalar, loc);
    if (!scalar) return error_expr_;
    if (is_shift(op)) value = convert_unchecked(value, types_.with_scalar(expr(value).type, *scalar));
    value = convert(value, types_.with_scalar(target, *scalar));
  }
  if (value == error_expr_) return value;
  return add(
      {.kind = ExprKind::Assign, .op = op, .is_place = !is_cast, .is_writable = !is_cast, .type = target, .loc = loc},
      {place, value});
}

ExprId Sema::conditional(ExprId test, ExprId if_true, ExprId if_false, SourceLoc loc) {
  if (is_unknown(test) || is_unknown(if_true) || is_unknown(if_false)) {
    return defer(Form::Conditional, loc, {test, if_true, if_false});
  }
  test = arithmetic_operand(test, loc);
  if (test == error_expr_) return test;
  const bool is_scalar_test = type_of(test).components() == 1;
  if (!is_scalar_test && language_.version >= 2021) {
    return fail(loc,
                "from HLSL 2021 '?:' tests a single value; call select(condition, a, b) to choose for each component");
  }
  TypeId result = types_.canonical(expr(if_true).type);
  const TypeKind kind = type(result).kind;
  if (kind == TypeKind::Record || kind == TypeKind::Array || kind == TypeKind::Void) {
    return fail(loc, "conditional operator cannot choose between values of type '{}'", spell(result));
  }
  if (!types_.same(result, expr(if_false).type) || !is_scalar_test) {
    check_one_enum(if_true, if_false, loc);
    if_true = arithmetic_operand(if_true, loc);
    if_false = if_true == error_expr_ ? if_true : arithmetic_operand(if_false, loc);
    if (if_false == error_expr_) return if_false;
    const TypeId shape = common_shape(if_true, if_false, loc);
    if (shape == error_type_) return error_expr_;
    result = types_.with_scalar(shape, combine(type_of(if_true).scalar, type_of(if_false).scalar));
  }
  if (!is_scalar_test) {
    const TypeId shape = common_shape(convert_unchecked(if_true, result), test, loc);
    if (shape == error_type_) return error_expr_;
    result = types_.with_scalar(shape, type(result).scalar);
  }
  test = convert_unchecked(test, is_scalar_test ? bool_type_ : types_.with_scalar(result, Scalar::Bool));
  return add({.kind = ExprKind::Conditional, .type = result, .loc = loc},
             {test, convert_unchecked(if_true, result), convert_unchecked(if_false, result)});
}

ExprId Sema::comma(ExprId discarded, ExprId result, SourceLoc loc) {
  if (is_unknown(discarded) || is_unknown(result)) return defer(Form::Comma, loc, {discarded, result});
  return add({.kind = ExprKind::Comma, .type = expr(result).type, .loc = loc}, {settle(discarded), result});
}

}  // namespace sheen::sema
