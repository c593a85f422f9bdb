#include "lower/unroll_hints.h"

#include <algorithm>

#include "ast/walk.h"
#include "lower/queries.h"
#include "sema/constant.h"

namespace sheen::lower {
namespace {

using ast::ExprKind;
using ast::StmtKind;

// The cost of a test, in operations, up to which DXC moves it: most often, and always.
constexpr uint32_t kLikelyMoved = 6;
constexpr uint32_t kSurelyMoved = 3;

// What moving a node of the test would cost. One that branches, calls or reads a resource cannot be moved.
uint32_t cost_of(const ast::Ast& ast, const ast::Expr& node, const Options& options) {
  constexpr uint32_t kIntrinsicCost = 3;
  constexpr uint32_t kImmovable = kLikelyMoved + 1;
  const uint32_t choice_cost = options.language.short_circuits() ? kImmovable : 1;
  switch (node.kind) {
    case ExprKind::Call: return kImmovable;
    case ExprKind::Conditional: return choice_cost;
    case ExprKind::Binary:
      return node.op == ast::Operator::LogicalAnd || node.op == ast::Operator::LogicalOr ? choice_cost : 1;
    case ExprKind::Intrinsic:
      return !node.operands.empty() && ast.type_of(node.operands[0]).kind == ast::TypeKind::Object ? kImmovable
                                                                                                   : kIntrinsicCost;
    case ExprKind::Unary:
    case ExprKind::Assign: return 1;
    default: return 0;
  }
}

bool is_plain_test(const ast::Ast& ast, ast::ExprId test, uint32_t most_cost, const Options& options) {
  if (!test || sema::evaluate_float(ast, test)) return false;
  uint32_t total = 0;
  for (SmallVector<ast::ExprId> pending{test}; !pending.empty() && total <= most_cost;) {
    const ast::ExprId id = pending.back();
    pending.pop_back();
    const uint32_t cost = cost_of(ast, ast.exprs[id], options);
    if (cost != 0 && sema::evaluate_float(ast, id)) continue;  // A constant costs nothing.
    total += cost;
    pending.append(ast.exprs[id].operands);
  }
  return total <= most_cost;
}

bool is_branch(const ast::Stmt& stmt) {
  return stmt.kind == StmtKind::If || stmt.kind == StmtKind::Switch || is_loop(stmt);
}

// Only a `break` of the loop whose body this is counts.
bool has_way_out(const ast::Ast& ast, ast::StmtId body) {
  const auto is_breakable = [](const ast::Stmt& stmt) { return is_loop(stmt) || stmt.kind == StmtKind::Switch; };
  const auto is_break = [](const ast::Stmt& stmt) { return stmt.kind == StmtKind::Break; };
  const auto is_return = [](const ast::Stmt& stmt) { return stmt.kind == StmtKind::Return; };
  return any_statement(ast, body, is_break, is_breakable) || any_statement(ast, body, is_return);
}

// A `for` loop's paths all meet at its step. Those of any other may go back to the test one by one.
bool has_one_path_back(const ast::Ast& ast, const ast::Stmt& loop, const Options& options) {
  if (loop.step) return true;
  if (has_continue(ast, loop.children[0])) return false;
  for (const ast::Stmt* last = &ast.stmts[loop.children[0]];; last = &ast.stmts[last->children.back()]) {
    if (last->kind != StmtKind::Block || last->children.empty()) return !is_branch(*last);
    // From shader model 6.6, DXC ends a block with code for its locals, which the ways out of the loop pass too.
    const auto declares = [&](ast::StmtId child) { return ast.stmts[child].kind == StmtKind::Declare; };
    if (options.model >= Version{6, 6} && std::ranges::any_of(last->children, declares))
      return !has_way_out(ast, loop.children[0]);
  }
}

}  // namespace

bool count_is_limit(const ast::Ast& ast, const ast::Stmt& loop, const Options& options) {
  if (loop.unroll_count == 0) return false;
  return loop.kind == StmtKind::DoWhile ||
         (is_plain_test(ast, loop.expr, kLikelyMoved, options) && has_one_path_back(ast, loop, options));
}

bool must_be_unrolled(const ast::Ast& ast, const ast::Stmt& loop, const Options& options) {
  if (!is_plain_test(ast, loop.expr, kSurelyMoved, options)) return false;
  return loop.step || loop.kind == StmtKind::DoWhile || !any_statement(ast, loop.children[0], is_branch);
}

}  // namespace sheen::lower
