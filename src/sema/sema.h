#pragma once

// The language rules. The parser calls these functions in source order, and gets checked nodes back.
//
// A fault is reported once, and gives an expression or type of the error type, which passes every later check.
// Inside a template, whatever involves a name declared there gives a dependent node instead; substitution later
// calls the same function with the instance's types and values.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "ast/ast.h"
#include "base/context.h"
#include "base/small_vector.h"
#include "sema/attributes.h"
#include "sema/builtins.h"
#include "sema/call_site.h"
#include "sema/declaration_info.h"
#include "sema/scopes.h"
#include "sema/syntax.h"
#include "sema/templates.h"

namespace sheen::sema {

// Why a value is converted, for the wording of a failure.
enum class Use : uint8_t { Operand, Initializer, Return };

class Sema {
 public:
  Sema(Context& context, ast::Ast& ast);

  Scopes& scopes() { return scopes_; }
  bool in_pattern() const { return scopes_.at.scope->is_pattern; }

  TypeId void_type() const { return void_type_; }
  TypeId int_type() { return types_.scalar(Scalar::Int32); }
  TypeId auto_type() const { return auto_type_; }
  TypeId string_type() const { return string_type_; }

  void set_default_orientation(ast::Orientation orientation) { default_orientation_ = orientation; }

  // names.cpp
  void look_up(Name& name);
  // Turns `name`, which `::` follows, into the qualifier of the next one.
  Name qualify(const Name& name);
  ExprId name_value(const Name& name);
  ExprId this_value(SourceLoc loc);
  bool names_constant(Symbol name);
  Scope* open_namespace(Symbol name, SourceLoc loc);
  void use_namespace(const Name& name);
  void use_name(const Name& name);
  void alias_namespace(Symbol alias, SourceLoc loc, const Name& name);

  // suggestions.cpp
  void report_unknown(const Name& name, bool wants_type);

  // types.cpp
  TypeId named_type(const Name& name) {
    const Binding* binding = name.binding;
    const bool is_plain = binding != nullptr && binding->kind == BindingKind::Type && !binding->is_pattern;
    return is_plain && !name.has_arguments ? TypeId(binding->index) : other_named_type(name);
  }
  TypeId modified_type(TypeId base, Modifiers modifiers, SourceLoc loc);
  TypeId array_type(TypeId element, ExprId length, SourceLoc loc);
  TypeId declared_type_of(ExprId operand);
  ExprId size_of(TypeId operand, SourceLoc loc);
  void declare_typedef(const Declaration& declaration);

  // literals.cpp
  ExprId number(Symbol spelled, SourceLoc loc);
  ExprId character(std::string_view quoted, SourceLoc loc);
  ExprId string(std::span<const std::string_view> quoted, SourceLoc loc);
  ExprId integer(Scalar scalar, uint64_t value, SourceLoc loc);
  std::optional<int64_t> constant_integer(ExprId value, std::string_view what);

  // members.cpp
  ExprId member(ExprId object, const Name& name);
  bool has_member_template(ExprId object, Symbol name);
  // For an object whose type is known only in an instance.
  bool may_have_member_template(ExprId object, Symbol name) const;
  ExprId subscript(ExprId object, ExprId index, SourceLoc loc);

  // operators.cpp
  ExprId unary(Operator op, ExprId operand, SourceLoc loc);
  ExprId binary(Operator op, ExprId left, ExprId right, SourceLoc loc);
  ExprId assign(Operator op, ExprId place, ExprId value, SourceLoc loc);
  ExprId conditional(ExprId test, ExprId if_true, ExprId if_false, SourceLoc loc);
  ExprId comma(ExprId discarded, ExprId result, SourceLoc loc);
  bool is_constant(ExprId value) const;
  bool is_boolean(ExprId value) const { return types_.same(expr(value).type, bool_type_); }
  void mark_parenthesized(ExprId value) { last_parenthesized_ = value; }

  // casts.cpp and initializers.cpp
  ExprId cast(TypeId to, ExprId value, SourceLoc loc);
  ExprId construct(TypeId to, Exprs arguments, SourceLoc loc);
  ExprId list(Exprs elements, SourceLoc loc);

