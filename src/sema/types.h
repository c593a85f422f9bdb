#pragma once

// Types as they are written: names, modifiers, arrays and aliases.
//
// It takes array sizes as finished expressions, and knows no statements.

#include "sema/checker.h"
#include "sema/interfaces.h"

namespace sheen::sema {

// The rest of `named_type`, kept apart so that the common case is inlined. It takes a copy, so that only this case
// puts the name in memory.
[[gnu::noinline]] TypeId other_named_type(Checker& c, Name name);

// Evaluates the template arguments of a built-in type or method. False after a fault.
bool builtin_arguments(Checker& c, const Name& name, ArgumentList& arguments, bool must_be_complete = true);

// Applies `const`, `row_major` and the like. A matrix without an orientation gets the `fallback`.
TypeId modified_type(Checker& c, TypeId base, Modifiers modifiers, ast::Orientation fallback, SourceLoc loc);
TypeId with_const(Checker& c, TypeId id, bool is_const);
TypeId as_reference(Checker& c, TypeId id);

// The type that a variable or template parameter gets from a value.
TypeId deduced_type(Checker& c, TypeId id);

// With no `length`, the array is unbounded.
TypeId array_type(Checker& c, TypeId element, ExprId length, SourceLoc loc);

// The type that `typedef float Name(int);` declares. Like `void`, it has no values.
TypeId function_type(Checker& c);
TypeId declared_type_of(Checker& c, ExprId operand, Ending ending = Ending::Other);
ExprId size_of(Checker& c, TypeId operand, SourceLoc loc);

// Whether the type has a size, once it is instantiated if need be.
bool try_complete(Checker& c, TypeId id, SourceLoc loc);
bool report_incomplete(Checker& c, TypeId id, SourceLoc loc, std::string_view subject);
[[gnu::noinline]] void report_stray_modifier(Checker& c, Modifiers stray, SourceLoc loc, std::string_view subject);
void declare_typedef(Checker& c, const Declaration& declaration);

inline TypeId named_type(Checker& c, const Name& name) {
  const Binding* binding = name.binding;
  const bool is_plain = binding != nullptr && binding->kind == BindingKind::Type && !binding->is_pattern;
  return is_plain && !name.has_arguments ? TypeId(binding->index) : other_named_type(c, name);
}

// With the orientation of `#pragma pack_matrix`. As in DXC, that passes over a typedef of an array, and over a type
// that depends on a template's parameters.
inline TypeId modified_type(Checker& c, TypeId base, Modifiers modifiers, SourceLoc loc) {
  const Modifiers own = modifiers.only(kTypeModifiers);
  const TypeKind kind = c.type(base).kind;
  if ((kind == TypeKind::Scalar || kind == TypeKind::Vector) && own.without(Modifier::Const).empty())
    return own.empty() ? base : c.types.constant(base);
  return modified_type(c, base, own, kind == TypeKind::Matrix ? c.open.default_orientation : ast::Orientation(), loc);
}

// Reports one that is neither `allowed` nor part of a type. `subject` is the kind of thing declared.
inline void check_modifiers(Checker& c, const Declarator& declarator, Modifiers allowed, std::string_view subject) {
  const Modifiers stray = declarator.modifiers.without(allowed | kTypeModifiers);
  if (!stray.empty()) report_stray_modifier(c, stray, declarator.loc, subject);
}

// `subject` is what needs the type, as a message names it.
inline bool require_complete(Checker& c, TypeId id, SourceLoc loc, std::string_view subject) {
  return c.type(id).is_numeric() || try_complete(c, id, loc) || report_incomplete(c, id, loc, subject);
}

// For what holds a value, which an interface cannot.
inline bool require_storable(Checker& c, TypeId id, SourceLoc loc, std::string_view subject) {
  return c.type(id).is_numeric() || (require_complete(c, id, loc, subject) && check_implemented(c, id, loc, subject));
}

}  // namespace sheen::sema
