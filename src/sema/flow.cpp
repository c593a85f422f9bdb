#include "sema/flow.h"

#include <optional>

#include "ast/labels.h"
#include "sema/constant.h"

namespace sheen::sema {
namespace {

using ast::Stmt;
using ast::StmtId;
using ast::StmtKind;

// The ways out of a statement, other than by returning.
enum Exits : unsigned { kNoExit = 0, kCompletes = 1, kBreaks = 2, kContinues = 4 };

struct Flow {
  const ast::Ast& ast;

  std::optional<bool> truth_of(ast::ExprId test) const {
    const std::optional<int64_t> value = test ? evaluate_integer(ast, test) : 1;
    return value ? std::optional(*value != 0) : std::nullopt;
  }

  unsigned of_sequence(const Stmt& statement, bool is_reached) const {
    unsigned exits = kNoExit;
    for (const StmtId child : statement.children) {
      if (!is_reached && ast::labels_of(ast, {&child, 1}).empty()) continue;
      const unsigned inner = of(child);
      exits |= inner & ~kCompletes;
      is_reached = (inner & kCompletes) != 0;
    }
    return exits | (is_reached ? kCompletes : kNoExit);
  }

  unsigned of_choices(StmtId id) const {
    unsigned exits = kNoExit;
    for (; ast.stmts[id].kind == StmtKind::If; id = ast.stmts[id].children[1]) {
      const Stmt& choice = ast.stmts[id];
      const std::optional<bool> truth = truth_of(choice.expr);
      if (truth != false) exits |= of(choice.children[0]);
      if (truth == true) return exits;
      if (choice.children.size() == 1) return exits | kCompletes;
    }
    return exits | of(id);
  }

  unsigned of_loop(const Stmt& loop) const {
    const unsigned body = of(loop.children[0]);
    const bool reaches_test = loop.kind == StmtKind::While || (body & (kCompletes | kContinues)) != 0;
    return (body & kBreaks) != 0 || (reaches_test && truth_of(loop.expr) != true) ? kCompletes : kNoExit;
  }

  unsigned of_switch(const Stmt& choice) const {
    // A switch over an enum or a constant is trusted to cover it.
    const ast::Expr& selector = ast.exprs[choice.expr];
    bool is_covered =
        truth_of(choice.expr).has_value() ||
        (selector.kind == ast::ExprKind::Convert && ast.type_of(selector.operands[0]).kind == ast::TypeKind::Enum);
    for (const StmtId child : ast::labels_of(ast, choice.children))
      is_covered |= ast.stmts[child].kind == StmtKind::Default;
    const unsigned body = of_sequence(choice, false);
    return (body & kContinues) | (!is_covered || (body & (kCompletes | kBreaks)) != 0 ? kCompletes : kNoExit);
  }

  unsigned of(StmtId id) const {
    const Stmt& statement = ast.stmts[id];
    switch (statement.kind) {
      case StmtKind::Block: return of_sequence(statement, true);
      case StmtKind::If: return of_choices(id);
      case StmtKind::While:
      case StmtKind::DoWhile: return of_loop(statement);
      case StmtKind::Switch: return of_switch(statement);
      case StmtKind::Break: return kBreaks;
      case StmtKind::Continue: return kContinues;
      case StmtKind::Return: return kNoExit;
      default: return kCompletes;
    }
  }
};

}  // namespace

bool can_complete(const ast::Ast& ast, StmtId statement) {
  // Nearly every body ends in a return.
  const std::span<const StmtId> children = ast.stmts[statement].children;
  if (ast.stmts[statement].kind == StmtKind::Block && !children.empty() &&
      ast.stmts[children.back()].kind == StmtKind::Return) {
    return false;
  }
  return (Flow{ast}.of(statement) & kCompletes) != 0;
}

}  // namespace sheen::sema
