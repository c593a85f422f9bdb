#pragma once

// Rebuilds the parts of a pattern for one instance, through the same functions that the parser calls.
//
// It holds no rule of the language, so that none is written twice.

#include "sema/checker.h"

namespace sheen::sema {

// Each gives its pattern as it reads at the present position, where the template's parameters name arguments.
Name substitute(Checker& c, const Name& pattern);
Argument substitute(Checker& c, const Argument& pattern);
std::span<const Argument> substitute(Checker& c, std::span<const Argument> patterns);
std::span<const Attribute> substitute(Checker& c, std::span<const Attribute> patterns);
TypeId substitute_dependent(Checker& c, TypeId pattern);
ExprId substitute_dependent(Checker& c, ExprId pattern);

// All but a variable's initialiser, which may name the variable. A function's parameters are put in `parameters`.
Declaration substitute(Checker& c, const Declaration& pattern, Declarators& parameters);

// These declare or push what the pattern does.
void instantiate_members(Checker& c, const OpenType& open, const Declaration& pattern);
void instantiate(Checker& c, Declaration& pattern);
void instantiate(Checker& c, StmtId id);

// Most types and expressions in a pattern depend on nothing.
inline TypeId substitute(Checker& c, TypeId pattern) {
  return pattern && c.is_dependent(pattern) ? substitute_dependent(c, pattern) : pattern;
}

inline ExprId substitute(Checker& c, ExprId pattern) {
  return pattern && c.is_dependent(pattern) ? substitute_dependent(c, pattern) : pattern;
}

}  // namespace sheen::sema