  // calls.cpp
  ExprId call(const Name& name, Exprs arguments);
  ExprId call_method(ExprId object, const Name& name, Exprs arguments);
  ExprId call_object(ExprId object, Exprs arguments, SourceLoc loc);

  // statements.cpp. Statements gather on a stack, until a block or a control statement takes them.
  size_t statement_mark() const { return statements_.size(); }
  void push(const Stmt& statement) { statements_.push_back(ast_.stmts.add(statement)); }
  void push(StmtId statement) { statements_.push_back(statement); }
  void push_children(StmtId block);
  std::span<const StmtId> take_statements(size_t mark);
  StmtId take_block(size_t mark, SourceLoc loc);
  // A block, unless there is just one statement that declares nothing.
  StmtId take_substatement(size_t mark, SourceLoc loc);
  ExprId condition(ExprId value, StmtKind statement);
  ExprId discarded(ExprId value);
  void end_expression(ExprId value) {
    if (recent_writes_ != 0) check_writes(value);
  }
  void check_writes(ExprId value);
  TypeId function_type();
  void push_control(Stmt statement, std::span<const Attribute> attributes);
  void push_return(ExprId value, SourceLoc loc);
  void check_assertion(const Declaration& declaration);

  // variables.cpp. A variable is in scope in its own initialiser, which is read between these two.
  VarId begin_variable(const Declaration& declaration);
  void end_variable(VarId id, const Declaration& declaration);
  ast::BufferId declare_buffer(const Declaration& declaration, bool is_texture_buffer);
  void end_buffer(ast::BufferId id) { ast_.buffer_ends.push_back({id, ast_.variables.size()}); }

  // functions.cpp. A template, or a function inside one, is kept: `pattern` is where its body goes.
  struct DeclaredFunction {
    FunctionId id;
    Declaration* pattern = nullptr;
  };
  DeclaredFunction declare_function(const Declaration& declaration);
  void begin_body(DeclaredFunction function);
  // With no `closing_brace`, the body had errors and its flow is not checked.
  void end_body(DeclaredFunction function, StmtId body, SourceLoc closing_brace);

  // records.cpp and enums.cpp
  bool is_anonymous_record(TypeId id) const;
  struct OpenType {
    TypeId type;
    Scope* members = nullptr;  // Null unless a definition follows.
    Declaration* pattern = nullptr;
    size_t statement_mark = 0;
    size_t field_mark = 0;
  };
  OpenType begin_record(const Declaration& declaration);
  void end_record(const OpenType& record);
  OpenType begin_enum(const Declaration& declaration);
  void declare_enumerator(const Declaration& declaration);
  void end_enum(const OpenType& enumeration);

  // templates.cpp
  void begin_template_parameters();
  void declare_template_parameter(TemplateParameter& parameter, uint32_t position);
  // Brings the members of a declarator's qualifier into scope.
  void enter_qualifier(const Name& name);

  // template_names.cpp
  TypeId bare_template_argument(const Name& name);

  // attributes.cpp
  bool check_attribute(const Attribute& attribute, Subject subject);

  // entry_points.cpp
  void finish();

 private:
  using DeferredId = Id<struct DeferredTag>;
  using Arguments = SmallVector<Argument, 4>;
  using ArgumentList = SmallVector<ast::TemplateArgument, 4>;
  using InstanceArguments = std::span<const ast::TemplateArgument>;

