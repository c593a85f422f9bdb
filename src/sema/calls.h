#pragma once

// Calls of functions, methods and built-ins.
//
// overloads.h chooses among the functions of the program, and builtins.h among the built-in ones. This part knows no
// statements and declares nothing.

#include "sema/checker.h"

namespace sheen::sema {

// `name(arguments)`, where the name may also be that of a type or of a callable object.
ExprId call(Checker& c, const Name& name, Exprs arguments);
ExprId call_method(Checker& c, ExprId object, const Name& name, Exprs arguments);

// `object(arguments)`, through `operator()`.
ExprId call_object(Checker& c, ExprId object, Exprs arguments, SourceLoc loc);
ExprId call_builtin(Checker& c, BuiltinFunctionId id, const CallSite& site);

}  // namespace sheen::sema
