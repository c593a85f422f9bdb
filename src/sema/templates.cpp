// Declaring templates and their specialisations.

#include "sema/templates.h"

#include <algorithm>

#include "sema/declaration_rules.h"
#include "sema/deduction.h"
#include "sema/expression_rules.h"
#include "sema/functions.h"
#include "sema/names.h"
#include "sema/overloads.h"

namespace sheen::sema {
namespace {

// The class template or partial specialisation in `Outer<T>::name`.
Template* template_of_qualifier(Checker& c, const Name& name) {
  const Name& owner = c.deferred_of(name.dependent_qualifier).name;
  if (owner.binding == nullptr || owner.binding->generic == nullptr) return nullptr;
  Template* primary = owner.binding->generic;
  for (Template* partial = primary->partial_specializations; partial != nullptr; partial = partial->next) {
    if (equivalent(c, partial->pattern->name.arguments, owner.arguments)) return partial;
  }
  return primary;
}

void declare_outside_member(Checker& c, Declaration* pattern) {
  Template* owner = template_of_qualifier(c, pattern->name);
  if (pattern->kind == DeclarationKind::Record && pattern->name.has_arguments)
    return c.diags.error(pattern->name.loc,
                         "specializing a member template outside its class template is not supported");
  if (owner == nullptr || owner->pattern_members == nullptr ||
      c.scopes.find_own(owner->pattern_members, pattern->name.symbol) == nullptr) {
    return c.diags.error(pattern->name.loc, "'{}' is not a member of a class template", c.text(pattern->name.symbol));
  }
  if (pattern->owner_parameters.empty()) std::swap(pattern->owner_parameters, pattern->template_parameters);
  if (pattern->owner_parameters.size() != owner->parameters().size()) {
    return c.diags.error(pattern->name.loc, "template parameters do not match those of the class template");
  }
  c.revise(*owner);
  Template* member = c.unit.instances.make_template(pattern, owner->home);
  if (pattern->kind != DeclarationKind::Variable) {
    c.templates.file({.is_partial = false, .key = method_key(*owner, pattern->name.symbol), .generic = member});
  } else {
    member->next = std::exchange(owner->outside_members, member);
  }
}

// The definition replaces a declaration, and inherits its defaults.
void redeclare_template(Checker& c, Template& earlier, Declaration* pattern) {
  const Declaration& first = *earlier.pattern;
  if (!pattern->is_definition) return;
  if (first.is_definition) return report_redefinition(c, pattern->name.symbol, pattern->name.loc, first.name.loc);
  // Each instance of a class template has its own members, but shares their patterns.
  if (c.instantiation.depth != 0) pattern = c.ast.arena.make(*pattern);
  const std::span<TemplateParameter> template_parameters = c.ast.arena.copy(pattern->template_parameters);
  for (size_t i = 0; i < template_parameters.size(); ++i) {
    Argument& fallback = template_parameters[i].default_argument;
    if (!fallback.is_given()) fallback = first.template_parameters[i].default_argument;
  }
  const std::span<Declarator> parameters = c.ast.arena.copy(pattern->parameters);
  for (size_t i = 0; i < parameters.size(); ++i) {
    if (parameters[i].initializer && !first.parameters[i].initializer) ++c.tally.late_defaults;
    if (!parameters[i].initializer) parameters[i].initializer = first.parameters[i].initializer;
  }
  pattern->template_parameters = template_parameters;
  pattern->parameters = parameters;
  pattern->modifiers = pattern->modifiers | first.modifiers.only(Modifier::Static);
  c.revise(earlier).pattern = pattern;
}

void declare_function_template(Checker& c, Declaration* pattern, Scope* home) {
  const Name& name = pattern->name;
  if (name.has_arguments) return c.diags.error(name.loc, "a function template cannot be partially specialized");
  if (home->kind == ScopeKind::Record && c.scopes.note_member_template(name.symbol)) ++c.tally.outside_declarations;
  const auto same_parameter = [&](const Declarator& a, const Declarator& b) {
    return equivalent(c, without_modifiers(c, a.type), without_modifiers(c, b.type)) &&
           a.modifiers.has(Modifier::Out | Modifier::InOut) == b.modifiers.has(Modifier::Out | Modifier::InOut);
  };
  const auto same_kind = [&](const TemplateParameter& a, const TemplateParameter& b) {
    return a.is_template == b.is_template && equivalent(c, a.value_type, b.value_type);
  };
  const Binding* newest = c.scopes.find_own(home, name.symbol);
  for (const Binding* earlier : overloads_like(c, newest, {.pattern = pattern})) {
    if (earlier->generic == nullptr) continue;
    const Declaration& other = *earlier->generic->pattern;
    if (other.is_const_method == pattern->is_const_method && equivalent(c, other.type, pattern->type) &&
        std::equal(other.template_parameters.begin(), other.template_parameters.end(),
                   pattern->template_parameters.begin(), pattern->template_parameters.end(), same_kind) &&
        std::equal(other.parameters.begin(), other.parameters.end(), pattern->parameters.begin(),
                   pattern->parameters.end(), same_parameter)) {
      return redeclare_template(c, *earlier->generic, pattern);
    }
  }
  if (name.qualifier != nullptr)
    return c.diags.error(name.loc, "'{}' does not match any earlier declaration", c.text(name.symbol));
  if (newest != nullptr && newest->kind != BindingKind::Function)
    return report_redefinition(c, name.symbol, name.loc, newest->loc);
  Template* generic = c.unit.instances.make_template(pattern, home);
  if (!home->is_pattern && c.instantiation.depth == 0) c.templates.functions.push_back(generic);
  c.scopes.declare_in(
      home,
      {.kind = BindingKind::Function, .name = name.symbol, .loc = name.loc, .generic = generic, .previous = newest});
}

void declare_type_template(Checker& c, Declaration* pattern, Scope* home) {
  const Name& name = pattern->name;
  const Binding* earlier = c.scopes.find_own(home, name.symbol);
  if (name.has_arguments) {
    if (earlier == nullptr) earlier = name.binding;
    if (earlier == nullptr || earlier->generic == nullptr || earlier->generic->pattern->kind != pattern->kind) {
      return c.diags.error(name.loc, "'{}' is not a template that can be specialized", c.text(name.symbol));
    }
    Template* partial = c.unit.instances.make_template(pattern, home);
    partial->primary = earlier->generic;
    partial->next = std::exchange(c.revise(*earlier->generic).partial_specializations, partial);
    file_partial(c, *partial);
  } else if (earlier == nullptr) {
    if (name.is_qualified()) return report_new_qualified_name(c, name);
    if (c.instantiation.depth == 0) check_template_form(c.diags, *pattern);
    const BindingKind kind =
        pattern->kind == DeclarationKind::Variable ? BindingKind::VariableTemplate : BindingKind::Template;
    c.scopes.declare_in(
        home,
        {.kind = kind, .name = name.symbol, .loc = name.loc, .generic = c.unit.instances.make_template(pattern, home)});
  } else if (earlier->kind == BindingKind::Template && pattern->kind == DeclarationKind::Record &&
             earlier->generic->parameters().size() == pattern->template_parameters.size()) {
    redeclare_template(c, *earlier->generic, pattern);
  } else {
    report_redefinition(c, name.symbol, name.loc, earlier->loc);
  }
}

}  // namespace

void begin_template_parameters(Checker& c) {
  c.scopes.keep_locals();
  Scope* parameters = c.scopes.make(ScopeKind::Transparent, c.scopes.at.scope);
  parameters->is_pattern = true;
  c.scopes.enter(parameters);
}

void declare_template_parameter(Checker& c, TemplateParameter& parameter, uint32_t position) {
  BindingKind kind = parameter.value_type ? BindingKind::Constant : BindingKind::Type;
  if (parameter.is_template) kind = BindingKind::Template;
  parameter.binding = bind(c, {.kind = kind, .index = position, .name = parameter.name, .loc = parameter.loc});
  if (!parameter.value_type || c.is_unknown(parameter.value_type)) return;
  const Type& given = c.type(parameter.value_type);
  if ((given.kind != TypeKind::Scalar && given.kind != TypeKind::Enum) || is_float(given.scalar)) {
    parameter.value_type =
        c.fail_type(parameter.loc, "a template takes integers, bools and enums as values, but not '{}'",
                    c.spell(parameter.value_type));
  }
}

Scope* template_home(const Checker& c) {
  Scope* scope = c.scopes.at.scope;
  while (scope->kind == ScopeKind::Transparent) scope = scope->parent;
  return scope;
}

void enter_qualifier(Checker& c, const Name& name) {
  if (!c.in_pattern()) return c.scopes.enter(name.qualifier);
  Scope* members = name.qualifier;
  if (name.dependent_qualifier) {
    const Template* owner = template_of_qualifier(c, name);
    members = owner != nullptr ? owner->pattern_members : nullptr;
  }
  Scope* window = c.scopes.make(ScopeKind::Transparent, c.scopes.at.scope);
  window->base = members;
  c.scopes.enter(window);
}

Declaration* declare_template(Checker& c, const Declaration& declaration) {
  Scope* home = declaration.name.qualifier != nullptr ? declaration.name.qualifier : template_home(c);
  Declaration* pattern = c.keep_pattern(declaration, home->is_pattern);
  if (declaration.name.dependent_qualifier) {
    declare_outside_member(c, pattern);
  } else {
    register_template(c, pattern, home);
  }
  return pattern;
}

void register_template(Checker& c, Declaration* pattern, Scope* home) {
  if (pattern->kind == DeclarationKind::Function) return declare_function_template(c, pattern, home);
  declare_type_template(c, pattern, home);
}

const Binding* declare_standard_library(Checker& c) {
  const Scopes::Guard guard(c.scopes);
  const Symbol name = c.ast.symbols.intern("std");
  ++c.tally.outside_declarations;
  c.scopes.jump(c.scopes.global());
  Scope* members = open_namespace(c, name, {});
  Declaration* pattern =
      c.ast.arena.make<Declaration>({.kind = DeclarationKind::Record,
                                     .is_definition = true,
                                     .name = {.symbol = c.ast.symbols.intern("is_same")},
                                     .body = c.ast.stmts.add({}),
                                     .template_parameters = c.ast.arena.make_array<TemplateParameter>(2)});
  declare_type_template(c, pattern, members);
  c.scopes.find_own(members, pattern->name.symbol)->generic->is_std_is_same = true;
  return c.scopes.find_own(c.scopes.global(), name);
}

FunctionId find_specialized_function(Checker& c, const Binding* newest, const Name& name, FunctionId declared) {
  const ast::Function& function = c.ast.functions[declared];
  SmallVector<TypeId> actual;
  for (const VarId parameter : function.parameters) actual.push_back(c.ast.variables[parameter].type);
  FunctionId best;
  for (; newest != nullptr && newest->kind == BindingKind::Function; newest = newest->previous) {
    if (newest->generic == nullptr) continue;
    const FunctionId instance = deduce_function(c, *newest->generic, name, actual, function.result);
    if (!instance || !same_parameters(c, instance, declared)) continue;
    if (!best || is_as_specialized(c, *newest->generic, *c.info(best).origin)) best = instance;
  }
  if (best && !std::exchange(c.info(best).is_specialized, true) && c.info(best).is_requested)
    c.diags.warn(kNotPortable, name.loc, "move this specialization of '{}' before the first call that uses it",
                 c.text(name.symbol));
  return best;
}

}  // namespace sheen::sema