  // sema.cpp
  const Expr& expr(ExprId id) const { return ast_.exprs[id]; }
  const Type& type(TypeId id) const { return types_[id]; }
  const Type& type_of(ExprId id) const { return ast_.type_of(id); }
  std::string_view text(Symbol symbol) const { return ast_.symbols[symbol]; }
  std::string spell(TypeId id) const { return ast::type_name(ast_, id); }
  std::string spell_type_of(ExprId id) const { return spell(types_.canonical(expr(id).type)); }
  bool is_dependent(TypeId id) const { return type(id).kind == TypeKind::Dependent; }
  bool is_dependent(ExprId id) const { return expr(id).kind == ExprKind::Dependent; }
  bool is_dependent(const Name& name) const {
    return name.dependent_qualifier || (name.binding != nullptr && name.binding->is_pattern) ||
           (!name.arguments.empty() && any_dependent(name.arguments));
  }
  bool any_dependent(std::span<const Argument> arguments) const;
  // Whether the expression is faulty or dependent, so that nothing can be checked.
  bool is_unknown(ExprId id) const { return expr(id).type == error_type_ || expr(id).type == dependent_type_; }
  bool any_unknown(Exprs operands) const {
    bool found = false;
    for (const ExprId operand : operands) found |= is_unknown(operand);
    return found;
  }
  bool is_unknown(TypeId id) const { return id == error_type_ || is_dependent(id); }
  // Inline, so that the node's fields go straight to their place.
  ExprId add(const Expr& node, Exprs operands = {}) {
    const ExprId id = ast_.exprs.add(node);
    if (!operands.empty()) set_operands(ast_.exprs.edit(id), operands);
    return id;
  }
  ExprId add(const Expr& node, std::initializer_list<ExprId> operands) { return add(node, Exprs(operands)); }
  void set_operands(Expr& node, Exprs operands);
  // The error expression if any part is faulty, or else a dependent one.
  ExprId defer(const Deferred& deferred, SourceLoc loc, Exprs operands = {});
  ExprId add_dependent(DeferredId deferred, SourceLoc loc, Exprs operands, Operator op);
  ExprId defer(Form form, SourceLoc loc, std::initializer_list<ExprId> operands, Operator op = Operator::None);
  TypeId defer_type(const Deferred& deferred);
  const Deferred& deferred_of(TypeId id) const { return deferred_[DeferredId(type(id).count)]; }
  const Deferred& deferred_of(ExprId id) const { return deferred_[DeferredId(expr(id).index())]; }
  Declaration* keep_pattern(const Declaration& declaration, bool is_nested = true);
  FunctionInfo& info(FunctionId id) { return function_infos_[id]; }
  RecordInfo& info(ast::RecordId id) {
    if (record_infos_.size() <= id.index) add_record_infos(id);
    return record_infos_[id];
  }
  void add_record_infos(ast::RecordId last);
  template <typename... Args>
  ExprId fail(SourceLoc loc, fmt::format_string<Args...> message, Args&&... args) {
    diags_.error(loc, message, std::forward<Args>(args)...);
    return error_expr_;
  }
  template <typename... Args>
  TypeId fail_type(SourceLoc loc, fmt::format_string<Args...> message, Args&&... args) {
    diags_.error(loc, message, std::forward<Args>(args)...);
    return error_type_;
  }

  // names.cpp
  const Binding* bind(Binding binding);
  bool stands_in_buffer() const;
  void check_hides_no_parameter(const Binding& binding);
  void export_from_buffer(const Binding& binding);
  void report_redefinition(Symbol name, SourceLoc loc, SourceLoc previous);
  Name qualified_by(TypeId owner, SourceLoc loc);
  Scope* members_of(TypeId owner, SourceLoc loc);
  Scope* namespace_named(const Name& name);
  ExprId variable_value(VarId id, SourceLoc loc);
  [[gnu::noinline]] ExprId other_name_value(const Name& name);
  ExprId implicit_object(const Scope* owner, SourceLoc loc);

  // suggestions.cpp
  ExprId report_no_member(TypeId owner, const Name& name);

  // types.cpp
  TypeId modified_type(TypeId base, Modifiers modifiers, ast::Orientation fallback, SourceLoc loc);
  [[gnu::noinline]] TypeId other_named_type(const Name& name);
  TypeId builtin_instance(const Name& name);
  bool builtin_arguments(const Name& name, SmallVector<ast::TemplateArgument, 4>& arguments);
  TypeId with_const(TypeId id, bool is_const);
  // The type that a variable or template parameter gets from a value.
  TypeId deduced_type(TypeId id);
  bool is_const(TypeId id) const { return type(types_.innermost(id)).qualifiers.is_const; }
  bool try_complete(TypeId id, SourceLoc loc);
  bool require_complete(TypeId id, SourceLoc loc, std::string_view subject) {
    return type(id).is_numeric() || try_complete(id, loc) || report_incomplete(id, loc, subject);
  }
  bool report_incomplete(TypeId id, SourceLoc loc, std::string_view subject);
  void check_modifiers(const Declarator& declarator, Modifiers allowed, std::string_view subject);

