// Declaring templates and their specialisations.

#include <algorithm>

#include "sema/declaration_rules.h"
#include "sema/expression_rules.h"
#include "sema/sema.h"

namespace sheen::sema {

void Sema::begin_template_parameters() {
  scopes_.keep_locals();
  Scope* parameters = scopes_.make(ScopeKind::Transparent, scopes_.at.scope);
  parameters->is_pattern = true;
  scopes_.enter(parameters);
}

void Sema::declare_template_parameter(TemplateParameter& parameter, uint32_t position) {
  BindingKind kind = parameter.value_type ? BindingKind::Constant : BindingKind::Type;
  if (parameter.is_template) kind = BindingKind::Template;
  parameter.binding = bind({.kind = kind, .index = position, .name = parameter.name, .loc = parameter.loc});
  if (!parameter.value_type || is_unknown(parameter.value_type)) return;
  const Type& given = type(parameter.value_type);
  if ((given.kind != TypeKind::Scalar && given.kind != TypeKind::Enum) || is_float(given.scalar)) {
    parameter.value_type =
        fail_type(parameter.loc, "a template takes integers, bools and enums as values, but not '{}'",
                  spell(parameter.value_type));
  }
}

// The scope that the template being read is declared in.
Scope* Sema::template_home() const {
  Scope* scope = scopes_.at.scope;
  while (scope->kind == ScopeKind::Transparent) scope = scope->parent;
  return scope;
}

// The class template or partial specialisation in `Outer<T>::name`.
Template* Sema::template_of_qualifier(const Name& name) {
  const Name& owner = deferred_of(name.dependent_qualifier).name;
  if (owner.binding == nullptr || owner.binding->generic == nullptr) return nullptr;
  Template* primary = owner.binding->generic;
  for (Template* partial = primary->partial_specializations; partial != nullptr; partial = partial->next) {
    if (equivalent(partial->pattern->name.arguments, owner.arguments)) return partial;
  }
  return primary;
}

void Sema::enter_qualifier(const Name& name) {
  if (!in_pattern()) return scopes_.enter(name.qualifier);
  Scope* members = name.qualifier;
  if (name.dependent_qualifier) {
    const Template* owner = template_of_qualifier(name);
    members = owner != nullptr ? owner->pattern_members : nullptr;
  }
  Scope* window = scopes_.make(ScopeKind::Transparent, scopes_.at.scope);
  window->base = members;
  scopes_.enter(window);
}

Declaration* Sema::declare_template(const Declaration& declaration) {
  Scope* home = declaration.name.qualifier != nullptr ? declaration.name.qualifier : template_home();
  Declaration* pattern = keep_pattern(declaration, home->is_pattern);
  if (declaration.name.dependent_qualifier) {
    declare_outside_member(pattern);
  } else {
    register_template(pattern, home);
  }
  return pattern;
}

void Sema::register_template(Declaration* pattern, Scope* home) {
  if (pattern->kind == DeclarationKind::Function) return declare_function_template(pattern, home);
  declare_type_template(pattern, home);
}

void Sema::declare_outside_member(Declaration* pattern) {
  Template* owner = template_of_qualifier(pattern->name);
  if (pattern->kind == DeclarationKind::Record && pattern->name.has_arguments)
    return diags_.error(pattern->name.loc,
                        "specializing a member template outside its class template is not supported");
  if (owner == nullptr || owner->pattern_members == nullptr ||
      scopes_.find_own(owner->pattern_members, pattern->name.symbol) == nullptr) {
    return diags_.error(pattern->name.loc, "'{}' is not a member of a class template", text(pattern->name.symbol));
  }
  if (pattern->owner_parameters.empty()) std::swap(pattern->owner_parameters, pattern->template_parameters);
  if (pattern->owner_parameters.size() != owner->parameters().size()) {
    return diags_.error(pattern->name.loc, "template parameters do not match those of the class template");
  }
  Template* member = instances_.make_template(ast_.arena, pattern, owner->home);
  if (pattern->kind != DeclarationKind::Variable) {
    outside_methods_.emplace(method_key(*owner, pattern->name.symbol), member);
  } else {
    member->next = std::exchange(owner->outside_members, member);
  }
}

void Sema::declare_function_template(Declaration* pattern, Scope* home) {
  const Name& name = pattern->name;
  if (name.has_arguments) return diags_.error(name.loc, "a function template cannot be partially specialized");
  if (home->kind == ScopeKind::Record) member_templates_.insert(name.symbol.index);
  const auto same_parameter = [&](const Declarator& a, const Declarator& b) {
    return equivalent(without_modifiers(a.type), without_modifiers(b.type)) &&
           a.modifiers.has(Modifier::Out | Modifier::InOut) == b.modifiers.has(Modifier::Out | Modifier::InOut);
  };
  const auto same_kind = [&](const TemplateParameter& a, const TemplateParameter& b) {
    return a.is_template == b.is_template && equivalent(a.value_type, b.value_type);
  };
  const Binding* newest = scopes_.find_own(home, name.symbol);
  for (const Binding* earlier : overloads_like(newest, {.pattern = pattern})) {
    if (earlier->generic == nullptr) continue;
    const Declaration& other = *earlier->generic->pattern;
    if (other.is_const_method == pattern->is_const_method && equivalent(other.type, pattern->type) &&
        std::equal(other.template_parameters.begin(), other.template_parameters.end(),
                   pattern->template_parameters.begin(), pattern->template_parameters.end(), same_kind) &&
        std::equal(other.parameters.begin(), other.parameters.end(), pattern->parameters.begin(),
                   pattern->parameters.end(), same_parameter)) {
      return redeclare_template(*earlier->generic, pattern);
    }
  }
  if (name.qualifier != nullptr)
    return diags_.error(name.loc, "'{}' does not match any earlier declaration", text(name.symbol));
  if (newest != nullptr && newest->kind != BindingKind::Function)
    return report_redefinition(name.symbol, name.loc, newest->loc);
  Template* generic = instances_.make_template(ast_.arena, pattern, home);
  if (!home->is_pattern && instantiation_depth_ == 0) function_templates_.push_back(generic);
  scopes_.declare_in(
      home,
      {.kind = BindingKind::Function, .name = name.symbol, .loc = name.loc, .generic = generic, .previous = newest});
}

void Sema::declare_type_template(Declaration* pattern, Scope* home) {
  const Name& name = pattern->name;
  const Binding* earlier = scopes_.find_own(home, name.symbol);
  if (name.has_arguments) {
    if (earlier == nullptr) earlier = name.binding;
    if (earlier == nullptr || earlier->generic == nullptr || earlier->generic->pattern->kind != pattern->kind) {
      return diags_.error(name.loc, "'{}' is not a template that can be specialized", text(name.symbol));
    }
    Template* partial = instances_.make_template(ast_.arena, pattern, home);
    partial->primary = earlier->generic;
    partial->next = std::exchange(earlier->generic->partial_specializations, partial);
    file_partial(*partial);
  } else if (earlier == nullptr) {
    if (instantiation_depth_ == 0) check_template_form(diags_, *pattern);
    const BindingKind kind =
        pattern->kind == DeclarationKind::Variable ? BindingKind::VariableTemplate : BindingKind::Template;
    scopes_.declare_in(home, {.kind = kind,
                              .name = name.symbol,
                              .loc = name.loc,
                              .generic = instances_.make_template(ast_.arena, pattern, home)});
  } else if (earlier->kind == BindingKind::Template && pattern->kind == DeclarationKind::Record &&
             earlier->generic->parameters().size() == pattern->template_parameters.size()) {
    redeclare_template(*earlier->generic, pattern);
  } else {
    report_redefinition(name.symbol, name.loc, earlier->loc);
  }
}

// The definition replaces a declaration, and inherits its defaults.
void Sema::redeclare_template(Template& earlier, Declaration* pattern) {
  const Declaration& first = *earlier.pattern;
  if (!pattern->is_definition) return;
  if (first.is_definition) return report_redefinition(pattern->name.symbol, pattern->name.loc, first.name.loc);
  const std::span<TemplateParameter> template_parameters = ast_.arena.copy(pattern->template_parameters);
  for (size_t i = 0; i < template_parameters.size(); ++i) {
    Argument& fallback = template_parameters[i].default_argument;
    if (!fallback.is_given()) fallback = first.template_parameters[i].default_argument;
  }
  const std::span<Declarator> parameters = ast_.arena.copy(pattern->parameters);
  for (size_t i = 0; i < parameters.size(); ++i) {
    if (parameters[i].initializer && !first.parameters[i].initializer) ++late_defaults_;
    if (!parameters[i].initializer) parameters[i].initializer = first.parameters[i].initializer;
  }
  pattern->template_parameters = template_parameters;
  pattern->parameters = parameters;
  pattern->modifiers = pattern->modifiers | first.modifiers.only(Modifier::Static);
  earlier.pattern = pattern;
}

// All that DXC has of it is `std::is_same`.
const Binding* Sema::declare_standard_library() {
  const Scopes::Guard guard(scopes_);
  const Symbol name = ast_.symbols.intern("std");
  ++outside_declarations_;
  scopes_.jump(scopes_.global());
  Scope* members = open_namespace(name, {});
  Declaration* pattern =
      ast_.arena.make<Declaration>({.kind = DeclarationKind::Record,
                                    .is_definition = true,
                                    .name = {.symbol = ast_.symbols.intern("is_same")},
                                    .body = ast_.stmts.add({}),
                                    .template_parameters = ast_.arena.make_array<TemplateParameter>(2)});
  declare_type_template(pattern, members);
  is_same_ = scopes_.find_own(members, pattern->name.symbol)->generic;
  return scopes_.find_own(scopes_.global(), name);
}

// The instance that an explicit specialisation, read as the function `declared`, stands for.
FunctionId Sema::find_specialized_function(const Binding* newest, const Name& name, FunctionId declared) {
  const ast::Function& function = ast_.functions[declared];
  SmallVector<TypeId> actual;
  for (const VarId parameter : function.parameters) actual.push_back(ast_.variables[parameter].type);
  FunctionId best;
  for (; newest != nullptr && newest->kind == BindingKind::Function; newest = newest->previous) {
    if (newest->generic == nullptr) continue;
    const FunctionId instance = deduce_function(*newest->generic, name, actual, function.result);
    if (!instance || !same_parameters(instance, declared)) continue;
    if (!best || is_as_specialized(*newest->generic, *info(best).origin)) best = instance;
  }
  if (best && !std::exchange(info(best).is_specialized, true) && info(best).is_requested)
    diags_.warn(kNotPortable, name.loc, "move this specialization of '{}' before the first call that uses it",
                text(name.symbol));
  return best;
}

}  // namespace sheen::sema
