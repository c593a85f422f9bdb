#include "lower/queries.h"

#include <algorithm>

#include "ast/walk.h"
#include "base/small_vector.h"

namespace sheen::lower {
namespace {

using ast::ExprKind;

constexpr uint32_t kMaxCheapNodes = 12;

}  // namespace

std::string_view full_name(Arena& arena, const ast::Ast& ast, const ast::Variable& variable) {
  if (!variable.scope) return ast.symbols[variable.name];
  return arena.copy_text(ast::qualified_name(ast, variable.scope, variable.name));
}

SmallVector<ast::VarId> statics_named_in(const ast::Ast& ast, ast::ExprId expr) {
  SmallVector<ast::VarId> statics;
  any_node(ast, expr, [&](const ast::Expr& node) {
    if (node.kind == ExprKind::Variable && ast.variables[node.variable()].storage == ast::Storage::Static)
      statics.push_back(node.variable());
    return false;
  });
  return statics;
}

bool reads_only_statics(const ast::Ast& ast, ast::ExprId expr) {
  return !any_node(ast, expr, [&](const ast::Expr& node) {
    if (node.kind == ExprKind::Variable) return ast.variables[node.variable()].storage != ast::Storage::Static;
    return node.kind == ExprKind::This || node.kind == ExprKind::Intrinsic || writes(ast, node);
  });
}

ast::ExprId uniform_behind(const ast::Ast& ast, const ast::Expr& member) {
  const ast::Expr& whole = ast.exprs[member.operands[0]];
  if (whole.kind != ExprKind::Variable || ast.types[whole.type].kind != ast::TypeKind::Record) return {};
  const ast::Variable& variable = ast.variables[whole.variable()];
  if (variable.storage != ast::Storage::Static || !is_const(ast, variable) || !variable.initializer) return {};
  const ast::Expr& list = ast.exprs[variable.initializer];
  const std::span<const ast::Field> fields = ast.records[ast.types[whole.type].record()].fields;
  if (list.kind != ExprKind::Construct || list.operands.size() != fields.size()) return {};
  // The list is flat, so an operand belongs to the field in its place only if all before it do.
  for (uint32_t i = 0; i <= member.index(); ++i) {
    const bool fills_field =
        ast.types.canonical(ast.exprs[list.operands[i]].type) == ast.types.canonical(fields[i].type);
    if (!fills_field || fields[i].is_bit_field) return {};
  }
  const ast::Expr& source = ast.exprs[list.operands[member.index()]];
  const bool is_uniform =
      source.kind == ExprKind::Variable && ast.variables[source.variable()].storage == ast::Storage::Uniform;
  return is_uniform ? list.operands[member.index()] : ast::ExprId();
}

bool is_cheap(const ast::Ast& ast, ast::ExprId expr) {
  uint32_t nodes = 0;
  return !any_node(ast, expr, [&](const ast::Expr& node) {
    if (++nodes > kMaxCheapNodes || writes(ast, node)) return true;
    switch (node.kind) {
      case ExprKind::Variable: {
        const ast::Variable& variable = ast.variables[node.variable()];
        return variable.storage == ast::Storage::GroupShared ||
               (variable.storage != ast::Storage::Uniform && ast.types[variable.type].is_buffer_view());
      }
      // A buffer's descriptor may have been chosen at run time, and be valid only under a condition.
      case ExprKind::Member: return ast.types[node.type].is_buffer_view();
      case ExprKind::Binary: return node.op == ast::Operator::Divide || node.op == ast::Operator::Remainder;
      // A condition may be what keeps an index in range, also one in the object that a method was called on.
      case ExprKind::This:
      case ExprKind::Index:
      case ExprKind::Intrinsic: return true;
      default: return false;
    }
  });
}

bool has_continue(const ast::Ast& ast, ast::StmtId body) {
  return any_statement(
      ast, body, [](const ast::Stmt& stmt) { return stmt.kind == ast::StmtKind::Continue; }, ast::is_loop);
}

}  // namespace sheen::lower