  // literals.cpp
  ExprId number_literal(std::string_view text, SourceLoc loc);
  ExprId integer_literal(std::string_view text, SourceLoc loc);
  ExprId float_literal(std::string_view text, SourceLoc loc);
  ExprId typed_integer(TypeId id, int64_t value, SourceLoc loc);
  ExprId characters_of(ExprId literal);
  std::optional<std::string_view> constant_string(ExprId value);

  // members.cpp
  ExprId field(ExprId object, uint32_t position, SourceLoc loc);
  const Binding* find_member(TypeId record, const Name& name);
  ExprId to_base(ExprId object, TypeId base);
  ExprId swizzle(ExprId object, const Name& name);
  ExprId select_components(ExprId object, uint64_t positions, uint32_t count, SourceLoc loc);
  void check_bounds(const Expr& subscript);
  ExprId bound_field(ExprId object, const Binding& binding, SourceLoc loc);

  // operators.cpp
  ExprId call_operator(std::string_view symbol, ExprId object, Exprs arguments, SourceLoc loc);
  ExprId arithmetic_operand(ExprId operand, SourceLoc loc);
  std::optional<Scalar> operation_scalar(Operator op, Scalar left, Scalar right, SourceLoc loc);
  [[gnu::noinline]] std::optional<Scalar> checked_operation_scalar(Operator op, Scalar left, Scalar right,
                                                                   SourceLoc loc);
  [[gnu::noinline]] TypeId common_of_unlike_shapes(ExprId left, ExprId right, SourceLoc loc);
  TypeId common_shape(ExprId left, ExprId right, SourceLoc loc);
  ExprId increment(Operator op, ExprId operand, SourceLoc loc);
  bool require_writable(ExprId place, SourceLoc loc);
  const Expr& root_of(ExprId place) const;
  bool is_scoped_enum(ExprId value) const;
  void check_one_enum(ExprId left, ExprId right, SourceLoc loc);
  ExprId enum_binary(Operator op, ExprId left, ExprId right, SourceLoc loc);

  // casts.cpp and initializers.cpp
  ExprId convert(ExprId value, TypeId to, Use use = Use::Operand) {
    return types_.same(expr(value).type, to) ? value : convert_to_other(value, to, use);
  }
  ExprId convert_unchecked(ExprId value, TypeId to) {
    return types_.same(expr(value).type, to) ? value : convert_to_other_unchecked(value, to);
  }
  ExprId convert_to_other(ExprId value, TypeId to, Use use);
  ExprId convert_to_other_unchecked(ExprId value, TypeId to);
  ExprId buffer_contents(ExprId value);
  ExprId settle(ExprId value, Scalar wanted = Scalar::Bool) {
    return expr(value).is_open_literal ? settle_open_literal(value, wanted) : value;
  }
  ExprId settle_open_literal(ExprId value, Scalar wanted);
  Scalar natural_scalar(ExprId literal) const;
  void warn_of_changed_literal(ExprId value, TypeId to);
  void warn_of_comma(ExprId initializer);
  ExprId initial_value(TypeId& target, ExprId value);
  ExprId flatten_into(TypeId& target, Exprs elements, SourceLoc loc);
  ExprId subobject_value(TypeId target, ExprId value);
  bool check_object_elements(TypeId target, std::span<ExprId> elements, SourceLoc loc);

  // calls.cpp and overloads.cpp
  ExprId call_overloads(const CallSite& site, const Overloads& overloads, BuiltinFunctionId builtin);
  ExprId call_function(FunctionId id, const CallSite& site);
  ExprId call_builtin(BuiltinFunctionId id, const CallSite& site);
  std::optional<Builtins::Resolution> resolve_builtin(BuiltinFunctionId id, const CallSite& site, ExprList& arguments);
  FunctionId candidate_function(const Binding& candidate, const CallSite& site);
  ExprId pass(ExprId argument, TypeId to, ast::Direction direction);
  Choice choose(const CallSite& site, const Overloads& overloads, bool is_lenient);
  // `In`, for an output that is given something which cannot be written.
  ast::Direction lenient_direction(ExprId argument, ast::Direction direction) const;
  std::optional<uint64_t> argument_cost(ExprId argument, TypeId to, ast::Direction direction);
  std::optional<uint64_t> call_cost(FunctionId id, Exprs arguments, bool is_lenient = false);
  bool is_preferred(FunctionId first, FunctionId second, const CallSite& site);
  ExprId report_no_match(const CallSite& site, const Overloads& overloads);
  void note_candidate(const Binding& candidate, const CallSite& site);

