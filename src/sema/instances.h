#pragma once

// Finds or makes the instance of a template for given arguments, and decides when its definition is made.
//
// It holds no rule about what a pattern contains: substitution.h hands that to the other parts.

#include "sema/checker.h"

namespace sheen::sema {

// ---- instances.cpp

// Moves to a new scope under `parent`, in which the parameters name the arguments.
Scope* bind_arguments(Checker& c, std::span<const TemplateParameter> parameters, InstanceArguments arguments,
                      Scope* parent);

// Checks the `given` arguments, and adds them and the defaults to `arguments`. It may move the position.
bool complete_arguments(Checker& c, const Template& generic, std::span<const Argument> given, SourceLoc loc,
                        ArgumentList& arguments);

// A class is only declared here. `instantiate_record` defines it when something needs it complete.
TypeId type_instance(Checker& c, Template& generic, const Name& name);
ExprId variable_instance(Checker& c, const Template& generic, const Name& name);
void instantiate_record(Checker& c, TypeId id, SourceLoc loc);

// Completes a struct that an instance declares, if its template defines it as `struct Outer<T>::Inner { ... }`.
void instantiate_outside_record(Checker& c, TypeId id, SourceLoc loc);

// None if the arguments cannot be substituted into the declaration.
FunctionId function_instance(Checker& c, const Template& generic, std::span<const Argument> given, SourceLoc loc);

// Has the body of an instance made at the end of the file, or at once if its result is `auto`.
void request_body(Checker& c, FunctionId id, SourceLoc loc);

// Makes the function's body from that of the pattern, at the present position.
void define_from(Checker& c, FunctionId id, const Declaration& pattern);
void instantiate_requested_bodies(Checker& c);

// ---- unused_templates.cpp

void check_unused_templates(Checker& c);

}  // namespace sheen::sema
