// A `case` inside an `if` or a loop of its switch is a jump into that statement, which structured code cannot make.
// So the labels are numbered, and the whole body runs in search of one: until the search ends at its label, control
// takes the branches that lead there and skips everything else.

#include "ast/labels.h"
#include "lower/function_lowering.h"

namespace sheen::lower {

using ast::StmtKind;
using ir::Op;
using ir::Value;

void FunctionLowering::switch_by_search(const ast::Stmt& stmt, Value selector) {
  const SmallVector<ast::StmtId> labels = ast::labels_of(ast_, stmt.children);
  Value sought = b_.uint(UINT32_MAX);
  for (uint32_t i = 0; i < labels.size(); ++i) {
    if (ast_.stmts[labels[i]].kind == StmtKind::Default) sought = b_.uint(i + 1);
  }
  for (uint32_t i = 0; i < labels.size(); ++i) {
    const ast::ExprId constant = ast_.stmts[labels[i]].expr;
    if (constant) sought = b_.select(b_.equals(selector, ast_.exprs[constant].payload), b_.uint(i + 1), sought);
  }
  LabelSearch search{b_.variable(ir::Types::kUint)};
  b_.store(search.sought, sought);

  const JumpTargets outer = targets_;
  targets_.on_break = b_.begin_block();
  for (const ast::StmtId child : stmt.children) search_statement(child, search);
  b_.end();
  targets_ = outer;
}

// Whether the search is for one of the labels in this statement, which comes next.
Value FunctionLowering::is_sought_in(ast::StmtId id, const LabelSearch& search) {
  const auto count = static_cast<uint32_t>(ast::labels_of(ast_, {&id, 1}).size());
  const Value ahead = b_.binary(Op::Sub, b_.load(search.sought), b_.uint(search.passed + 1));
  return b_.compare(Op::Lt, ahead, b_.uint(count));
}

Value FunctionLowering::search_has_ended(const LabelSearch& search) { return b_.equals(b_.load(search.sought), 0); }

void FunctionLowering::search_statement(ast::StmtId id, LabelSearch& search) {
  const ast::Stmt& stmt = ast_.stmts[id];
  locate(stmt.loc);
  if (stmt.kind == StmtKind::Case || stmt.kind == StmtKind::Default) {
    const Value sought = b_.load(search.sought), is_found = is_sought_in(id, search);
    b_.store(search.sought, b_.select(is_found, b_.uint(0), sought));
    ++search.passed;
    return;
  }
  const bool is_declaration = stmt.kind == StmtKind::Declare;
  if (is_declaration && ast_.variables[stmt.variable].storage == ast::Storage::Local) allocate(stmt.variable);
  const Value has_ended = search_has_ended(search);
  b_.begin_if(b_.binary(Op::Or, has_ended, is_sought_in(id, search)));
  if (is_declaration) {
    declare(stmt.variable, true);
  } else if (ast::labels_of(ast_, {&id, 1}).empty()) {
    statement(id);
  } else if (stmt.kind == StmtKind::If) {
    search_choice(stmt, search);
  } else if (stmt.kind == StmtKind::Block) {
    for (const ast::StmtId child : stmt.children) search_statement(child, search);
  } else {
    loop(stmt, &search);
  }
  b_.end();
}

void FunctionLowering::search_choice(const ast::Stmt& stmt, LabelSearch& search) {
  const Value takes_first = b_.variable(ir::Types::kBool);
  b_.store(takes_first, is_sought_in(stmt.children[0], search));
  b_.begin_if(search_has_ended(search));
  b_.store(takes_first, value(stmt.expr));
  b_.end();
  b_.begin_if(b_.load(takes_first));
  search_statement(stmt.children[0], search);
  b_.begin_else();
  if (stmt.children.size() > 1) search_statement(stmt.children[1], search);
  b_.end();
}

}  // namespace sheen::lower