  // overload_sets.cpp
  static void add_overloads(const Binding* newest, Overloads& overloads, size_t most = SIZE_MAX);
  void add_candidates(const Binding* newest, const CallSite& site, Overloads& overloads);
  void add_used_candidates(Scope* scope, const Scope* level, const CallSite& site, Overloads& overloads);
  void add_associated_candidates(const CallSite& site, Overloads& overloads);
  template <typename IsVisible>
  bool add_cheapest(OverloadSet& set, std::span<const Binding* const> functions, const CallSite& site,
                    IsVisible is_visible, Overloads& overloads);
  uint64_t instance_key(TypeId pattern);
  void add_to_tree(const Binding* function, OverloadTree& tree);
  OverloadSet& overload_set(const Binding* newest);
  Overloads overloads_like(const Binding* newest, DeclaredFunction declared);
  uint64_t structure_hash(TypeId id);
  uint64_t parameters_hash(FunctionId id);
  uint64_t parameters_hash(const Declaration& pattern);

  // statements.cpp
  void check_labels(Stmt& statement);
  void check_label_type(ExprId selector, const Stmt& label);
  void check_enumerators_covered(const Stmt& statement, std::span<const std::pair<uint64_t, uint32_t>> sorted_cases);
  void flatten_labels(std::span<const StmtId> children);
  bool holds_label(StmtId id) const;

  // variables.cpp
  VarId declare_static_definition(const Declaration& declaration);
  ast::Storage storage_of(const Declaration& declaration);
  void check_variable_type(ast::Variable& variable, bool has_initializer);
  void check_global(ast::Variable& variable, const Declaration& declaration);
  TypeId deduced_variable_type(const Declaration& declaration);
  void fold_integer_constant(ast::Variable& variable);
  void note_write(ExprId place);
  void keep_last_definitions();
  void copy_written_uniforms();

  // registers.cpp
  const ast::Annotations* settle_registers(const ast::Annotations* written, TypeId id);
  void place_uniform(ast::Variable& variable);
  SourceLoc field_register_in(TypeId id);
  void note_field_register(RecordInfo& owner, const ast::Field& field);

  // functions.cpp
  FunctionId make_function(const Declaration& declaration, Scope* scope);
  VarId make_parameter(const Declarator& declarator);
  template <typename Make>
  ExprId default_argument(Make make);
  void check_parameter_modifiers(const Declarator& declarator);
  FunctionId find_same_function(const Binding* newest, FunctionId id);
  bool same_parameters(FunctionId first, FunctionId second);
  FunctionId merge_function(FunctionId earlier, FunctionId later, const Declaration& declaration);
  void check_default_arguments(FunctionId id);
  uint32_t lasting_effects() const;
  void check_operator(const Declaration& declaration, const Scope* scope);

  // records.cpp
  TypeId make_record(Symbol name, SourceLoc loc, Scope* parent);
  TypeId find_or_declare_record(const Declaration& declaration);
  OpenType open_record(TypeId id, const Declaration& declaration);
  OpenType open_pattern_type(const Declaration& declaration, ScopeKind kind);
  void add_base(Scope* members, TypeId base, SourceLoc loc);
  uint32_t nesting_of(TypeId id);
  void declare_field(const Declaration& declaration);
  void adopt_members(const Scope* members, TypeId anonymous, uint32_t position);
  void check_bit_field(const Declaration& declaration, ast::Field& field);

  // attributes.cpp and entry_points.cpp
  const ast::Annotations* annotate(const Declarator& declarator, Subject subject);
  void apply_vulkan_attribute(const Attribute& attribute, ast::VulkanAnnotations& vk);
  void check_vulkan_global(const ast::Variable& variable, const Declaration& declaration);
  void apply_hints(Stmt& statement, std::span<const Attribute> attributes);
  void apply_function_attributes(FunctionId id, std::span<const Attribute> attributes);
  void apply_entry_attribute(const Attribute& attribute, ast::EntryAttributes& entry);
  void apply_wave_size(const Attribute& attribute, ast::EntryAttributes& entry);
  void apply_stage(const Attribute& attribute, ast::EntryAttributes& entry);
  uint32_t attribute_number(const Attribute& attribute, size_t position);
  std::string_view attribute_text(const Attribute& attribute);
  std::optional<size_t> attribute_choice(const Attribute& attribute, std::span<const std::string_view> choices);

