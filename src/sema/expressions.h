#pragma once

// Literals, members, subscripts and operators. Each function gives a checked node.
//
// It knows no statements and declares nothing.

#include "sema/checker.h"

namespace sheen::sema {

// ---- literals.cpp

// `value` is what `Expr::payload` holds.
ExprId integer(Checker& c, Scalar scalar, uint64_t value, SourceLoc loc);

// A literal of an integer or enum type, wrapped to fit it.
ExprId typed_integer(Checker& c, TypeId id, int64_t value, SourceLoc loc);

// The rest of `number`, for a spelling that is new.
[[gnu::noinline]] ExprId read_number(Checker& c, Symbol spelled, SourceLoc loc);
ExprId character(Checker& c, std::string_view quoted, SourceLoc loc);

// The array that a string literal is when it is indexed, with its final zero.
ExprId characters_of(Checker& c, ExprId literal);
ExprId string(Checker& c, std::span<const std::string_view> quoted, SourceLoc loc);
bool is_constant(const Checker& c, ExprId value);

// Reports a value that is not one. `what` is its role, as in "array size".
std::optional<int64_t> constant_integer(Checker& c, ExprId value, std::string_view what);

// The text of a literal, or of a variable that one initialises.
std::optional<std::string_view> constant_string(Checker& c, ExprId value);

// ---- members.cpp

// `object.name`, which may be a field, a swizzle or a property of a built-in object.
ExprId member(Checker& c, ExprId object, const Name& name);

// Reports a failure, and gives null.
const Binding* find_member(Checker& c, TypeId record, const Name& name);

// Tells the parser whether a `<` behind `object.name` opens template arguments.
bool has_member_template(Checker& c, ExprId object, Symbol name);

// The field that the binding names, through any anonymous structs.
ExprId bound_field(Checker& c, ExprId object, const Binding& binding, SourceLoc loc);

// The rest of `to_base`.
ExprId walk_to_base(Checker& c, ExprId object, TypeId base);

// The part of the object that is `base`, which is its struct or an ancestor of that.
inline ExprId to_base(Checker& c, ExprId object, TypeId base) {
  return c.expr(object).type == base ? object : walk_to_base(c, object, base);
}

ExprId subscript(Checker& c, ExprId object, ExprId index, SourceLoc loc);

// For an object whose type is known only in an instance.
bool may_have_member_template(Checker& c, ExprId object, Symbol name);

// ---- operators.cpp

// Calls the method that overloads the operator `symbol`.
ExprId call_operator(Checker& c, std::string_view symbol, ExprId object, Exprs arguments, SourceLoc loc);
bool is_enum_class(const Checker& c, ExprId value);
ExprId unary(Checker& c, Operator op, ExprId operand, SourceLoc loc);
ExprId binary(Checker& c, Operator op, ExprId left, ExprId right, SourceLoc loc);

// The variable or other value of which `place` is a part.
const Expr& root_of(const Checker& c, ExprId place);
ExprId assign(Checker& c, Operator op, ExprId place, ExprId value, SourceLoc loc);
ExprId conditional(Checker& c, ExprId test, ExprId if_true, ExprId if_false, SourceLoc loc);
ExprId comma(Checker& c, ExprId discarded, ExprId result, SourceLoc loc);

// Warns of a variable that the expression changes and uses in no fixed order.
void check_writes(Checker& c, ExprId value);

inline ExprId number(Checker& c, Symbol spelled, SourceLoc loc) {
  const KnownNumber known = spelled.index < c.unit.numbers.size() ? c.unit.numbers[spelled.index] : KnownNumber();
  if (!known.type) return read_number(c, spelled, loc);
  return c.add({.kind = ExprKind::Literal, .type = known.type, .loc = loc, .payload = known.payload});
}

inline bool is_boolean(const Checker& c, ExprId value) { return c.types.same(c.expr(value).type, c.bool_type); }

// To be called on each expression that is no operand of another.
inline void end_expression(Checker& c, ExprId value) {
  if (c.open.recent_writes != 0) check_writes(c, value);
}

}  // namespace sheen::sema
