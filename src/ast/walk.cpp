#include "ast/walk.h"

#include <algorithm>

#include "ast/intrinsics.h"

namespace sheen::ast {

bool writes(const Ast& ast, const Expr& expr) {
  switch (expr.kind) {
    case ExprKind::Assign:
    case ExprKind::Call: return true;
    case ExprKind::Unary: return is_step(expr.op);
    case ExprKind::Intrinsic: {
      const Signature& signature = ast.signatures[expr.signature()];
      return trait_of(signature.intrinsic) == IntrinsicTrait::MovesCounter ||
             ast.types[signature.result].kind == TypeKind::Void ||
             std::ranges::any_of(signature.parameters, [](const Parameter& p) { return p.direction != Direction::In; });
    }
    default: return false;
  }
}

bool may_write(const Ast& ast, ExprId expr) {
  return any_node(ast, expr, [&](const Expr& node) { return writes(ast, node); });
}

}  // namespace sheen::ast
