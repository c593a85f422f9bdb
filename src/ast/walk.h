#pragma once

// Questions about all the nodes of an expression.

#include "ast/ast.h"
#include "base/small_vector.h"

namespace sheen::ast {

template <typename Predicate>
bool any_node(const Ast& ast, ExprId root, Predicate predicate) {
  SmallVector<ExprId, 32> pending{root};
  while (!pending.empty()) {
    const Expr& expr = ast.exprs[pending.back()];
    pending.pop_back();
    if (predicate(expr)) return true;
    pending.append(expr.operands);
  }
  return false;
}

// Whether the node itself assigns, calls a function of the program, or has another effect.
bool writes(const Ast& ast, const Expr& expr);
// Whether any node does.
bool may_write(const Ast& ast, ExprId expr);

}  // namespace sheen::ast
