#pragma once

// The state that the rules of the language share while they check one file. The rules themselves are free functions
// over a `Checker& c`, in parts with a header each: names.h, expressions.h, functions.h and so on. The parser calls
// them in source order, and gets checked nodes back. No part sees a token.
//
// A fault is reported once, and gives an expression or type of the error type, which passes every later check.
// Inside a template, whatever involves a name declared there gives a dependent node instead; substitution later
// calls the same function with the instance's types and values.
//
// This class holds no rule and calls no part. What it builds lasts, in a Unit; the rest ends with the parse.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "ast/ast.h"
#include "base/context.h"
#include "base/limits.h"
#include "base/scoped_value.h"
#include "base/small_vector.h"
#include "sema/attributes.h"
#include "sema/builtins.h"
#include "sema/call_site.h"
#include "sema/unit.h"

namespace sheen::sema {

// The constructs that have begun and not yet ended.
struct OpenConstructs {
  // Some expressions, such as a default argument, never end as others do.
  void begin_top_level() { recent_writes = 0; }

  PlainVector<StmtId> statements;
  std::vector<ast::Field> fields;
  std::vector<const Binding*> enumerators;
  const Scope* buffer_scope = nullptr;  // Where the last `cbuffer` or `tbuffer` stands.
  ExprId last_parenthesized;
  uint32_t recent_writes = 0;     // Assignments, `++` and `--` since the last whole expression ended.
  uint32_t stray_subscripts = 0;  // In this body, constant ones that lie outside their arrays.
  ast::Orientation default_orientation = ast::Orientation::Unspecified;  // By `#pragma pack_matrix`.
};

// The instantiations that are under way, or wait for the end of the file.
struct InstantiationState {
  std::vector<BodyRequest> requests;
  std::vector<ast::RecordId> records;  // Those that have been instantiated.
  uint32_t current_request = BodyRequest::kNone;
  uint32_t depth = 0;
  uint32_t substitution_depth = 0;            // Of expressions and statements, across nested instantiations.
  uint32_t trap_depth = 0;                    // Above zero, messages are hidden.
  std::optional<uint32_t> unevaluated_depth;  // The depth at which only the types of expressions are wanted.
  bool is_rehearsing = false;                 // An unused template is being checked, without real arguments.
};

// Counts over the file so far.
struct Tally {
  uint32_t instances = 0;
  uint32_t instantiation_steps = 0;
  uint32_t late_defaults = 0;         // Default arguments that a redeclaration added. Each outdates the overload trees.
  uint32_t outside_declarations = 0;  // Those that reach beyond the block, if any, that caused them.
};

// Answers that could be worked out again from the unit.
struct CheckerCache {
  std::unordered_map<uint64_t, OverloadSet> overload_sets;  // By scope and name.
  DeferredId bare_forms[static_cast<size_t>(Form::Count)];  // Shared by the nodes that need only their form.
};

class Checker {
 public:
  Checker(Context& compile, Unit& result);

  // ---- Reading

  const Expr& expr(ExprId id) const { return ast.exprs[id]; }
  const Type& type(TypeId id) const { return types[id]; }
  const Type& type_of(ExprId id) const { return ast.type_of(id); }
  TypeId int_type() { return types.scalar(Scalar::Int32); }
  bool is_reference(TypeId id) const { return type(types.innermost(id)).qualifiers.is_reference; }
  bool is_const(TypeId id) const { return type(types.innermost(id)).qualifiers.is_const; }
  FunctionInfo& info(FunctionId id) { return unit.function_infos[id]; }
  RecordInfo& info(ast::RecordId id) {
    if (unit.record_infos.size() <= id.index) add_record_infos(id);
    return unit.record_infos[id];
  }

  FileNotes& file_notes() { return history.use_file_notes(unit.file_notes); }
  // To be called before adding to a template what its uses do not know to look for, such as a specialisation.
  Template& revise(Template& generic);

  // ---- Making nodes

  // Inline, so that the node's fields go straight to their place.
  ExprId add(const Expr& node, Exprs operands = {}) {
    Expr& placed = ast.exprs.begin_record(node);
    return operands.empty() ? ast.exprs.end_record() : end_with_any(placed, operands);
  }
  // Nearly every node has one, two or three operands, and code for just that many needs no loop.
  template <size_t Count>
  [[gnu::always_inline]] ExprId add(const Expr& node, const ExprId (&operands)[Count]) {
    return end_with(ast.exprs.begin_record(node), std::span(operands));
  }
  void push(const Stmt& statement) { push(ast.stmts.add(statement)); }
  void push(StmtId statement) { open.statements.push_back(statement); }
  size_t statement_mark() const { return open.statements.size(); }

  // ---- What cannot be checked yet

