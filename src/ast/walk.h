#pragma once

// Questions about all the nodes of an expression or a statement.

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

// It does not look inside the statements for which `is_closed` holds.
template <typename Predicate, typename Closed>
bool any_statement(const Ast& ast, StmtId root, Predicate predicate, Closed is_closed) {
  SmallVector<StmtId, 32> pending{root};
  while (!pending.empty()) {
    const Stmt& stmt = ast.stmts[pending.back()];
    pending.pop_back();
    if (predicate(stmt)) return true;
    if (!is_closed(stmt)) pending.append(stmt.children);
  }
  return false;
}

template <typename Predicate>
bool any_statement(const Ast& ast, StmtId root, Predicate predicate) {
  return any_statement(ast, root, predicate, [](const Stmt&) { return false; });
}

inline bool is_loop(const Stmt& stmt) { return stmt.kind == StmtKind::While || stmt.kind == StmtKind::DoWhile; }

// Whether the node itself assigns, calls a function of the program, or has another effect.
bool writes(const Ast& ast, const Expr& expr);
// Whether any node does.
bool may_write(const Ast& ast, ExprId expr);

}  // namespace sheen::ast
