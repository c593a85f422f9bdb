#include "sema/checker.h"

#include <algorithm>

#include "base/limits.h"
#include "base/warning_policy.h"
#include "sema/usage.h"

namespace sheen::sema {

Checker::Checker(Context& compile, Unit& result)
    : context(compile),
      diags(compile.diags),
      options(compile.options),
      language(compile.options.language),
      target(compile.target),
      unit(result),
      ast(result.ast),
      types(ast.types),
      history(result.history),
      builtins(compile, ast, result.builtins),
      scopes(ast, result.names, history, builtins, result.observer),
      error_type(types.error()),
      void_type(types.void_type()),
      bool_type(types.scalar(Scalar::Bool)),
      string_type(types.intern({.kind = TypeKind::String})),
      dependent_type(types.intern({.kind = TypeKind::Dependent, .count = Type::kUnbounded})),
      auto_type(types.intern({.kind = TypeKind::Void, .count = 1})),
      list_type(types.intern({.kind = TypeKind::Void, .count = 2})),
      error_expr(result.error_expr),
      tracks_unset_locals(diags.policy().may_report(kUninitialized)) {}

// Built-in records are made elsewhere.
void Checker::add_record_infos(ast::RecordId last) {
  while (unit.record_infos.size() <= last.index) unit.record_infos.add({});
}

Template& Checker::revise(Template& generic) {
  if (generic.serial <= history.earlier_templates) {
    history.will_change(generic);
    history.change_everything();
  }
  return generic;
}

bool Checker::any_dependent(std::span<const Argument> arguments) const {
  return std::any_of(arguments.begin(), arguments.end(), [&](const Argument& argument) {
    return argument.type ? is_dependent(argument.type) : is_dependent(argument.value);
  });
}

ExprId Checker::end_with_any(Expr& node, Exprs operands) {
  switch (operands.size()) {
    case 1: return end_with(node, operands.first<1>());
    case 2: return end_with(node, operands.first<2>());
    default: return end_with(node, operands);
  }
}

void Checker::report_too_deep(SourceLoc loc) {
  diags.fatal(loc, "expression depth exceeds the limit of {}", limits::kExpressionDepth);
}

ExprId Checker::defer(const Deferred& deferred, SourceLoc loc, Exprs operands) {
  return deferred.type == error_type ? error_expr
                                     : add_dependent(unit.deferred.add(deferred), loc, operands, Operator::None);
}

ExprId Checker::add_dependent(DeferredId deferred, SourceLoc loc, Exprs operands, Operator op) {
  const auto is_faulty = [&](ExprId operand) { return expr(operand).type == error_type; };
  if (std::any_of(operands.begin(), operands.end(), is_faulty)) return error_expr;
  return add({.kind = ExprKind::Dependent, .op = op, .type = dependent_type, .loc = loc, .payload = deferred.index},
             operands);
}

ExprId Checker::defer(Form form, SourceLoc loc, std::initializer_list<ExprId> operands, Operator op) {
  DeferredId& shared = cache.bare_forms[static_cast<size_t>(form)];
  if (!shared) shared = unit.deferred.add({.form = form});
  return add_dependent(shared, loc, Exprs(operands), op);
}

TypeId Checker::defer_type(const Deferred& deferred) {
  if (deferred.type == error_type || (deferred.expr && expr(deferred.expr).type == error_type)) return error_type;
  return types.add_unique({.kind = TypeKind::Dependent, .count = unit.deferred.add(deferred).index});
}

Declaration* Checker::keep_pattern(const Declaration& declaration, bool is_nested) {
  Declaration* kept = ast.arena.make(declaration);
  kept->parameters = ast.arena.copy(declaration.parameters);
  if (!is_nested) return kept;
  push({.kind = StmtKind::Declare,
        .loc = declaration.name.loc,
        .variable = VarId(static_cast<uint32_t>(unit.patterns.size()))});
  unit.patterns.push_back(kept);
  return kept;
}

}  // namespace sheen::sema
