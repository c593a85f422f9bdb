#include <algorithm>

#include "ast/labels.h"
#include "base/sources.h"
#include "sema/constant.h"
#include "sema/declaration_rules.h"
#include "sema/expression_rules.h"
#include "sema/sema.h"

namespace sheen::sema {

std::span<const StmtId> Sema::take_statements(size_t mark) {
  const std::span<const StmtId> taken = ast_.arena.copy(std::span(statements_).subspan(mark));
  statements_.resize(mark);
  return taken;
}

StmtId Sema::take_block(size_t mark, SourceLoc loc) {
  return ast_.stmts.add({.kind = StmtKind::Block, .loc = loc, .children = take_statements(mark)});
}

StmtId Sema::take_substatement(size_t mark, SourceLoc loc) {
  if (statements_.size() != mark + 1 || ast_.stmts[statements_.back()].kind == StmtKind::Declare)
    return take_block(mark, loc);
  const StmtId only = statements_.back();
  statements_.pop_back();
  return only;
}

void Sema::push_children(StmtId block) {
  for (const StmtId child : ast_.stmts[block].children) push(child);
}

bool Sema::is_constant(ExprId value) const { return !is_unknown(value) && evaluate_integer(ast_, value); }

ExprId Sema::condition(ExprId value, StmtKind statement) {
  constexpr Warning kParentheses{"parentheses"};
  constexpr Warning kParenthesizedEquality{.name = "parentheses-equality", .group = "parentheses"};
  constexpr Warning kSwitchOnBool{"switch-bool"};
  if (is_unknown(value)) return value;
  end_expression(value);
  const Type& given = type_of(value);
  const SourceLoc loc = expr(value).loc;
  if (given.kind != TypeKind::Enum && (!given.is_numeric() || given.components() != 1)) {
    return fail(loc, "a condition must be a scalar, not '{}'", spell_type_of(value));
  }
  if (statement != StmtKind::Switch) {
    if (is_scoped_enum(value)) return convert(value, bool_type_);
    if (expr(value).kind == ExprKind::Assign && expr(value).op == Operator::None && value != last_parenthesized_ &&
        current_request_ == BodyRequest::kNone) {
      diags_.warn(kParentheses, loc,
                  "this condition assigns; write '==' to compare, or add parentheses if '=' is meant");
    }
    const Expr& test = expr(value);
    if (test.kind == ExprKind::Binary && test.op == Operator::Equal && value == last_parenthesized_ &&
        expr(test.operands[0]).is_writable && !Sources::is_in_macro(loc) && current_request_ == BodyRequest::kNone) {
      diags_.warn(kParenthesizedEquality, loc, "doubled parentheses mark an assignment, but this compares");
    }
    return convert_unchecked(value, bool_type_);
  }

  if (given.kind == TypeKind::Scalar && given.scalar == Scalar::Bool)
    diags_.warn(kSwitchOnBool, loc, "this switch has a bool, with only two values; 'if' would be clearer");
  const bool is_promoted = !is_integer(given.scalar) || is_literal(given.scalar);
  const ExprId selector = convert_unchecked(value, types_.scalar(is_promoted ? Scalar::Int32 : given.scalar));
  if (type_of(value).kind == TypeKind::Enum) enum_selectors_.emplace(selector.index, type_of(value).count);
  return selector;
}

ExprId Sema::discarded(ExprId value) {
  if (current_request_ == BodyRequest::kNone && !is_unknown(value)) check_unused_result(diags_, ast_, value);
  end_expression(value);
  return settle(value);
}

// Most statements hold one assignment, at their top, and need no closer look.
void Sema::check_writes(ExprId value) {
  const Expr& node = expr(value);
  const uint32_t own_writes = node.kind == ExprKind::Assign || is_step(node.op) ? 1 : 0;
  if (std::exchange(recent_writes_, 0) > own_writes && !is_unknown(value)) check_sequencing(diags_, ast_, value);
}

void Sema::push_control(Stmt statement, std::span<const Attribute> attributes) {
  if (!in_pattern()) {
    if (!attributes.empty()) apply_hints(statement, attributes);
    if (statement.kind == StmtKind::Switch) check_labels(statement);
  } else if (!attributes.empty()) {
    statement.variable = VarId(static_cast<uint32_t>(patterns_.size()));
    patterns_.push_back(ast_.arena.make<Declaration>({.attributes = attributes}));
  }
  push(statement);
}

bool Sema::holds_label(StmtId id) const {
  const Stmt& statement = ast_.stmts[id];
  if (statement.kind != StmtKind::Block) return statement.kind == StmtKind::Case || statement.kind == StmtKind::Default;
  return std::any_of(statement.children.begin(), statement.children.end(),
                     [&](StmtId child) { return holds_label(child); });
}

// Pushes the statements, with the contents of those blocks that hold labels in the blocks' place.
void Sema::flatten_labels(std::span<const StmtId> children) {
  for (const StmtId child : children) {
    if (ast_.stmts[child].kind == StmtKind::Block && holds_label(child)) {
      flatten_labels(ast_.stmts[child].children);
    } else {
      push(child);
    }
  }
}

void Sema::check_labels(Stmt& statement) {
  for (const StmtId body : statement.children) check_skipped_initializers(diags_, ast_, ast_.stmts[body]);
  const size_t mark = statement_mark();
  flatten_labels(statement.children);
  statement.children = take_statements(mark);
  if (is_unknown(statement.expr)) return;
  std::vector<std::pair<uint64_t, uint32_t>> values;

  const bool is_narrow = is_min_precision(type_of(statement.expr).scalar) && context_.target.narrows_min_precision;
  const uint64_t compared_bits = is_narrow ? UINT16_MAX : UINT64_MAX;
  bool has_default = false;
  for (const StmtId child : ast::labels_of(ast_, statement.children)) {
    Stmt& label = ast_.stmts[child];
    if (label.kind == StmtKind::Default && std::exchange(has_default, true)) {
      diags_.error(label.loc, "this switch already has a 'default'");
    }
    if (label.kind == StmtKind::Default) continue;
    if (const std::optional<int64_t> value = constant_integer(label.expr, "case value")) {
      check_label_type(statement.expr, label);
      label.expr = typed_integer(expr(statement.expr).type, *value, label.loc);
      values.emplace_back(expr(label.expr).payload & compared_bits, child.index);
    }
  }
  std::sort(values.begin(), values.end());
  if (!has_default) check_enumerators_covered(statement, values);
  for (size_t i = 1; i < values.size(); ++i) {
    if (values[i].first != values[i - 1].first) continue;
    diags_.error(ast_.stmts[StmtId(values[i].second)].loc, "this switch already has a case for {}",
                 static_cast<int64_t>(values[i].first));
    diags_.note(ast_.stmts[StmtId(values[i - 1].second)].loc, "previous case is here");
  }
}

// A label may be of another type than the selector only if no `enum class` is involved, and not two enums.
void Sema::check_label_type(ExprId selector, const Stmt& label) {
  const auto chosen = enum_selectors_.find(selector.index);
  const ast::EnumId wanted = chosen != enum_selectors_.end() ? ast::EnumId(chosen->second) : ast::EnumId();
  const Type& given = type_of(label.expr);
  const bool fits = given.kind == TypeKind::Enum
                        ? (wanted ? wanted == given.enumeration() : !is_scoped_enum(label.expr))
                        : !wanted || !ast_.enums[wanted].is_scoped;
  if (!fits)
    diags_.warn(kNotPortable, label.loc, "this '{}' is not of the type that the switch tests; add a cast",
                spell_type_of(label.expr));
}

void Sema::check_enumerators_covered(const Stmt& statement,
                                     std::span<const std::pair<uint64_t, uint32_t>> sorted_cases) {
  constexpr Warning kSwitch{"switch"};
  const Expr& selector = expr(statement.expr);
  const auto chosen = enum_selectors_.find(statement.expr.index);
  if (chosen == enum_selectors_.end() || is_constant(statement.expr)) return;
  for (const Binding* enumerator : enum_infos_[chosen->second].enumerators) {
    const auto value = static_cast<int64_t>(expr(ExprId(enumerator->index)).payload);
    const uint64_t label = expr(typed_integer(selector.type, value, statement.loc)).payload;
    if (std::ranges::binary_search(sorted_cases, label, {}, &std::pair<uint64_t, uint32_t>::first)) continue;
    return diags_.warn(kSwitch, selector.loc, "this switch has no case for '{}', and no 'default'",
                       text(enumerator->name));
  }
}

void Sema::push_return(ExprId value, SourceLoc loc) {
  if (in_pattern()) return push({.kind = StmtKind::Return, .loc = loc, .expr = value});
  ast::Function& function = ast_.functions[scopes_.at.function];
  if (function.result == auto_type_) function.result = value ? deduced_type(expr(value).type) : void_type_;
  if (function.result != void_type_) {
    if (value) {
      end_expression(value);
      value = convert(value, function.result, Use::Return);
    } else if (function.result != error_type_) {
      diags_.error(loc, "'{}' has a result, so this 'return' needs a value", text(function.name));
    }
  } else if (value) {
    if (expr(value).type != void_type_ && !is_unknown(value)) {
      diags_.error(loc, "'{}' is 'void', so its 'return' takes no value", text(function.name));
    }
    push({.kind = StmtKind::Expression, .loc = loc, .expr = std::exchange(value, {})});
  }
  push({.kind = StmtKind::Return, .loc = loc, .expr = value});
}

void Sema::check_assertion(const Declaration& declaration) {
  if (is_dependent(declaration.initializer)) {
    keep_pattern(declaration);
    return;
  }
  if (constant_integer(condition(declaration.initializer, StmtKind::If), "static_assert condition").value_or(1) != 0)
    return;
  const std::string_view message = declaration.extra ? constant_string(declaration.extra).value_or("") : "";
  diags_.error(declaration.name.loc, "static_assert failed{}{}", message.empty() ? "" : ": ", message);
}

}  // namespace sheen::sema