  bool in_pattern() const { return scopes.at.scope->is_pattern; }
  // Until the result goes, a call needs no body, as in `sizeof` and `__decltype`.
  ScopedValue<std::optional<uint32_t>> leave_unevaluated() {
    return {instantiation.unevaluated_depth, instantiation.depth};
  }
  bool in_instance_body() const { return instantiation.current_request != BodyRequest::kNone; }
  bool is_dependent(TypeId id) const { return type(id).kind == TypeKind::Dependent; }
  bool is_dependent(ExprId id) const { return expr(id).kind == ExprKind::Dependent; }
  bool is_dependent(const Name& name) const {
    return name.dependent_qualifier || (name.binding != nullptr && name.binding->is_pattern) ||
           (!name.arguments.empty() && any_dependent(name.arguments));
  }
  bool any_dependent(std::span<const Argument> arguments) const;
  // Faulty or dependent.
  bool is_unknown(TypeId id) const { return id == error_type || is_dependent(id); }
  bool is_unknown(ExprId id) const { return expr(id).type == error_type || expr(id).type == dependent_type; }
  bool any_unknown(Exprs operands) const {
    bool found = false;
    for (const ExprId operand : operands) found |= is_unknown(operand);
    return found;
  }
  // These give the error expression or type if any part is faulty, and otherwise a dependent one.
  ExprId defer(const Deferred& deferred, SourceLoc loc, Exprs operands = {});
  ExprId defer(Form form, SourceLoc loc, std::initializer_list<ExprId> operands, Operator op = Operator::None);
  TypeId defer_type(const Deferred& deferred);
  const Deferred& deferred_of(TypeId id) const { return unit.deferred[DeferredId(type(id).count)]; }
  const Deferred& deferred_of(ExprId id) const { return unit.deferred[DeferredId(expr(id).index())]; }
  // A declaration inside a template also leaves a statement, from which each instance declares its own.
  Declaration* keep_pattern(const Declaration& declaration, bool is_nested = true);

  // ---- Messages

  std::string_view text(Symbol symbol) const { return ast.symbols[symbol]; }
  std::string spell(TypeId id) const { return ast::type_name(ast, id); }
  std::string spell_type_of(ExprId id) const { return spell(types.canonical(expr(id).type)); }
  template <typename... Args>
  ExprId fail(SourceLoc loc, fmt::format_string<Args...> message, Args&&... args) {
    diags.error(loc, message, std::forward<Args>(args)...);
    return error_expr;
  }
  template <typename... Args>
  TypeId fail_type(SourceLoc loc, fmt::format_string<Args...> message, Args&&... args) {
    diags.error(loc, message, std::forward<Args>(args)...);
    return error_type;
  }
  // Runs `action` with its messages hidden, and tells whether it was free of errors.
  template <typename Action>
  bool succeeds(Action action) {
    const Diagnostics::Trap trap(diags);
    ++instantiation.trap_depth;
    action();
    --instantiation.trap_depth;
    return !trap.caught_error();
  }

  Context& context;
  Diagnostics& diags;
  const Options& options;
  const LanguageOptions& language;
  const TargetInfo& target;

  Unit& unit;
  ast::Ast& ast;
  ast::Types& types;
  History& history;
  Builtins builtins;
  Scopes scopes;

  const TypeId error_type, void_type, bool_type, string_type;
  const TypeId dependent_type;  // Of every dependent expression.
  const TypeId auto_type;
  const TypeId list_type;  // Of a braced list, until it meets the type that it initialises.
  const ExprId error_expr;
  const bool tracks_unset_locals;  // Their warning may be on.

  OpenConstructs open;
  InstantiationState instantiation;
  TemplateIndex templates;
  Tally tally;
  std::vector<VarId> written_uniforms;  // Under -Gec.
  CheckerCache cache;

 private:
  void add_record_infos(ast::RecordId last);
  template <size_t Count>
  [[gnu::always_inline]] inline ExprId end_with(Expr& node, std::span<const ExprId, Count> operands);
  [[gnu::noinline]] ExprId end_with_any(Expr& node, Exprs operands);
  [[noreturn]] void report_too_deep(SourceLoc loc);
  ExprId add_dependent(DeferredId deferred, SourceLoc loc, Exprs operands, Operator op);
};

template <size_t Count>
ExprId Checker::end_with(Expr& node, std::span<const ExprId, Count> operands) {
  // Later phases follow the left side of `a + b + ...` in a loop, so such a chain adds no height.
  const Expr& first = expr(operands[0]);
  const bool is_chain =
      Count != 1 && node.kind == ExprKind::Binary && first.kind == ExprKind::Binary && !first.is_open_literal;
  uint32_t height = first.height + (is_chain ? 0U : 1U);
  for (size_t i = 1; i < operands.size(); ++i) height = std::max(height, expr(operands[i]).height + 1U);
  if (height > limits::kExpressionDepth) report_too_deep(node.loc);
  node.height = static_cast<uint16_t>(height);
  if (is_literal(type(node.type).scalar)) {
    for (const ExprId id : operands)
      node.is_open_literal |= expr(id).is_open_literal || !is_literal(type_of(id).scalar);
  }
  node.operands.assign(ast.arena, operands);
  return ast.exprs.end_record();
}

}  // namespace sheen::sema
