#pragma once

// Makes the nodes that turn one type into another: implicit conversions, casts, constructors and lists in braces.
//
// conversions.h decides what converts. This part knows no names, overloads or statements.

#include "sema/checker.h"

namespace sheen::sema {

// Why a value is converted, for the wording of a failure.
enum class Use : uint8_t { Operand, Initializer, Return };

// ---- casts.cpp

// These two are the rest of `convert` and `convert_unchecked`.
ExprId convert_to_other(Checker& c, ExprId value, TypeId to, Use use);
ExprId convert_to_other_unchecked(Checker& c, ExprId value, TypeId to);

// The record in a ConstantBuffer or TextureBuffer; any other value as it is.
ExprId buffer_contents(Checker& c, ExprId value);

// The concrete type that a literal expression takes where nothing asks for another.
Scalar natural_scalar(const Checker& c, ExprId literal);

// Rebuilds an expression such as `c ? 1 : 2` in a concrete type: `wanted`, if that keeps its meaning.
ExprId settle_open_literal(Checker& c, ExprId value, Scalar wanted);
ExprId cast(Checker& c, TypeId to, ExprId value, SourceLoc loc);

// ---- initializers.cpp

// A list in braces. It has no type until it meets the one that it initialises.
ExprId list(Checker& c, Exprs elements, SourceLoc loc);

// For operands that are known to flatten to just the components of `type`.
ExprId flat_list(Checker& c, TypeId type, Exprs operands, SourceLoc loc);

// `to(arguments)`
ExprId construct(Checker& c, TypeId to, Exprs arguments, SourceLoc loc);

// Converts a value or a list to what it initialises. An array without a length gets one from it.
ExprId initial_value(Checker& c, TypeId& target, ExprId value);

// An implicit conversion.
inline ExprId convert(Checker& c, ExprId value, TypeId to, Use use = Use::Operand) {
  return c.types.same(c.expr(value).type, to) ? value : convert_to_other(c, value, to, use);
}

// One that is known to be allowed, and needs no warning.
inline ExprId convert_unchecked(Checker& c, ExprId value, TypeId to) {
  return c.types.same(c.expr(value).type, to) ? value : convert_to_other_unchecked(c, value, to);
}

// Gives a real type to an expression such as `c ? 1 : 2`, which has a literal type but is computed at run time.
inline ExprId settle(Checker& c, ExprId value, Scalar wanted = Scalar::Bool) {
  return c.expr(value).is_open_literal ? settle_open_literal(c, value, wanted) : value;
}

}  // namespace sheen::sema
