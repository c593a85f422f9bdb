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

// Built-in records are made elsewhere.
void Sema::add_record_infos(ast::RecordId last) {
  while (record_infos_.size() <= last.index) record_infos_.add({});
}

bool Sema::any_dependent(std::span<const Argument> arguments) const {
  return std::any_of(arguments.begin(), arguments.end(), [&](const Argument& argument) {
    return argument.type ? is_dependent(argument.type) : is_dependent(argument.value);
  });
}

void Sema::set_operands(Expr& node, Exprs operands) {
  // Later phases follow the left side of `a + b + ...` in a loop.
  const Expr& first = expr(operands[0]);
  const bool is_chain = node.kind == ExprKind::Binary && first.kind == ExprKind::Binary && !first.is_open_literal;
  uint32_t height = first.height + (is_chain ? 0U : 1U);
  for (const ExprId id : operands.subspan(1)) height = std::max(height, expr(id).height + 1U);
  if (height > limits::kExpressionDepth) {
    diags_.fatal(node.loc, "expression depth exceeds the limit of {}", limits::kExpressionDepth);
  }
  node.height = static_cast<uint16_t>(height);
  if (is_literal(type(node.type).scalar)) {
    for (const ExprId id : operands)
      node.is_open_literal |= expr(id).is_open_literal || !is_literal(type_of(id).scalar);
  }
  node.operands.assign(ast_.arena, operands);
}

ExprId Sema::defer(const Deferred& deferred, SourceLoc loc, Exprs operands) {
  return deferred.type == error_type_ ? error_expr_
                                      : add_dependent(deferred_.add(deferred), loc, operands, Operator::None);
}

ExprId Sema::add_dependent(DeferredId deferred, SourceLoc loc, Exprs operands, Operator op) {
  const auto is_faulty = [&](ExprId operand) { return expr(operand).type == error_type_; };
  if (std::any_of(operands.begin(), operands.end(), is_faulty)) return error_expr_;
  return add({.kind = ExprKind::Dependent, .op = op, .type = dependent_type_, .loc = loc, .payload = deferred.index},
             operands);
}

ExprId Sema::defer(Form form, SourceLoc loc, std::initializer_list<ExprId> operands, Operator op) {
  DeferredId& shared = bare_forms_[static_cast<size_t>(form)];
  if (!shared) shared = deferred_.add({.form = form});
  return add_dependent(shared, loc, Exprs(operands), op);
}

TypeId Sema::defer_type(const Deferred& deferred) {
  if (deferred.type == error_type_ || (deferred.expr && expr(deferred.expr).type == error_type_)) return error_type_;
  return types_.add_unique({.kind = TypeKind::Dependent, .count = deferred_.add(deferred).index});
}

Declaration* Sema::keep_pattern(const Declaration& declaration, bool is_nested) {
  Declaration* kept = ast_.arena.make(declaration);
  kept->parameters = ast_.arena.copy(declaration.parameters);
  if (!is_nested) return kept;
  push({.kind = StmtKind::Declare,
        .loc = declaration.name.loc,
        .variable = VarId(static_cast<uint32_t>(patterns_.size()))});
  patterns_.push_back(kept);
  return kept;
}

}  // namespace sheen::sema
