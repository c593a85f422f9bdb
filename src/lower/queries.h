#pragma once

// Questions about syntax whose answers let lowering emit less.

#include "ast/ast.h"
#include "base/small_vector.h"

namespace sheen::lower {

inline bool is_const(const ast::Ast& ast, const ast::Variable& variable) {
  return ast.types[ast.types.innermost(variable.type)].qualifiers.is_const;
}

// With its namespaces.
std::string_view full_name(Arena& arena, const ast::Ast& ast, const ast::Variable& variable);

SmallVector<ast::VarId> statics_named_in(const ast::Ast& ast, ast::ExprId expr);
// Whether it is made of literals, statics and operators that write nothing.
bool reads_only_statics(const ast::Ast& ast, ast::ExprId expr);
// For a member of a `static const` struct whose initialiser lists a uniform for it: that uniform. Else none.
ast::ExprId uniform_behind(const ast::Ast& ast, const ast::Expr& member);
// Whether it is so small and harmless that evaluating it needlessly beats branching around it.
bool is_cheap(const ast::Ast& ast, ast::ExprId expr);
// Whether a loop's body has a `continue` of its own.
bool has_continue(const ast::Ast& ast, ast::StmtId body);

}  // namespace sheen::lower
