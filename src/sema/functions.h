#pragma once

// Declaring and defining functions and methods.
//
// It takes a body as a finished statement, and knows no calls.

#include "sema/checker.h"

namespace sheen::sema {

// Merges it with an earlier declaration, if there is one.
DeclaredFunction declare_function(Checker& c, const Declaration& declaration);

// Makes its record and its parameters, but declares no name.
FunctionId make_function(Checker& c, const Declaration& declaration, Scope* scope);
bool same_parameters(Checker& c, FunctionId first, FunctionId second);
void begin_body(Checker& c, DeclaredFunction function);

// With no `closing_brace`, the body had errors and its flow is not checked.
void end_body(Checker& c, DeclaredFunction function, StmtId body, SourceLoc closing_brace);

}  // namespace sheen::sema
