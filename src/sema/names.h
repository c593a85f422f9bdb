#pragma once

// Declaring names, and finding what they mean.
//
// It knows no operators, calls or statements.

#include "sema/checker.h"

namespace sheen::sema {

// ---- names.cpp

// `previous` may be none.
void report_redefinition(Checker& c, Symbol name, SourceLoc loc, SourceLoc previous);

// As in DXC, what a `cbuffer` declares is global too, even if the buffer stands in a namespace.
void export_from_buffer(Checker& c, const Binding& binding);

// Declares the name at the present position, and reports a clash. Null for a binding without a name.
const Binding* bind(Checker& c, Binding binding);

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
ExprId variable_value(Checker& c, VarId id, SourceLoc loc);
ExprId this_value(Checker& c, SourceLoc loc);

// `this`, as the record whose scope is `owner`.
ExprId implicit_object(Checker& c, const Scope* owner, SourceLoc loc);
Scope* open_namespace(Checker& c, Symbol name, SourceLoc loc);
void use_namespace(Checker& c, const Name& name);
void alias_namespace(Checker& c, Symbol alias, SourceLoc loc, const Name& name);
void use_name(Checker& c, const Name& name);

// Whether the present position is directly inside a `cbuffer` or `tbuffer`.
bool stands_in_buffer(const Checker& c);

// ---- suggestions.cpp

// These two suggest the nearest name that exists.
void report_unknown(Checker& c, const Name& name, bool wants_type);
ExprId report_no_member(Checker& c, TypeId owner, const Name& name);

}  // namespace sheen::sema
