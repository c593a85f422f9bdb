#pragma once

// Gathers the overloads that a call can see, and chooses among them.
//
// It makes no nodes for the call, and knows nothing of built-in functions.

#include "sema/checker.h"

namespace sheen::sema {

// ---- overloads.cpp

// What converting the argument costs, for comparing overloads. None if it does not convert.
std::optional<uint64_t> argument_cost(Checker& c, ExprId argument, TypeId to, ast::Direction direction);

// The sum over all arguments. With `is_lenient`, an output takes even what cannot be written, as DXC allows for
// methods.
std::optional<uint64_t> call_cost(Checker& c, FunctionId id, Exprs arguments, bool is_lenient = false);

// The function itself, or the instance that the call's arguments select.
FunctionId candidate_function(Checker& c, const Binding& candidate, const CallSite& site);

// The cheapest overload, and any that is as good.
Choice choose(Checker& c, const CallSite& site, const Overloads& overloads, bool is_lenient);
ExprId report_no_match(Checker& c, const CallSite& site, const Overloads& overloads);

// `In`, for an output that is given something which cannot be written.
ast::Direction lenient_direction(const Checker& c, ExprId argument, ast::Direction direction);

// ---- overload_sets.cpp

// Adds `newest` and the functions of its name that were declared before it.
void add_overloads(const Binding* newest, Overloads& overloads, size_t most = SIZE_MAX);

// Those that may have the same types of parameters as the function or template.
Overloads overloads_like(Checker& c, const Binding* newest, DeclaredFunction declared);

// As `add_overloads`, but narrows a long list to the best for this call. If none fits, it adds a few for the message.
void add_candidates(Checker& c, const Binding* newest, const CallSite& site, Overloads& overloads);

// Adds the functions in used namespaces, and in those of the arguments' types.
void add_associated_candidates(Checker& c, const CallSite& site, Overloads& overloads);

}  // namespace sheen::sema
