// Making instances of templates.

#include "sema/instances.h"

#include <algorithm>

#include "base/limits.h"
#include "sema/deduction.h"
#include "sema/effects.h"
#include "sema/entry_points.h"
#include "sema/expressions.h"
#include "sema/functions.h"
#include "sema/inline_spirv.h"
#include "sema/names.h"
#include "sema/records.h"
#include "sema/statements.h"
#include "sema/substitution.h"
#include "sema/templates.h"
#include "sema/trials.h"
#include "sema/types.h"
#include "sema/variables.h"

namespace sheen::sema {
namespace {

// An instance that its own making has named keeps the slot.
void add_instance(Checker& c, uint32_t& slot, uint32_t index) {
  if (slot == TypeId::kNone) slot = index;
  ++c.tally.instances;
}

void set_parent(Checker& c, Scope* members, Scope* parent) {
  if (members->serial <= c.history.earlier_scopes) c.history.will_change(members->parent);
  members->parent = parent;
}

void bind_argument(Checker& c, Scope* scope, const TemplateParameter& parameter,
                   const ast::TemplateArgument& argument) {
  if (!parameter.name) return;
  if (parameter.is_template) {
    Binding binding = *named_template(c, argument.type);
    binding.name = parameter.name;
    c.scopes.declare_in(scope, binding);
    return;
  }
  c.scopes.declare_in(scope,
                      {.kind = argument.is_value ? BindingKind::Constant : BindingKind::Type,
                       .index = argument.is_value ? typed_integer(c, argument.type, argument.value, parameter.loc).index
                                                  : argument.type.index,
                       .name = parameter.name,
                       .loc = parameter.loc});
}

std::optional<ast::TemplateArgument> check_argument(Checker& c, const TemplateParameter& parameter,
                                                    const Argument& argument) {
  if (static_cast<bool>(parameter.value_type) != static_cast<bool>(argument.value)) {
    c.diags.error(argument.loc, "template argument for '{}' must be a {}", c.text(parameter.name),
                  parameter.value_type ? "value" : "type");
    return std::nullopt;
  }
  if (argument.type) {
    if (argument.type == c.error_type) return std::nullopt;
    if (parameter.is_template) {
      if (const TypeId name = as_template_name(c, argument.type)) return ast::TemplateArgument{.type = name};
      c.diags.error(argument.loc, "template argument for '{}' must be a template", c.text(parameter.name));
      return std::nullopt;
    }
    if (!check_is_type(c, argument)) return std::nullopt;
    const TypeId type = with_const(c, deduced_type(c, argument.type), c.is_const(argument.type));
    return ast::TemplateArgument{.type = c.is_reference(argument.type) ? as_reference(c, type) : type};
  }
  const TypeId wanted = c.types.canonical(substitute(c, parameter.value_type));
  const std::optional<int64_t> value = constant_integer(c, argument.value, "template argument");
  if (!value || wanted == c.error_type) return std::nullopt;
  if ((c.type(wanted).kind != TypeKind::Scalar && c.type(wanted).kind != TypeKind::Enum) ||
      is_float(c.type(wanted).scalar)) {
    c.diags.error(argument.loc, "a template takes integers, bools and enums as values, but not '{}'", c.spell(wanted));
    return std::nullopt;
  }
  const auto wrapped = static_cast<int64_t>(c.expr(typed_integer(c, wanted, *value, argument.loc)).payload);
  return ast::TemplateArgument{.type = wanted, .is_value = true, .value = wrapped};
}

// Gives static members the initialisers that stand outside the class template.
void define_static_members(Checker& c, ast::RecordId id) {
  const RecordInfo& state = c.info(id);
  for (const Template* member = state.chosen->outside_members; member != nullptr; member = member->next) {
    const Declaration& pattern = *member->pattern;
    const Binding* binding = c.scopes.find_own(state.members, pattern.name.symbol);
    if (!pattern.initializer || binding == nullptr || binding->kind != BindingKind::Variable) continue;
    const VarId variable(binding->index);
    if (c.ast.variables[variable].initializer) continue;
    const Scopes::Guard guard(c.scopes);
    bind_arguments(c, pattern.owner_parameters, state.chosen_arguments, state.members);
    c.file_notes().repeats_globals = true;
    end_variable(c, variable, {.initializer = substitute(c, pattern.initializer)});
  }
}

// The body of a class template's method that is defined outside it. Moves to the scope for it.
const Declaration* find_outside_body(Checker& c, FunctionId id) {
  const ast::Function& function = c.ast.functions[id];
  Scope* members = c.info(id).scope;
  if (members->kind != ScopeKind::Record) return nullptr;
  const RecordInfo& owner = c.info(c.type(members->type).record());
  if (owner.chosen == nullptr) return nullptr;
  const auto [first, last] = c.templates.outside_methods.equal_range(method_key(*owner.chosen, function.name));
  for (auto member = first; member != last; ++member) {
    const Declaration& pattern = *member->second->pattern;
    if (!pattern.body || pattern.is_const_method != c.info(id).is_const ||
        pattern.template_parameters.size() != function.template_arguments.size()) {
      continue;
    }
    bind_arguments(c, pattern.template_parameters, function.template_arguments,
                   bind_arguments(c, pattern.owner_parameters, owner.chosen_arguments, members));
    bool matches = false;
    c.succeeds([&] {
      matches = std::equal(
          pattern.parameters.begin(), pattern.parameters.end(), function.parameters.begin(), function.parameters.end(),
          [&](const Declarator& a, VarId b) { return c.types.same(substitute(c, a.type), c.ast.variables[b].type); });
    });
    if (matches) return &pattern;
  }
  return nullptr;
}

void instantiate_body(Checker& c, uint32_t request) {
  const FunctionId id = c.instantiation.requests[request].function;
  const FunctionInfo& state = c.info(id);
  if (state.is_defined || state.is_specialized) return;
  const uint32_t outer_request = std::exchange(c.instantiation.current_request, request);
  const uint32_t earlier_errors = c.diags.error_count();
  instantiating(c, c.ast.functions[id].name, c.instantiation.requests[request].loc, [&] {
    const Declaration* pattern = state.origin != nullptr ? state.origin->pattern : state.pattern;
    if (state.arguments != nullptr || state.origin == nullptr) {
      c.scopes.jump(state.origin != nullptr ? state.arguments : state.scope);
    } else {
      bind_arguments(c, pattern->template_parameters, c.ast.functions[id].template_arguments, state.scope);
    }
    if (state.origin != nullptr) apply_function_attributes(c, id, substitute(c, pattern->attributes));
    if (!pattern->body) pattern = find_outside_body(c, id);
    if (pattern != nullptr) define_from(c, id, *pattern);
  });
  c.instantiation.current_request = outer_request;
  uint32_t shown = c.diags.error_count() != earlier_errors ? 0 : kBackTraceLength;
  for (request = c.instantiation.requests[request].parent; request != BodyRequest::kNone && shown++ < kBackTraceLength;
       request = c.instantiation.requests[request].parent) {
    c.diags.note(c.instantiation.requests[request].loc, "'{}' is instantiated for this use",
                 c.text(c.ast.functions[c.instantiation.requests[request].function].name));
  }
}

}  // namespace

Scope* bind_arguments(Checker& c, std::span<const TemplateParameter> parameters, InstanceArguments arguments,
                      Scope* parent) {
  c.scopes.jump(parent);

  Scope* scope = c.scopes.make(ScopeKind::Transparent, parent);
  c.scopes.enter(scope);
  for (size_t i = 0; i < arguments.size(); ++i) bind_argument(c, scope, parameters[i], arguments[i]);
  return scope;
}

// Most uses name an instance that exists. So this keeps nothing, and makes a scope for the arguments only if a later
// parameter's type or default needs the earlier ones.
bool complete_arguments(Checker& c, const Template& generic, std::span<const Argument> given, SourceLoc loc,
                        ArgumentList& arguments) {
  const std::span<const TemplateParameter> parameters = generic.parameters();
  const std::string_view name = c.text(generic.pattern->name.symbol);
  if (given.size() > parameters.size()) {
    c.diags.error(loc, "too many template arguments for '{}'", name);
    return false;
  }
  Scope* scope = nullptr;
  for (size_t i = 0; i < parameters.size(); ++i) {
    const TemplateParameter& parameter = parameters[i];
    const bool is_given = i < given.size() && given[i].is_given();
    if (!is_given && !parameter.default_argument.is_given()) {
      c.diags.error(loc, "too few template arguments for '{}'", name);
      return false;
    }
    const bool needs_earlier = (parameter.value_type && c.is_dependent(parameter.value_type)) ||
                               (!is_given && c.any_dependent({&parameter.default_argument, 1}));
    if (needs_earlier && scope == nullptr) scope = bind_arguments(c, parameters, arguments, generic.home);
    const std::optional<ast::TemplateArgument> checked =
        check_argument(c, parameter, is_given ? given[i] : substitute(c, parameter.default_argument));
    if (!checked) return false;
    arguments.push_back(*checked);
    if (scope != nullptr) bind_argument(c, scope, parameter, *checked);
  }
  return true;
}

TypeId type_instance(Checker& c, Template& generic, const Name& name) {
  const Scopes::Guard guard(c.scopes);
  ArgumentList completed;
  bool is_valid = false;
  instantiating(c, {}, name.loc,
                [&] { is_valid = complete_arguments(c, generic, name.arguments, name.loc, completed); });
  if (!is_valid) return c.error_type;
  uint32_t& slot = c.unit.instances.slot(generic, completed);
  TypeId instance(slot);
  if (instance) return instance;
  const InstanceArguments arguments = c.ast.arena.copy(completed);
  if (generic.pattern->kind == DeclarationKind::Typedef) {
    instantiating(c, name.symbol, name.loc, [&] {
      bind_arguments(c, generic.parameters(), arguments, generic.home);
      instance = substitute(c, generic.pattern->type);
      annotate_alias(c, instance, substitute(c, generic.pattern->attributes));
    });
    if (instance == c.error_type) return instance;
  } else {
    c.scopes.jump(generic.home);
    instance = make_record(c, generic.pattern->name.symbol, generic.pattern->name.loc, generic.home);
    c.ast.records[c.type(instance).record()].template_arguments = arguments;
    RecordInfo& record = c.info(c.type(instance).record());
    record.origin = &generic;
    for (const ast::TemplateArgument& argument : arguments)
      record.depth = std::max(record.depth, nesting_of(c, argument.type) + 1);
    if (record.depth > limits::kTypeDepth) throw TooManyInstances{name.loc, true};
  }
  add_instance(c, slot, instance.index);
  return instance;
}

ExprId variable_instance(Checker& c, const Template& generic, const Name& name) {
  VarId id;
  instantiating(c, name.symbol, name.loc, [&] {
    ArgumentList completed;
    if (!complete_arguments(c, generic, name.arguments, name.loc, completed)) return;
    uint32_t& slot = c.unit.instances.slot(generic, completed);
    id = VarId(slot);
    if (id) return;
    const InstanceArguments arguments = c.ast.arena.copy(completed);
    InstanceArguments own = arguments;
    const Template* chosen = choose_partial(c, generic, own, name.loc);
    if (!chosen->pattern->modifiers.has(Modifier::Static))
      return c.diags.error(name.loc, "a variable template must be static");
    bind_arguments(c, chosen->parameters(), own, chosen->home);
    const Declaration& pattern = *chosen->pattern;
    const Declaration declaration{.is_definition = pattern.is_definition,
                                  .modifiers = pattern.modifiers,
                                  .name = {.symbol = name.symbol, .loc = pattern.name.loc},
                                  .type = substitute(c, pattern.type),
                                  .initializer = substitute(c, pattern.initializer)};
    id = begin_variable(c, declaration);
    end_variable(c, id, declaration);
    if (!c.any_unknown({&c.ast.variables[id].initializer, pattern.is_definition ? 1U : 0U}))
      add_instance(c, slot, id.index);
  });
  return id ? variable_value(c, id, name.loc) : c.error_expr;
}

void instantiate_record(Checker& c, TypeId id, SourceLoc loc) {
  const ast::Record& record = c.ast.records[c.type(id).record()];
  RecordInfo& state = c.info(c.type(id).record());
  const auto define = [&] {
    state.chosen_arguments = record.template_arguments;
    state.chosen = choose_partial(c, *state.origin, state.chosen_arguments, loc);
    Declaration declaration = *state.chosen->pattern;
    if (!declaration.body || state.is_open) return;
    set_parent(c, state.members,
               bind_arguments(c, state.chosen->parameters(), state.chosen_arguments, state.chosen->home));
    state.is_open = true;
    c.instantiation.records.push_back(c.type(id).record());
    declaration.type = substitute(c, declaration.type);
    const OpenType open = open_record(c, id, declaration);
    instantiate_members(c, open, declaration);
    if (state.origin->is_std_is_same) {
      const bool is_same = c.types.same(record.template_arguments[0].type, record.template_arguments[1].type);
      c.scopes.declare_in(state.members, {.kind = BindingKind::Constant,
                                          .index = integer(c, Scalar::Bool, is_same ? 1 : 0, loc).index,
                                          .name = c.ast.symbols.intern("value")});
    }
    end_record(c, open);
    define_static_members(c, c.type(id).record());
  };
  ++c.tally.outside_declarations;
  instantiating(c, record.name, loc, [&] {
    if (c.instantiation.trap_depth == 0) return define();
    state.is_poisoned = !c.succeeds(define);
  });
}

void instantiate_outside_record(Checker& c, TypeId id, SourceLoc loc) {
  Scope* members = c.info(c.type(id).record()).members;
  if (members == nullptr || members->parent->kind != ScopeKind::Record || members->parent->is_pattern) return;
  const RecordInfo& owner = c.info(c.type(members->parent->type).record());
  const Symbol name = c.ast.records[c.type(id).record()].name;
  const auto found = owner.chosen != nullptr ? c.templates.outside_methods.find(method_key(*owner.chosen, name))
                                             : c.templates.outside_methods.end();
  if (found == c.templates.outside_methods.end() || found->second->pattern->kind != DeclarationKind::Record ||
      found->second->pattern->template_parameters.size() !=
          c.ast.records[c.type(id).record()].template_arguments.size())
    return;
  ++c.tally.outside_declarations;
  instantiating(c, name, loc, [&] {
    Declaration declaration = *found->second->pattern;
    set_parent(
        c, members,
        bind_arguments(c, declaration.template_parameters, c.ast.records[c.type(id).record()].template_arguments,
                       bind_arguments(c, declaration.owner_parameters, owner.chosen_arguments, members->parent)));
    declaration.type = substitute(c, declaration.type);
    const OpenType open = open_record(c, id, declaration);
    instantiate_members(c, open, declaration);
    end_record(c, open);
  });
}

FunctionId function_instance(Checker& c, const Template& generic, std::span<const Argument> given, SourceLoc loc) {
  FunctionId id;
  ArgumentList arguments;
  Scope* scope = nullptr;
  const auto declare = [&] {
    if (!complete_arguments(c, generic, given, loc, arguments)) return;
    id = FunctionId(c.unit.instances.slot(generic, arguments));
    if (id) return;
    scope = bind_arguments(c, generic.parameters(), arguments, generic.home);
    Declarators parameters;
    id = make_function(c, substitute(c, *generic.pattern, parameters), generic.home);
  };
  if (!c.succeeds([&] { instantiating(c, {}, loc, declare); })) return {};
  if (scope == nullptr) return id;
  c.ast.functions[id].template_arguments = c.ast.arena.copy(arguments);
  c.info(id).origin = &generic;
  // A definition that comes later may give the parameters other names.
  if (generic.pattern->is_definition) c.info(id).arguments = scope;
  add_instance(c, c.unit.instances.slot(generic, arguments), id.index);
  return id;
}

void request_body(Checker& c, FunctionId id, SourceLoc loc) {
  FunctionInfo& state = c.info(id);
  if (state.pattern == nullptr && state.origin == nullptr) return;
  const bool deduces_result = c.ast.functions[id].result == c.auto_type;
  if (c.instantiation.unevaluated_depth == c.instantiation.depth && !deduces_result) return;
  if (std::exchange(state.is_requested, true)) return;
  const uint32_t depth =
      !c.in_instance_body() ? 0 : c.instantiation.requests[c.instantiation.current_request].depth + 1;
  if (depth >= limits::kTemplateDepth) throw TooManyInstances{loc, true};
  c.instantiation.requests.push_back({id, loc, c.instantiation.current_request, depth});
  if (deduces_result && c.instantiation.trap_depth == 0)
    instantiate_body(c, static_cast<uint32_t>(c.instantiation.requests.size() - 1));
}

void define_from(Checker& c, FunctionId id, const Declaration& pattern) {
  const Scopes::Guard guard(c.scopes);
  c.info(id).is_defined = true;
  for (size_t i = 0; i < pattern.parameters.size(); ++i) {
    c.ast.variables[c.ast.functions[id].parameters[i]].name = pattern.parameters[i].name;
  }
  const uint32_t earlier_errors = c.diags.error_count();
  const size_t mark = c.statement_mark();
  begin_body(c, {id});
  for (const StmtId statement : c.ast.stmts[pattern.body].children) instantiate(c, statement);
  end_body(c, {id}, take_block(c, mark, c.ast.stmts[pattern.body].loc),
           c.diags.error_count() == earlier_errors && !c.instantiation.is_rehearsing ? pattern.end : SourceLoc());
}

void instantiate_requested_bodies(Checker& c) {
  check_anew(c, [&] {
    for (const ast::RecordId id : std::vector(c.instantiation.records)) {
      if (c.ast.records[id].is_complete) define_static_members(c, id);
    }
  });
  // A template with errors in it has parts missing.
  if (c.diags.has_errors()) return;
  for (uint32_t request = 0; request < c.instantiation.requests.size(); ++request) {
    const BodyRequest& asked = c.instantiation.requests[request];
    check_once(c, subject_of_body(asked), [&] { instantiate_body(c, request); });
  }
}

}  // namespace sheen::sema
