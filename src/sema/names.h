#pragma once

// Declaring names, and finding what they mean.
//
// It knows no operators, calls or statements.

#include "sema/checker.h"

namespace sheen::sema {

// ---- names.cpp

// `previous` may be none.
void report_new_qualified_name(Checker& c, const Name& name);
void report_redefinition(Checker& c, Symbol name, SourceLoc loc, SourceLoc previous);

// As in DXC, what a `cbuffer` declares is global too, even if the buffer stands in a namespace.
void export_from_buffer(Checker& c, const Binding& binding);

// Declares the name at the present position, and reports a clash. Null for a binding without a name.
const Binding* bind(Checker& c, const Binding& binding);

// The same for a variable inside a block. Inline, so that the binding is made in its place.
[[gnu::always_inline]] inline void bind_local(Checker& c, const Binding& binding) {
  if (binding.name && !c.in_pattern() && c.scopes.find_redeclared(binding.name) == nullptr) {
    c.scopes.declare_local(binding);
  } else {
    bind(c, Binding(binding));  // A copy, so that only this case puts one on the stack.
  }
}

// Sets the name's binding, which stays null if it means nothing.
void look_up(Checker& c, Name& name);

// Whether it is an integer constant. After a field's colon, that tells a width in bits from a semantic.
bool names_constant(Checker& c, Symbol name);

// Turns a name that `::` follows into the qualifier of the next one.
Name qualify(Checker& c, const Name& written);
Name qualified_by(Checker& c, TypeId owner, SourceLoc loc);

// Of a struct or enum, which it instantiates if need be. Reports any other type, and gives null.
Scope* members_of(Checker& c, TypeId owner, SourceLoc loc);

// The expression that a name stands for.
ExprId name_value(Checker& c, const Name& name);
[[gnu::noinline]] ExprId report_undeduced(Checker& c, Symbol name, SourceLoc loc);
ExprId this_value(Checker& c, SourceLoc loc);

// `this`, as the record whose scope is `owner`.
ExprId implicit_object(Checker& c, const Scope* owner, SourceLoc loc);
Scope* open_namespace(Checker& c, Symbol name, SourceLoc loc);
void use_namespace(Checker& c, const Name& name);
void alias_namespace(Checker& c, Symbol alias, SourceLoc loc, const Name& name);
void use_name(Checker& c, const Name& name);

// ---- suggestions.cpp

// These two suggest the nearest name that exists.
void report_unknown(Checker& c, const Name& name, bool wants_type);
ExprId report_no_member(Checker& c, TypeId owner, const Name& name);

// Whether the present position is directly inside a `cbuffer` or `tbuffer`.
inline bool stands_in_buffer(const Checker& c) {
  return c.scopes.at.buffer && !c.scopes.at.in_block && c.scopes.at.scope == c.open.buffer_scope;
}

// Whether `variable_value` is all that a use of the name needs.
inline bool is_usable_variable(const Checker& c, const Binding* binding) {
  return binding != nullptr && binding->kind == BindingKind::Variable && !binding->is_pattern &&
         (binding->function == c.scopes.at.function || !binding->function);
}

inline ExprId variable_value(Checker& c, VarId id, SourceLoc loc) {
  const ast::Variable& variable = c.ast.variables[id];
  if (variable.type == c.auto_type) return report_undeduced(c, variable.name, loc);
  const Type& element = c.type(c.types.innermost(variable.type));
  const bool is_read_only =
      variable.storage == ast::Storage::Uniform && element.kind != TypeKind::Object && !c.language.backward_compatible;
  return c.ast.exprs.add({.kind = ExprKind::Variable,
                          .is_place = true,
                          .is_writable = !is_read_only && !element.qualifiers.is_const,
                          .type = variable.type,
                          .loc = loc,
                          .payload = id.index});
}

}  // namespace sheen::sema
