// Making nodes, dependent ones included.

#include "sema/sema.h"

#include <algorithm>

#include "base/limits.h"

namespace sheen::sema {

Sema::Sema(Context& context, ast::Ast& ast)
    : context_(context),
      diags_(context.diags),
      language_(context.options.language),
      ast_(ast),
      types_(ast.types),
      builtins_(context, ast),
      scopes_(ast, builtins_),
      error_type_(types_.error()),
      void_type_(types_.void_type()),
      bool_type_(types_.scalar(Scalar::Bool)),
      string_type_(types_.intern({.kind = TypeKind::String})),
      dependent_type_(types_.intern({.kind = TypeKind::Dependent, .count = Type::kUnbounded})),
      auto_type_(types_.intern({.kind = TypeKind::Void, .count = 1})),
      list_type_(types_.intern({.kind = TypeKind::Void, .count = 2})),
      error_expr_(ast.exprs.add({.type = error_type_})),
      function_infos_(ast.arena),
      record_infos_(ast.arena),
      deferred_(ast.arena) {}

Sema::RecordInfo& Sema::info(ast::RecordId id) {
  // Built-in records are made elsewhere.
  while (record_infos_.size() <= id.index) record_infos_.add({});
  return record_infos_[id];
}

bool Sema::is_dependent(const Name& name) const {
  if (name.dependent_qualifier || (name.binding != nullptr && name.binding->is_pattern)) return true;
  return std::any_of(name.arguments.begin(), name.arguments.end(), [&](const Argument& argument) {
    return argument.type ? is_dependent(argument.type) : is_dependent(argument.value);
  });
}

bool Sema::any_unknown(Exprs operands) const {
  return std::any_of(operands.begin(), operands.end(), [&](ExprId operand) { return is_unknown(operand); });
}

void Sema::set_operands(Expr& node, Exprs operands) {
  const bool has_literal_type = is_literal(type(node.type).scalar);
  uint32_t height = 0;
  for (const ExprId id : operands) {
    const Expr& operand = expr(id);
    // Later phases follow the left side of `a + b + ...` in a loop.
    const bool is_chain = node.kind == ExprKind::Binary && operand.kind == ExprKind::Binary && id == operands[0] &&
                          !operand.is_open_literal;
    height = std::max(height, operand.height + (is_chain ? 0U : 1U));
    if (has_literal_type) node.is_open_literal |= operand.is_open_literal || !is_literal(type(operand.type).scalar);
  }
  if (height > limits::kExpressionDepth) {
    diags_.fatal(node.loc, "expression depth exceeds the limit of {}", limits::kExpressionDepth);
  }
  node.height = static_cast<uint16_t>(height);
  node.operands = ast_.arena.copy(operands);
}

ExprId Sema::defer(const Deferred& deferred, SourceLoc loc, Exprs operands, Operator op) {
  const auto is_faulty = [&](ExprId operand) { return expr(operand).type == error_type_; };
  if (deferred.type == error_type_ || std::any_of(operands.begin(), operands.end(), is_faulty)) return error_expr_;
  return add({.kind = ExprKind::Dependent,
              .op = op,
              .type = dependent_type_,
              .loc = loc,
              .payload = deferred_.add(deferred).index},
             operands);
}

ExprId Sema::defer(Form form, SourceLoc loc, std::initializer_list<ExprId> operands, Operator op) {
  return defer({.form = form}, loc, Exprs(operands), op);
}

TypeId Sema::defer_type(const Deferred& deferred) {
  if (deferred.type == error_type_ || (deferred.expr && expr(deferred.expr).type == error_type_)) return error_type_;
  return types_.intern({.kind = TypeKind::Dependent, .count = deferred_.add(deferred).index});
}

Declaration* Sema::keep_pattern(const Declaration& declaration) {
  Declaration* kept = ast_.arena.make(declaration);
  kept->parameters = ast_.arena.copy(declaration.parameters);
  push({.kind = StmtKind::Declare,
        .loc = declaration.name.loc,
        .variable = VarId(static_cast<uint32_t>(patterns_.size()))});
  patterns_.push_back(kept);
  return kept;
}

}  // namespace sheen::sema