  // templates.cpp
  Scope* template_home() const;
  Declaration* declare_template(const Declaration& declaration);
  void register_template(Declaration* pattern, Scope* home);
  void declare_function_template(Declaration* pattern, Scope* home);
  void declare_type_template(Declaration* pattern, Scope* home);
  Template* template_of_qualifier(const Name& name);
  const Binding* declare_standard_library();
  void declare_outside_member(Declaration* pattern);
  void redeclare_template(Template& earlier, Declaration* pattern);
  FunctionId find_specialized_function(const Binding* newest, const Name& name, FunctionId declared);

  // template_names.cpp
  TypeId template_name_type(const Binding& generic);
  const Binding* named_template(TypeId id);
  TypeId as_template_name(TypeId id);
  bool check_is_type(const Argument& argument);

  // instances.cpp
  Scope* bind_arguments(std::span<const TemplateParameter> parameters, InstanceArguments arguments, Scope* parent);
  void bind_argument(Scope* scope, const TemplateParameter& parameter, const ast::TemplateArgument& argument);
  std::optional<ast::TemplateArgument> check_argument(const TemplateParameter& parameter, const Argument& argument);
  bool complete_arguments(const Template& generic, std::span<const Argument> given, SourceLoc loc,
                          ArgumentList& arguments);
  TypeId type_instance(Template& generic, const Name& name);
  FunctionId function_instance(const Template& generic, std::span<const Argument> given, SourceLoc loc);
  ExprId variable_instance(const Template& generic, const Name& name);
  void instantiate_record(TypeId id, SourceLoc loc);
  void instantiate_outside_record(TypeId id, SourceLoc loc);
  void define_static_members(ast::RecordId id);
  void request_body(FunctionId id, SourceLoc loc);
  void instantiate_body(uint32_t request);
  void define_from(FunctionId id, const Declaration& pattern);
  const Declaration* find_outside_body(FunctionId id);
  void instantiate_requested_bodies();
  template <typename Action>
  void instantiating(Symbol name, SourceLoc loc, Action action);
  template <typename Action>
  bool succeeds(Action action);

  // unused_templates.cpp
  void rehearse(const Template& generic);
  void check_unused_templates();

  // deduction.cpp
  struct Deduction;
  bool deduce(Deduction& deduction, TypeId pattern, TypeId actual, bool exact);
  bool deduce(Deduction& deduction, const Argument& pattern, const Argument& actual);
  bool deduce_instance(Deduction& deduction, const Name& pattern, TypeId actual);
  bool arguments_of(const Binding& generic, TypeId instance, Arguments& arguments);
  Argument as_argument(const ast::TemplateArgument& argument, SourceLoc loc);
  FunctionId deduce_function(const Template& generic, const Name& name, std::span<const TypeId> actual,
                             TypeId result = {});
  TypeId without_modifiers(TypeId id) const;
  std::optional<InstanceArguments> match_partial(const Template& partial, InstanceArguments arguments, SourceLoc loc);
  std::optional<FixedArgument> first_fixed_argument(std::span<const Argument> patterns);
  void file_partial(const Template& partial);
  SmallVector<const Template*> partials_for(const Template& primary, InstanceArguments arguments);
  const Template* choose_partial(const Template& primary, InstanceArguments& arguments, SourceLoc loc);
  bool is_as_specialized(const Template& first, const Template& second);
  bool equivalent(TypeId first, TypeId second);
  bool equivalent(ExprId first, ExprId second);
  bool equivalent(std::span<const Argument> first, std::span<const Argument> second);
  bool equivalent(const Deferred& first, const Deferred& second);

