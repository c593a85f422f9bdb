// Implicit conversions, casts, and giving concrete types to literals.

#include <algorithm>
#include <bit>
#include <cmath>

#include "sema/constant.h"
#include "sema/conversions.h"
#include "sema/sema.h"

namespace sheen::sema {
namespace {

constexpr Warning kConversion{"conversion"};
constexpr Warning kConstantConversion{.name = "constant-conversion", .group = "conversion"};
constexpr Warning kLiteralConversion{"literal-conversion"};

uint64_t largest_literal(const ast::Ast& ast, ExprId id) {
  uint64_t largest = 0;
  // The left side of a chain is followed in a loop.
  for (; ast.type_of(id).scalar == Scalar::LiteralInt; id = ast.exprs[id].operands[0]) {
    const Expr& node = ast.exprs[id];
    if (node.operands.empty()) return std::max(largest, node.payload);
    for (const ExprId operand : node.operands.subspan(1)) largest = std::max(largest, largest_literal(ast, operand));
  }
  return largest;
}

// Whether the low bits of the result depend only on the low bits of the operands.
bool wraps(Operator op) { return op != Operator::Divide && op != Operator::Remainder && op != Operator::ShiftRight; }

}  // namespace

ExprId Sema::convert_to_other(ExprId value, TypeId to, Use use) {
  const TypeId from = expr(value).type;
  if (from == error_type_ || to == error_type_) return error_expr_;
  const SourceLoc loc = expr(value).loc;
  const Conversion conversion = implicit_conversion(ast_, language_, from, to);
  if (!conversion.is_valid) {
    const std::string target = spell(types_.canonical(to));
    if (use == Use::Operand)
      return fail(loc, "cannot implicitly convert from '{}' to '{}'", spell_type_of(value), target);
    return fail(loc, "cannot initialize {} of type '{}' with a value of type '{}'",
                use == Use::Return ? "the return value" : "a variable", target, spell_type_of(value));
  }
  if (conversion.truncates)
    diags_.warn(kConversion, loc, "the extra components are dropped; add a swizzle or a cast if that is meant");
  if (conversion.loses_precision && !evaluate_float(ast_, value)) {
    diags_.warn(kConversion, loc, "this '{}' may not fit in '{}'; add a cast if that is meant", spell_type_of(value),
                spell(types_.canonical(to)));
  }
  if (expr(value).kind == ExprKind::Literal) warn_of_changed_literal(value, to);
  return convert_to_other_unchecked(value, to);
}

void Sema::warn_of_changed_literal(ExprId value, TypeId to) {
  if (type(to).kind != TypeKind::Scalar || !is_integer(type(to).scalar)) return;
  if (type_of(value).scalar == Scalar::LiteralInt && storage_bits(type(to).scalar) < 64 &&
      expr(value).payload > UINT32_MAX) {
    diags_.warn(kConstantConversion, expr(value).loc, "{} loses its high bits in '{}'", expr(value).payload,
                spell(types_.canonical(to)));
  }
  if (!is_float(type_of(value).scalar)) return;
  const auto exact = std::bit_cast<double>(expr(value).payload);
  if (exact == std::trunc(exact)) return;
  diags_.warn(kLiteralConversion, expr(value).loc, "{} becomes {}, since '{}' holds no fraction", exact,
              std::trunc(exact), spell(types_.canonical(to)));
}

ExprId Sema::convert_to_other_unchecked(ExprId value, TypeId to) {
  const Type& target = type(to);
  if (expr(value).is_open_literal && !is_literal(target.scalar)) {
    value = settle(value, target.is_numeric() ? target.scalar : Scalar::Bool);
  } else if (target.kind == TypeKind::Record) {
    value = buffer_contents(value);
    if (type_of(value).kind == TypeKind::Record && is_derived_from(ast_, expr(value).type, to))
      return to_base(value, to);
  }
  if (types_.same(expr(value).type, to)) return value;
  // A handle made from the heap needs the qualifiers of the resource that it becomes.
  const TypeId result = target.kind == TypeKind::Object ? to : types_.canonical(to);
  return add({.kind = ExprKind::Convert, .type = result, .loc = expr(value).loc}, {value});
}

// The record in a ConstantBuffer or TextureBuffer; any other value as it is.
ExprId Sema::buffer_contents(ExprId value) {
  const Type& view = type_of(value);
  if (!view.is_buffer_view()) return value;
  return add({.kind = ExprKind::Convert, .type = view.element, .loc = expr(value).loc}, {value});
}

// The concrete type that a literal expression takes where nothing asks for another.
Scalar Sema::natural_scalar(ExprId literal) const {
  if (type_of(literal).scalar == Scalar::LiteralFloat) return Scalar::Float32;
  const uint64_t largest = largest_literal(ast_, literal);
  return largest <= INT32_MAX ? Scalar::Int32 : largest <= UINT32_MAX ? Scalar::Uint32 : Scalar::Int64;
}

// Rebuilds an expression such as `c ? 1 : 2` in a concrete type: `wanted`, if that keeps its meaning.
ExprId Sema::settle_open_literal(ExprId value, Scalar wanted) {
  Expr node = expr(value);
  const bool is_real = is_float(type(node.type).scalar);
  const bool computes = node.kind == ExprKind::Unary || node.kind == ExprKind::Binary;
  const bool suits =
      wanted != Scalar::Bool && (node.kind == ExprKind::Conditional ||
                                 (is_real ? is_float(wanted) : is_integer(wanted) && (!computes || wraps(node.op))));
  Scalar scalar = suits ? wanted : natural_scalar(value);
  if (!suits && is_integer(wanted) && !is_real && storage_bits(wanted) == 64) scalar = Scalar::Int64;
  ExprList operands(node.operands);
  const bool skips_first = node.kind == ExprKind::Conditional || node.kind == ExprKind::Comma;
  const size_t end = node.kind == ExprKind::Index ? 1 : operands.size();
  for (size_t i = skips_first ? 1 : 0; i < end; ++i) {
    operands[i] = convert_unchecked(operands[i], types_.with_scalar(expr(operands[i]).type, scalar));
  }
  node.type = types_.with_scalar(node.type, scalar);
  node.is_open_literal = false;
  return node.kind == ExprKind::Convert ? convert_unchecked(operands[0], node.type) : add(node, operands);
}

ExprId Sema::cast(TypeId to, ExprId value, SourceLoc loc) {
  if (is_unknown(to) || is_unknown(value)) return defer({.form = Form::Cast, .type = to}, loc, {&value, 1});
  if (to == void_type_) return add({.kind = ExprKind::Convert, .type = to, .loc = loc}, {settle(value)});
  if (!require_complete(to, loc, "this cast")) return error_expr_;
  if (type(to).kind != TypeKind::Object) value = buffer_contents(value);
  const TypeId from = expr(value).type;
  if (types_.same(from, to)) return value;
  if (!can_cast(ast_, language_, from, to)) {
    return fail(loc, "no cast turns '{}' into '{}'", spell_type_of(value), spell(types_.canonical(to)));
  }
  const Type& source = type(from);
  const Type& target = type(to);
  const ExprId result = convert_unchecked(value, to);
  // A cast that only drops components can be assigned through.
  if (source.is_numeric() && target.is_numeric() && source.scalar == target.scalar && expr(value).is_writable &&
      target.components() < source.components()) {
    Expr& place = ast_.exprs.edit(result);
    place.is_place = place.is_writable = true;
  }
  return result;
}

}  // namespace sheen::sema
