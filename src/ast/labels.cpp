#include "ast/labels.h"

namespace sheen::ast {

SmallVector<StmtId> labels_of(const Ast& ast, std::span<const StmtId> statements) {
  SmallVector<StmtId> labels;
  SmallVector<StmtId, 32> pending;
  const auto push = [&](std::span<const StmtId> children) {
    for (size_t i = children.size(); i-- > 0;) pending.push_back(children[i]);
  };
  for (push(statements); !pending.empty();) {
    const StmtId id = pending.back();
    pending.pop_back();
    const Stmt& statement = ast.stmts[id];
    if (statement.kind == StmtKind::Case || statement.kind == StmtKind::Default) labels.push_back(id);
    if (statement.kind != StmtKind::Switch) push(statement.children);
  }
  return labels;
}

}  // namespace sheen::ast