  // substitution.cpp
  TypeId substitute(TypeId pattern);
  ExprId substitute(ExprId pattern);
  Argument substitute(const Argument& pattern);
  Name substitute(const Name& pattern);
  Declaration substitute(const Declaration& pattern, Declarators& parameters);
  std::span<const Argument> substitute(std::span<const Argument> patterns);
  std::span<const Attribute> substitute(std::span<const Attribute> patterns);
  void enter_substitution(SourceLoc loc);
  void instantiate_statement(StmtId id);
  ExprId rebuild(const Expr& node, const Deferred& form, Exprs operands);
  void instantiate_nested_record(const Declaration& declaration);
  void instantiate(StmtId id);
  StmtId instantiate_substatement(StmtId pattern);
  void instantiate(Declaration& pattern);
  void instantiate_choices(StmtId pattern);
  std::span<const Attribute> attributes_of(const Stmt& pattern);
  void instantiate_members(const OpenType& open, const Declaration& pattern);

  // payloads.cpp
  void check_payload_qualifiers(const ast::Field& field);
  void check_payload_type(TypeId id, SourceLoc loc);

  // entry_points.cpp
  void choose_entry();
  void apply_thread_counts(const Attribute& attribute, ast::EntryAttributes& entry);
  void choose_patch_function(FunctionId id);
  void check_entry_attributes(FunctionId id, Stage stage);

  Context& context_;
  Diagnostics& diags_;
  const LanguageOptions& language_;
  ast::Ast& ast_;
  ast::Types& types_;
  Builtins builtins_;
  Scopes scopes_;

  TypeId error_type_, void_type_, bool_type_, string_type_;
  TypeId dependent_type_;  // Of every dependent expression.
  TypeId auto_type_;
  TypeId list_type_;  // Of a braced list, until it meets the type that it initialises.
  ExprId error_expr_;
  ExprId last_parenthesized_;
  ast::Orientation default_orientation_ = ast::Orientation::Unspecified;

  PlainVector<ExprId> numbers_;  // By symbol: the first literal that it spelt.
  PlainVector<StmtId> statements_;
  std::vector<ast::Field> fields_;  // Of the records being defined.
  Table<FunctionId, FunctionInfo> function_infos_;
  Table<ast::RecordId, RecordInfo> record_infos_;
  std::vector<EnumInfo> enum_infos_;
  std::unordered_map<uint32_t, uint32_t> enum_selectors_;    // From a switch's selector to the enum that it was.
  std::vector<const Binding*> enumerators_;                  // Of the enums being defined.
  std::unordered_map<uint64_t, OverloadSet> overload_sets_;  // By scope and name.
  uint32_t late_defaults_ = 0;                               // Default arguments that a redeclaration added.
  std::vector<VarId> written_uniforms_;
  uint32_t stray_subscripts_ = 0;      // Constant and outside their arrays, in bodies that are being read.
  uint32_t outside_declarations_ = 0;  // Those that reach beyond the block, if any, that caused them.
  bool repeats_globals_ = false;       // A static member is listed again where it is initialised.
  SourceLoc push_constant_;
  const Scope* buffer_scope_ = nullptr;  // Where the last `cbuffer` or `tbuffer` stands.

  Table<DeferredId, Deferred> deferred_;
  DeferredId bare_forms_[static_cast<size_t>(Form::Count)];
  uint32_t unnamed_patterns_ = 0;
  // What a statement in a template keeps besides its node: `Stmt::variable` is its position here.
  std::vector<Declaration*> patterns_;
  Instances instances_;
  std::unordered_multimap<uint64_t, const Template*> partials_;
  std::unordered_multimap<uint64_t, const Template*> outside_methods_;  // And structs. By class template and name.
  std::unordered_map<uint64_t, TypeId> template_names_;
  std::unordered_set<uint32_t> member_templates_;  // The symbols of all methods that are templates.
  std::vector<BodyRequest> requests_;
  uint32_t current_request_ = BodyRequest::kNone;
  uint32_t instantiation_depth_ = 0;
  uint32_t instantiation_steps_ = 0;
  uint32_t substitution_depth_ = 0;  // Of expressions and statements, across nested instantiations.
  const Template* is_same_ = nullptr;
  uint32_t trap_depth_ = 0;
  std::vector<const Template*> function_templates_;
  bool is_rehearsing_ = false;
  uint32_t recent_writes_ = 0;
};

}  // namespace sheen::sema
