#include "sema/statements.h"

#include <algorithm>

#include "ast/labels.h"
#include "base/sources.h"
#include "sema/annotations.h"
#include "sema/casts.h"
#include "sema/constant.h"
#include "sema/declaration_rules.h"
#include "sema/expression_rules.h"
#include "sema/expressions.h"
#include "sema/types.h"

namespace sheen::sema {
namespace {

bool holds_label(const Checker& c, StmtId id) {
  const Stmt& statement = c.ast.stmts[id];
  if (statement.kind != StmtKind::Block) return statement.kind == StmtKind::Case || statement.kind == StmtKind::Default;
  return std::any_of(statement.children.begin(), statement.children.end(),
                     [&](StmtId child) { return holds_label(c, child); });
}

// Pushes the statements, with the contents of those blocks that hold labels in the blocks' place.
void flatten_labels(Checker& c, std::span<const StmtId> children) {
  for (const StmtId child : children) {
    if (c.ast.stmts[child].kind == StmtKind::Block && holds_label(c, child)) {
      flatten_labels(c, c.ast.stmts[child].children);
    } else {
      c.push(child);
    }
  }
}

// A label may be of another type than the selector only if no `enum class` is involved, and not two enums.
void check_label_type(Checker& c, ExprId selector, const Stmt& label) {
  const auto chosen = c.unit.switched_enums.find(selector.index);
  const ast::EnumId wanted = chosen != c.unit.switched_enums.end() ? chosen->second : ast::EnumId();
  const Type& given = c.type_of(label.expr);
  const bool fits = given.kind == TypeKind::Enum
                        ? (wanted ? wanted == given.enumeration() : !is_enum_class(c, label.expr))
                        : !wanted || !c.ast.enums[wanted].is_class;
  if (!fits)
    c.diags.warn(kNotPortable, label.loc, "this '{}' is not of the type that the switch tests; add a cast",
                 c.spell_type_of(label.expr));
}

void check_enumerators_covered(Checker& c, const Stmt& statement,
                               std::span<const std::pair<uint64_t, uint32_t>> sorted_cases) {
  constexpr Warning kSwitch{"switch"};
  const Expr& selector = c.expr(statement.expr);
  const auto chosen = c.unit.switched_enums.find(statement.expr.index);
  if (chosen == c.unit.switched_enums.end() || is_constant(c, statement.expr)) return;
  for (const Binding* enumerator : c.unit.enum_infos[chosen->second].enumerators) {
    const auto value = static_cast<int64_t>(c.expr(ExprId(enumerator->index)).payload);
    const uint64_t label = c.expr(typed_integer(c, selector.type, value, statement.loc)).payload;
    if (std::ranges::binary_search(sorted_cases, label, {}, &std::pair<uint64_t, uint32_t>::first)) continue;
    return c.diags.warn(kSwitch, selector.loc, "this switch has no case for '{}', and no 'default'",
                        c.text(enumerator->name));
  }
}

void check_labels(Checker& c, Stmt& statement) {
  for (const StmtId body : statement.children) check_skipped_initializers(c.diags, c.ast, c.ast.stmts[body]);
  const size_t mark = c.statement_mark();
  flatten_labels(c, statement.children);
  statement.children = take_statements(c, mark);
  if (c.is_unknown(statement.expr)) return;
  std::vector<std::pair<uint64_t, uint32_t>> values;

  const bool is_narrow = is_min_precision(c.type_of(statement.expr).scalar) && c.target.narrows_min_precision;
  const uint64_t compared_bits = is_narrow ? UINT16_MAX : UINT64_MAX;
  bool has_default = false;
  for (const StmtId child : ast::labels_of(c.ast, statement.children)) {
    Stmt& label = c.ast.stmts[child];
    if (label.kind == StmtKind::Default && std::exchange(has_default, true)) {
      c.diags.error(label.loc, "this switch already has a 'default'");
    }
    if (label.kind == StmtKind::Default) continue;
    if (const std::optional<int64_t> value = constant_integer(c, label.expr, "case value")) {
      check_label_type(c, statement.expr, label);
      label.expr = typed_integer(c, c.expr(statement.expr).type, *value, label.loc);
      values.emplace_back(c.expr(label.expr).payload & compared_bits, child.index);
    }
  }
  std::sort(values.begin(), values.end());
  if (!has_default) check_enumerators_covered(c, statement, values);
  for (size_t i = 1; i < values.size(); ++i) {
    if (values[i].first != values[i - 1].first) continue;
    c.diags.error(c.ast.stmts[StmtId(values[i].second)].loc, "this switch already has a case for {}",
                  static_cast<int64_t>(values[i].first));
    c.diags.note(c.ast.stmts[StmtId(values[i - 1].second)].loc, "previous case is here");
  }
}

}  // namespace

std::span<const StmtId> take_statements(Checker& c, size_t mark) {
  const std::span<const StmtId> taken = c.ast.arena.copy(std::span(c.open.statements).subspan(mark));
  c.open.statements.resize(mark);
  return taken;
}

StmtId take_block(Checker& c, size_t mark, SourceLoc loc) {
  const std::span<const StmtId> children = take_statements(c, mark);
  return c.ast.stmts.add({.kind = StmtKind::Block, .loc = loc, .children = children});
}

StmtId take_substatement(Checker& c, size_t mark, SourceLoc loc) {
  if (c.open.statements.size() != mark + 1 || c.ast.stmts[c.open.statements.back()].kind == StmtKind::Declare)
    return take_block(c, mark, loc);
  const StmtId only = c.open.statements.back();
  c.open.statements.pop_back();
  return only;
}

void push_children(Checker& c, StmtId block) {
  for (const StmtId child : c.ast.stmts[block].children) c.push(child);
}

ExprId condition(Checker& c, ExprId value, StmtKind statement) {
  constexpr Warning kParentheses{"parentheses"};
  constexpr Warning kParenthesizedEquality{.name = "parentheses-equality", .group = "parentheses"};
  constexpr Warning kSwitchOnBool{"switch-bool"};
  if (c.is_unknown(value)) return value;
  end_expression(c, value);
  const Type& given = c.type_of(value);
  const SourceLoc loc = c.expr(value).loc;
  if (given.kind != TypeKind::Enum && (!given.is_numeric() || given.components() != 1)) {
    return c.fail(loc, "a condition must be a scalar, not '{}'", c.spell_type_of(value));
  }
  if (statement != StmtKind::Switch) {
    if (is_enum_class(c, value)) return convert(c, value, c.bool_type);
    if (c.expr(value).kind == ExprKind::Assign && c.expr(value).op == Operator::None &&
        value != c.open.last_parenthesized && !c.in_instance_body()) {
      c.diags.warn(kParentheses, loc,
                   "this condition assigns; write '==' to compare, or add parentheses if '=' is meant");
    }
    const Expr& test = c.expr(value);
    if (test.kind == ExprKind::Binary && test.op == Operator::Equal && value == c.open.last_parenthesized &&
        c.expr(test.operands[0]).is_writable && !Sources::is_in_macro(loc) && !c.in_instance_body()) {
      c.diags.warn(kParenthesizedEquality, loc, "doubled parentheses mark an assignment, but this compares");
    }
    return convert_unchecked(c, value, c.bool_type);
  }

  if (given.kind == TypeKind::Scalar && given.scalar == Scalar::Bool)
    c.diags.warn(kSwitchOnBool, loc, "this switch has a bool, with only two values; 'if' would be clearer");
  const bool is_promoted = !is_integer(given.scalar) || is_literal(given.scalar);
  const ExprId selector = convert_unchecked(c, value, c.types.scalar(is_promoted ? Scalar::Int32 : given.scalar));
  if (c.type_of(value).kind == TypeKind::Enum)
    c.unit.switched_enums.emplace(selector.index, c.type_of(value).enumeration());
  return selector;
}

ExprId discarded(Checker& c, ExprId value) {
  if (c.expr(value).kind != ExprKind::Assign && !c.in_instance_body() && !c.is_unknown(value))
    check_unused_result(c.diags, c.ast, value);
  end_expression(c, value);
  return settle(c, value);
}

void push_control(Checker& c, Stmt statement, std::span<const Attribute> attributes) {
  if (!c.in_pattern()) {
    if (!attributes.empty()) apply_hints(c, statement, attributes);
    if (statement.kind == StmtKind::Switch) check_labels(c, statement);
  } else if (!attributes.empty()) {
    statement.variable = VarId(static_cast<uint32_t>(c.unit.patterns.size()));
    c.unit.patterns.push_back(c.ast.arena.make<Declaration>({.attributes = attributes}));
  }
  c.push(statement);
}

void push_return(Checker& c, ExprId value, SourceLoc loc) {
  if (c.in_pattern()) return c.push({.kind = StmtKind::Return, .loc = loc, .expr = value});
  ast::Function& function = c.ast.functions[c.scopes.at.function];
  if (function.result == c.auto_type) function.result = value ? deduced_type(c, c.expr(value).type) : c.void_type;
  if (function.result != c.void_type) {
    if (value) {
      end_expression(c, value);
      value = convert(c, value, function.result, Use::Return);
    } else if (function.result != c.error_type) {
      c.diags.error(loc, "'{}' has a result, so this 'return' needs a value", c.text(function.name));
    }
  } else if (value) {
    if (c.expr(value).type != c.void_type && !c.is_unknown(value)) {
      c.diags.error(loc, "'{}' is 'void', so its 'return' takes no value", c.text(function.name));
    }
    c.push({.kind = StmtKind::Expression, .loc = loc, .expr = std::exchange(value, {})});
  }
  c.push({.kind = StmtKind::Return, .loc = loc, .expr = value});
}

void check_assertion(Checker& c, const Declaration& declaration) {
  if (c.is_dependent(declaration.initializer)) {
    c.keep_pattern(declaration);
    return;
  }
  if (constant_integer(c, condition(c, declaration.initializer, StmtKind::If), "static_assert condition").value_or(1) !=
      0)
    return;
  const std::string_view message = declaration.extra ? constant_string(c, declaration.extra).value_or("") : "";
  c.diags.error(declaration.name.loc, "static_assert failed{}{}", message.empty() ? "" : ": ", message);
}

}  // namespace sheen::sema
