// Implicit conversions, casts, and giving concrete types to literals.

#include "sema/casts.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "sema/constant.h"
#include "sema/conversions.h"
#include "sema/expressions.h"
#include "sema/types.h"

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

void warn_of_changed_literal(Checker& c, ExprId value, TypeId to) {
  if (c.type(to).kind != TypeKind::Scalar || !is_integer(c.type(to).scalar)) return;
  if (c.type_of(value).scalar == Scalar::LiteralInt && storage_bits(c.type(to).scalar) < 64 &&
      c.expr(value).payload > UINT32_MAX) {
    c.diags.warn(kConstantConversion, c.expr(value).loc, "{} loses its high bits in '{}'", c.expr(value).payload,
                 c.spell(c.types.canonical(to)));
  }
  if (!is_float(c.type_of(value).scalar)) return;
  const auto exact = std::bit_cast<double>(c.expr(value).payload);
  if (exact == std::trunc(exact)) return;
  c.diags.warn(kLiteralConversion, c.expr(value).loc, "{} becomes {}, since '{}' holds no fraction", exact,
               std::trunc(exact), c.spell(c.types.canonical(to)));
}

[[gnu::noinline]] ExprId convert_in_steps(Checker& c, ExprId value, TypeId to) {
  const Type& target = c.type(to);
  if (c.expr(value).is_open_literal && !is_literal(target.scalar)) {
    value = settle(c, value, target.is_numeric() ? target.scalar : Scalar::Bool);
  } else if (target.kind == TypeKind::Record) {
    value = buffer_contents(c, value);
    if (c.type_of(value).kind == TypeKind::Record && is_derived_from(c.ast, c.expr(value).type, to))
      return to_base(c, value, to);
  }
  if (c.types.same(c.expr(value).type, to)) return value;
  // A handle made from the heap needs the qualifiers of the resource that it becomes.
  const TypeId result = target.kind == TypeKind::Object ? to : c.types.canonical(to);
  return c.add({.kind = ExprKind::Convert, .type = result, .loc = c.expr(value).loc}, {value});
}

}  // namespace

ExprId convert_to_other(Checker& c, ExprId value, TypeId to, Use use) {
  const TypeId from = c.expr(value).type;
  if (from == c.error_type || to == c.error_type) return c.error_expr;
  const SourceLoc loc = c.expr(value).loc;
  const Conversion conversion = implicit_conversion(c.ast, c.language, from, to);
  if (!conversion.is_valid) {
    const std::string target = c.spell(c.types.canonical(to));
    if (use == Use::Operand)
      return c.fail(loc, "cannot implicitly convert from '{}' to '{}'", c.spell_type_of(value), target);
    return c.fail(loc, "cannot initialize {} of type '{}' with a value of type '{}'",
                  use == Use::Return ? "the return value" : "a variable", target, c.spell_type_of(value));
  }
  if (conversion.truncates)
    c.diags.warn(kConversion, loc, "the extra components are dropped; add a swizzle or a cast if that is meant");
  if (conversion.loses_precision && !evaluate_float(c.ast, value)) {
    c.diags.warn(kConversion, loc, "this '{}' may not fit in '{}'; add a cast if that is meant", c.spell_type_of(value),
                 c.spell(c.types.canonical(to)));
  }
  if (c.expr(value).kind == ExprKind::Literal) warn_of_changed_literal(c, value, to);
  return convert_to_other_unchecked(c, value, to);
}

ExprId convert_to_other_unchecked(Checker& c, ExprId value, TypeId to) {
  if (c.expr(value).is_open_literal || !c.type(to).is_numeric()) return convert_in_steps(c, value, to);
  return c.add({.kind = ExprKind::Convert, .type = c.types.canonical(to), .loc = c.expr(value).loc}, {value});
}

ExprId buffer_contents(Checker& c, ExprId value) {
  const Type& view = c.type_of(value);
  if (!view.is_buffer_view()) return value;
  return c.add({.kind = ExprKind::Convert, .type = view.element, .loc = c.expr(value).loc}, {value});
}

Scalar natural_scalar(const Checker& c, ExprId literal) {
  if (c.type_of(literal).scalar == Scalar::LiteralFloat) return Scalar::Float32;
  const uint64_t largest = largest_literal(c.ast, literal);
  return largest <= INT32_MAX ? Scalar::Int32 : largest <= UINT32_MAX ? Scalar::Uint32 : Scalar::Int64;
}

ExprId settle_open_literal(Checker& c, ExprId value, Scalar wanted) {
  Expr node = c.expr(value);
  const bool is_real = is_float(c.type(node.type).scalar);
  const bool computes = node.kind == ExprKind::Unary || node.kind == ExprKind::Binary;
  const bool suits =
      wanted != Scalar::Bool && (node.kind == ExprKind::Conditional ||
                                 (is_real ? is_float(wanted) : is_integer(wanted) && (!computes || wraps(node.op))));
  Scalar scalar = suits ? wanted : natural_scalar(c, value);
  if (!suits && is_integer(wanted) && !is_real && storage_bits(wanted) == 64) scalar = Scalar::Int64;
  ExprList operands(node.operands);
  const bool skips_first = node.kind == ExprKind::Conditional || node.kind == ExprKind::Comma;
  const size_t end = node.kind == ExprKind::Index ? 1 : operands.size();
  for (size_t i = skips_first ? 1 : 0; i < end; ++i) {
    operands[i] = convert_unchecked(c, operands[i], c.types.with_scalar(c.expr(operands[i]).type, scalar));
  }
  node.type = c.types.with_scalar(node.type, scalar);
  node.is_open_literal = false;
  return node.kind == ExprKind::Convert ? convert_unchecked(c, operands[0], node.type) : c.add(node, operands);
}

ExprId cast(Checker& c, TypeId to, ExprId value, SourceLoc loc) {
  if (c.is_unknown(to) || c.is_unknown(value)) return c.defer({.form = Form::Cast, .type = to}, loc, {&value, 1});
  if (to == c.void_type) return c.add({.kind = ExprKind::Convert, .type = to, .loc = loc}, {settle(c, value)});
  if (!require_storable(c, to, loc, "this cast")) return c.error_expr;
  if (c.type(to).kind != TypeKind::Object) value = buffer_contents(c, value);
  const TypeId from = c.expr(value).type;
  if (c.types.same(from, to)) return value;
  if (!can_cast(c.ast, c.language, from, to)) {
    return c.fail(loc, "no cast turns '{}' into '{}'", c.spell_type_of(value), c.spell(c.types.canonical(to)));
  }
  const Type& source = c.type(from);
  const Type& target = c.type(to);
  const bool is_address = source.kind == TypeKind::BufferPointer || target.kind == TypeKind::BufferPointer;
  if (is_address && (source.is_numeric() || target.is_numeric()))
    value = convert_unchecked(c, value, c.types.scalar(Scalar::Uint64));
  const ExprId result = convert_unchecked(c, value, to);
  // A cast that only drops components can be assigned through.
  if (source.is_numeric() && target.is_numeric() && source.scalar == target.scalar && c.expr(value).is_writable &&
      target.components() < source.components()) {
    Expr& place = c.ast.exprs.edit(result);
    place.is_place = place.is_writable = true;
  }
  return result;
}

}  // namespace sheen::sema
