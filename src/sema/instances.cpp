// Making instances of templates.

#include <algorithm>

#include "base/limits.h"
#include "sema/sema.h"
#include "sema/trials.h"

namespace sheen::sema {

void Sema::bind_argument(Scope* scope, const TemplateParameter& parameter, const ast::TemplateArgument& argument) {
  if (!parameter.name) return;
  if (parameter.is_template) {
    Binding binding = *named_template(argument.type);
    binding.name = parameter.name;
    scopes_.declare_in(scope, binding);
    return;
  }
  scopes_.declare_in(scope,
                     {.kind = argument.is_value ? BindingKind::Constant : BindingKind::Type,
                      .index = argument.is_value ? typed_integer(argument.type, argument.value, parameter.loc).index
                                                 : argument.type.index,
                      .name = parameter.name,
                      .loc = parameter.loc});
}

// Moves to a new scope under `parent`, in which the parameters name the arguments.
Scope* Sema::bind_arguments(std::span<const TemplateParameter> parameters, InstanceArguments arguments, Scope* parent) {
  scopes_.jump(parent);

  Scope* scope = scopes_.make(ScopeKind::Transparent, parent);
  scopes_.enter(scope);
  for (size_t i = 0; i < arguments.size(); ++i) bind_argument(scope, parameters[i], arguments[i]);
  return scope;
}

std::optional<ast::TemplateArgument> Sema::check_argument(const TemplateParameter& parameter,
                                                          const Argument& argument) {
  if (static_cast<bool>(parameter.value_type) != static_cast<bool>(argument.value)) {
    diags_.error(argument.loc, "template argument for '{}' must be a {}", text(parameter.name),
                 parameter.value_type ? "value" : "type");
    return std::nullopt;
  }
  if (argument.type) {
    if (argument.type == error_type_) return std::nullopt;
    if (parameter.is_template) {
      if (const TypeId name = as_template_name(argument.type)) return ast::TemplateArgument{.type = name};
      diags_.error(argument.loc, "template argument for '{}' must be a template", text(parameter.name));
      return std::nullopt;
    }
    if (!check_is_type(argument)) return std::nullopt;
    return ast::TemplateArgument{.type = with_const(deduced_type(argument.type), is_const(argument.type))};
  }
  const TypeId wanted = types_.canonical(substitute(parameter.value_type));
  const std::optional<int64_t> value = constant_integer(argument.value, "template argument");
  if (!value || wanted == error_type_) return std::nullopt;
  if ((type(wanted).kind != TypeKind::Scalar && type(wanted).kind != TypeKind::Enum) || is_float(type(wanted).scalar)) {
    diags_.error(argument.loc, "a template takes integers, bools and enums as values, but not '{}'", spell(wanted));
    return std::nullopt;
  }
  const auto wrapped = static_cast<int64_t>(expr(typed_integer(wanted, *value, argument.loc)).payload);
  return ast::TemplateArgument{.type = wanted, .is_value = true, .value = wrapped};
}

// Checks the arguments and fills in defaults. Most uses name an instance that exists, so this keeps nothing, and makes
// a scope for the arguments only if a later parameter's type or default needs the earlier ones. It moves the position.
bool Sema::complete_arguments(const Template& generic, std::span<const Argument> given, SourceLoc loc,
                              ArgumentList& arguments) {
  const std::span<const TemplateParameter> parameters = generic.parameters();
  const std::string_view name = text(generic.pattern->name.symbol);
  if (given.size() > parameters.size()) {
    diags_.error(loc, "too many template arguments for '{}'", name);
    return false;
  }
  Scope* scope = nullptr;
  for (size_t i = 0; i < parameters.size(); ++i) {
    const TemplateParameter& parameter = parameters[i];
    const bool is_given = i < given.size() && given[i].is_given();
    if (!is_given && !parameter.default_argument.is_given()) {
      diags_.error(loc, "too few template arguments for '{}'", name);
      return false;
    }
    const bool needs_earlier = (parameter.value_type && is_dependent(parameter.value_type)) ||
                               (!is_given && any_dependent({&parameter.default_argument, 1}));
    if (needs_earlier && scope == nullptr) scope = bind_arguments(parameters, arguments, generic.home);
    const std::optional<ast::TemplateArgument> checked =
        check_argument(parameter, is_given ? given[i] : substitute(parameter.default_argument));
    if (!checked) return false;
    arguments.push_back(*checked);
    if (scope != nullptr) bind_argument(scope, parameter, *checked);
  }
  return true;
}

// A class is only declared here. It is defined when something needs it complete.
TypeId Sema::type_instance(Template& generic, const Name& name) {
  const Scopes::Guard guard(scopes_);
  ArgumentList completed;
  bool is_valid = false;
  instantiating({}, name.loc, [&] { is_valid = complete_arguments(generic, name.arguments, name.loc, completed); });
  if (!is_valid) return error_type_;
  TypeId instance = instances_.find<TypeId>(generic, completed);
  if (instance) return instance;
  const InstanceArguments arguments = ast_.arena.copy(completed);
  if (generic.pattern->kind == DeclarationKind::Typedef) {
    instantiating(name.symbol, name.loc, [&] {
      bind_arguments(generic.parameters(), arguments, generic.home);
      instance = substitute(generic.pattern->type);
    });
    if (instance == error_type_) return instance;
  } else {
    scopes_.jump(generic.home);
    instance = make_record(generic.pattern->name.symbol, generic.pattern->name.loc, generic.home);
    ast_.records[type(instance).record()].template_arguments = arguments;
    RecordInfo& record = info(type(instance).record());
    record.origin = &generic;
    for (const ast::TemplateArgument& argument : arguments)
      record.depth = std::max(record.depth, nesting_of(argument.type) + 1);
    if (record.depth > limits::kTypeDepth) throw TooManyInstances{name.loc, true};
  }
  instances_.insert(generic, arguments, instance.index);
  return instance;
}

ExprId Sema::variable_instance(const Template& generic, const Name& name) {
  VarId id;
  instantiating(name.symbol, name.loc, [&] {
    ArgumentList completed;
    if (!complete_arguments(generic, name.arguments, name.loc, completed)) return;
    id = instances_.find<VarId>(generic, completed);
    if (id) return;
    const InstanceArguments arguments = ast_.arena.copy(completed);
    InstanceArguments own = arguments;
    const Template* chosen = choose_partial(generic, own, name.loc);
    if (!chosen->pattern->modifiers.has(Modifier::Static))
      return diags_.error(name.loc, "a variable template must be static");
    bind_arguments(chosen->parameters(), own, chosen->home);
    const Declaration& pattern = *chosen->pattern;
    const Declaration declaration{.is_definition = pattern.is_definition,
                                  .modifiers = pattern.modifiers,
                                  .name = {.symbol = name.symbol, .loc = pattern.name.loc},
                                  .type = substitute(pattern.type),
                                  .initializer = substitute(pattern.initializer)};
    id = begin_variable(declaration);
    end_variable(id, declaration);
    if (!any_unknown({&ast_.variables[id].initializer, pattern.is_definition ? 1U : 0U}))
      instances_.insert(generic, arguments, id.index);
  });
  return id ? variable_value(id, name.loc) : error_expr_;
}

void Sema::instantiate_record(TypeId id, SourceLoc loc) {
  const ast::Record& record = ast_.records[type(id).record()];
  RecordInfo& state = info(type(id).record());
  const auto define = [&] {
    state.chosen_arguments = record.template_arguments;
    state.chosen = choose_partial(*state.origin, state.chosen_arguments, loc);
    Declaration declaration = *state.chosen->pattern;
    if (!declaration.body || state.is_open) return;
    state.members->parent = bind_arguments(state.chosen->parameters(), state.chosen_arguments, state.chosen->home);
    state.is_open = true;
    declaration.type = substitute(declaration.type);
    const OpenType open = open_record(id, declaration);
    instantiate_members(open, declaration);
    if (state.origin == is_same_) {
      const bool is_same = types_.same(record.template_arguments[0].type, record.template_arguments[1].type);
      scopes_.declare_in(state.members, {.kind = BindingKind::Constant,
                                         .index = integer(Scalar::Bool, is_same ? 1 : 0, loc).index,
                                         .name = ast_.symbols.intern("value")});
    }
    end_record(open);
    define_static_members(type(id).record());
  };
  ++outside_declarations_;
  instantiating(record.name, loc, [&] {
    if (trap_depth_ == 0) return define();
    state.is_poisoned = !succeeds(define);
  });
}

// Completes a struct that an instance declares, if its template defines it as `struct Outer<T>::Inner { ... }`.
void Sema::instantiate_outside_record(TypeId id, SourceLoc loc) {
  Scope* members = info(type(id).record()).members;
  if (members == nullptr || members->parent->kind != ScopeKind::Record || members->parent->is_pattern) return;
  const RecordInfo& owner = info(type(members->parent->type).record());
  const Symbol name = ast_.records[type(id).record()].name;
  const auto found =
      owner.chosen != nullptr ? outside_methods_.find(method_key(*owner.chosen, name)) : outside_methods_.end();
  if (found == outside_methods_.end() || found->second->pattern->kind != DeclarationKind::Record ||
      found->second->pattern->template_parameters.size() != ast_.records[type(id).record()].template_arguments.size())
    return;
  ++outside_declarations_;
  instantiating(name, loc, [&] {
    Declaration declaration = *found->second->pattern;
    members->parent =
        bind_arguments(declaration.template_parameters, ast_.records[type(id).record()].template_arguments,
                       bind_arguments(declaration.owner_parameters, owner.chosen_arguments, members->parent));
    declaration.type = substitute(declaration.type);
    const OpenType open = open_record(id, declaration);
    instantiate_members(open, declaration);
    end_record(open);
  });
}

// Gives static members the initialisers that stand outside the class template.
void Sema::define_static_members(ast::RecordId id) {
  const RecordInfo& state = info(id);
  for (const Template* member = state.chosen->outside_members; member != nullptr; member = member->next) {
    const Declaration& pattern = *member->pattern;
    const Binding* binding = scopes_.find_own(state.members, pattern.name.symbol);
    if (!pattern.initializer || binding == nullptr || binding->kind != BindingKind::Variable) continue;
    const VarId variable(binding->index);
    if (ast_.variables[variable].initializer) continue;
    const Scopes::Guard guard(scopes_);
    bind_arguments(pattern.owner_parameters, state.chosen_arguments, state.members);
    repeats_globals_ = true;
    end_variable(variable, {.initializer = substitute(pattern.initializer)});
  }
}

// None if the arguments cannot be substituted into the declaration.
FunctionId Sema::function_instance(const Template& generic, std::span<const Argument> given, SourceLoc loc) {
  FunctionId id;
  ArgumentList arguments;
  Scope* scope = nullptr;
  const auto declare = [&] {
    if (!complete_arguments(generic, given, loc, arguments)) return;
    id = instances_.find<FunctionId>(generic, arguments);
    if (id) return;
    scope = bind_arguments(generic.parameters(), arguments, generic.home);
    Declarators parameters;
    id = make_function(substitute(*generic.pattern, parameters), generic.home);
  };
  if (!succeeds([&] { instantiating({}, loc, declare); })) return {};
  if (scope == nullptr) return id;
  ast_.functions[id].template_arguments = ast_.arena.copy(arguments);
  info(id).origin = &generic;
  // A definition that comes later may give the parameters other names.
  if (generic.pattern->is_definition) info(id).arguments = scope;
  instances_.insert(generic, ast_.functions[id].template_arguments, id.index);
  return id;
}

void Sema::request_body(FunctionId id, SourceLoc loc) {
  FunctionInfo& state = info(id);
  if ((state.pattern == nullptr && state.origin == nullptr) || std::exchange(state.is_requested, true)) return;
  const uint32_t depth = current_request_ == BodyRequest::kNone ? 0 : requests_[current_request_].depth + 1;
  if (depth >= limits::kTemplateDepth) throw TooManyInstances{loc, true};
  requests_.push_back({id, loc, current_request_, depth});
  if (ast_.functions[id].result == auto_type_ && trap_depth_ == 0)
    instantiate_body(static_cast<uint32_t>(requests_.size() - 1));
}

// The body of a class template's method that is defined outside it. Moves to the scope for it.
const Declaration* Sema::find_outside_body(FunctionId id) {
  const ast::Function& function = ast_.functions[id];
  Scope* members = info(id).scope;
  if (members->kind != ScopeKind::Record) return nullptr;
  const RecordInfo& owner = info(type(members->type).record());
  if (owner.chosen == nullptr) return nullptr;
  const auto [first, last] = outside_methods_.equal_range(method_key(*owner.chosen, function.name));
  for (auto member = first; member != last; ++member) {
    const Declaration& pattern = *member->second->pattern;
    if (!pattern.body || pattern.is_const_method != info(id).is_const ||
        pattern.template_parameters.size() != function.template_arguments.size()) {
      continue;
    }
    bind_arguments(pattern.template_parameters, function.template_arguments,
                   bind_arguments(pattern.owner_parameters, owner.chosen_arguments, members));
    bool matches = false;
    succeeds([&] {
      matches = std::equal(
          pattern.parameters.begin(), pattern.parameters.end(), function.parameters.begin(), function.parameters.end(),
          [&](const Declarator& a, VarId b) { return types_.same(substitute(a.type), ast_.variables[b].type); });
    });
    if (matches) return &pattern;
  }
  return nullptr;
}

void Sema::instantiate_body(uint32_t request) {
  const FunctionId id = requests_[request].function;
  const FunctionInfo& state = info(id);
  if (state.is_defined || state.is_specialized) return;
  const uint32_t outer_request = std::exchange(current_request_, request);
  const uint32_t earlier_errors = diags_.error_count();
  instantiating(ast_.functions[id].name, requests_[request].loc, [&] {
    const Declaration* pattern = state.origin != nullptr ? state.origin->pattern : state.pattern;
    if (state.arguments != nullptr || state.origin == nullptr) {
      scopes_.jump(state.origin != nullptr ? state.arguments : state.scope);
    } else {
      bind_arguments(pattern->template_parameters, ast_.functions[id].template_arguments, state.scope);
    }
    if (state.origin != nullptr) apply_function_attributes(id, substitute(pattern->attributes));
    if (!pattern->body) pattern = find_outside_body(id);
    if (pattern != nullptr) define_from(id, *pattern);
  });
  current_request_ = outer_request;
  uint32_t shown = diags_.error_count() != earlier_errors ? 0 : kBackTraceLength;
  for (request = requests_[request].parent; request != BodyRequest::kNone && shown++ < kBackTraceLength;
       request = requests_[request].parent) {
    diags_.note(requests_[request].loc, "'{}' is instantiated for this use",
                text(ast_.functions[requests_[request].function].name));
  }
}

void Sema::define_from(FunctionId id, const Declaration& pattern) {
  const Scopes::Guard guard(scopes_);
  info(id).is_defined = true;
  for (size_t i = 0; i < pattern.parameters.size(); ++i) {
    ast_.variables[ast_.functions[id].parameters[i]].name = pattern.parameters[i].name;
  }
  const uint32_t earlier_errors = diags_.error_count();
  const size_t mark = statement_mark();
  begin_body({id});
  for (const StmtId statement : ast_.stmts[pattern.body].children) instantiate(statement);
  end_body({id}, take_block(mark, ast_.stmts[pattern.body].loc),
           diags_.error_count() == earlier_errors && !is_rehearsing_ ? pattern.end : SourceLoc());
}

void Sema::instantiate_requested_bodies() {
  for (const ast::RecordId id : record_infos_.ids()) {
    if (info(id).chosen != nullptr && ast_.records[id].is_complete) define_static_members(id);
  }
  // A template with errors in it has parts missing.
  if (diags_.has_errors()) return;
  for (uint32_t request = 0; request < requests_.size(); ++request) instantiate_body(request);
}

}  // namespace sheen::sema
