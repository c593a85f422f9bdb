#pragma once

// Declaring templates and their specialisations. A template is kept as a pattern: its declaration, with dependent
// types and nodes wherever its parameters matter.
//
// It instantiates no body and no class.

#include "sema/checker.h"

namespace sheen::sema {

// ---- templates.cpp

// Moves to a new scope for them, inside which everything is a pattern.
void begin_template_parameters(Checker& c);
void declare_template_parameter(Checker& c, TemplateParameter& parameter, uint32_t position);

// The scope that the template being read is declared in.
Scope* template_home(const Checker& c);

// Brings the members of a declarator's qualifier into scope.
void enter_qualifier(Checker& c, const Name& name);

// Keeps the declaration as a pattern, and gives the copy that its body will be added to.
Declaration* declare_template(Checker& c, const Declaration& declaration);

// Makes a kept pattern a member of `home`, or a specialisation or the definition of one.
void register_template(Checker& c, Declaration* pattern, Scope* home);

// Declares namespace `std`, of which DXC has only `is_same`.
const Binding* declare_standard_library(Checker& c);

// The instance that an explicit specialisation, read as the function `declared`, stands for.
FunctionId find_specialized_function(Checker& c, const Binding* newest, const Name& name, FunctionId declared);

// ---- template_names.cpp

// The template that a type stands for as a template's argument, or null.
const Binding* named_template(Checker& c, TypeId id);

// For a template's name without `<>`, written as an argument of another.
TypeId bare_template_argument(Checker& c, const Name& name);

// An instance stands for its template, as a class's own name does inside it. None for any other type.
TypeId as_template_name(Checker& c, TypeId id);

// Reports a template where a type is needed.
bool check_is_type(Checker& c, const Argument& argument);

}  // namespace sheen::sema
