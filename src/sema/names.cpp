// Declaring names, resolving them, and namespaces.

#include "sema/names.h"

#include "sema/conversions.h"
#include "sema/expression_rules.h"
#include "sema/expressions.h"
#include "sema/instances.h"
#include "sema/observer.h"
#include "sema/overloads.h"
#include "sema/templates.h"
#include "sema/types.h"

namespace sheen::sema {
namespace {

[[gnu::noinline]] void check_hides_no_parameter(Checker& c, const Binding& binding) {
  const Binding* outer = c.scopes.find_outwards(binding.name, binding.loc).binding;
  if (outer != nullptr && outer->is_pattern && outer->owner->kind == ScopeKind::Transparent)
    c.diags.warn(kNotPortable, binding.loc, "'{}' already names a parameter of the template", c.text(binding.name));
}

[[gnu::noinline]] const Binding* bind_again(Checker& c, Binding binding, const Binding* earlier) {
  constexpr Warning kForRedefinition{"for-redefinition"};
  const auto hides_tag = [](const Binding& other) { return !other.is_type() && other.kind != BindingKind::Namespace; };
  if (earlier->is_tag && hides_tag(binding)) {
    binding.previous = earlier;
  } else if (binding.is_tag && hides_tag(*earlier) && earlier->previous == nullptr) {
    Binding hider = *earlier;
    hider.previous = c.scopes.declare(binding);
    return c.scopes.declare(hider)->previous;
  } else if (binding.is_loop_variable) {
    c.diags.warn(kForRedefinition, binding.loc,
                 "before HLSL 2021 a loop's variable outlives the loop, so from here on '{}' means this one",
                 c.text(binding.name));
  } else {
    report_redefinition(c, binding.name, binding.loc, earlier->loc);
  }
  return c.scopes.declare(binding);
}

[[gnu::noinline]] ExprId other_name_value(Checker& c, const Name& name) {
  if (name.is_invalid) return c.error_expr;
  const Binding* binding = name.binding;
  if (name.dependent_qualifier ||
      (binding != nullptr && (binding->is_pattern || (binding->kind == BindingKind::Field && c.in_pattern())))) {
    return c.defer({.form = Form::Name, .name = name}, name.loc);
  }
  if (binding == nullptr) {
    report_unknown(c, name, false);
    return c.error_expr;
  }
  switch (binding->kind) {
    case BindingKind::Variable:
      return c.fail(name.loc, "'{}' is local to the function around this struct; pass it as an argument",
                    c.text(name.symbol));
    case BindingKind::VariableTemplate:
      return c.is_dependent(name) ? c.defer({.form = Form::Name, .name = name}, name.loc)
                                  : variable_instance(c, *binding->generic, name);
    case BindingKind::Field: return bound_field(c, implicit_object(c, binding->owner, name.loc), *binding, name.loc);
    case BindingKind::Constant: {
      Expr constant = c.expr(ExprId(binding->index));
      constant.loc = name.loc;
      // Until its enum is complete, an enumerator is a plain integer.
      if (binding->owner == c.scopes.at.scope && c.scopes.at.scope->kind == ScopeKind::Enum)
        constant.type = c.types.scalar(c.type(constant.type).scalar);
      return c.ast.exprs.add(constant);
    }
    case BindingKind::Function:
    case BindingKind::BuiltinFunction:
      return c.fail(name.loc, "'{}' is a function; add arguments in parentheses to call it", c.text(name.symbol));
    default:
      return c.fail(name.loc, "a value is needed here, and '{}' is a type, template or namespace", c.text(name.symbol));
  }
}

Scope* namespace_named(Checker& c, const Name& name) {
  if (name.binding != nullptr && name.binding->kind == BindingKind::Namespace) return name.binding->members;
  if (!name.is_invalid) c.diags.error(name.loc, "'using namespace' must name a namespace");
  return nullptr;
}

}  // namespace

void report_redefinition(Checker& c, Symbol name, SourceLoc loc, SourceLoc previous) {
  c.diags.error(loc, "'{}' is already defined in this scope", c.text(name));
  if (previous) c.diags.note(previous, "it was first defined here");
}

void report_new_qualified_name(Checker& c, const Name& name) {
  c.diags.error(name.loc, "a name with '::' cannot be declared anew; declare '{}' inside its struct or namespace",
                c.text(name.symbol));
}

void export_from_buffer(Checker& c, const Binding& binding) {
  if (stands_in_buffer(c) && c.scopes.at.scope != c.scopes.global() &&
      c.scopes.find_own(c.scopes.global(), binding.name) == nullptr)
    c.scopes.declare_in(c.scopes.global(), binding);
}

const Binding* bind(Checker& c, const Binding& binding) {
  if (!binding.name) return nullptr;
  const Binding* earlier = c.scopes.find_redeclared(binding.name);
  export_from_buffer(c, binding);
  if (earlier != nullptr) return bind_again(c, binding, earlier);
  if (c.in_pattern()) check_hides_no_parameter(c, binding);
  return c.scopes.declare(binding);
}

void look_up(Checker& c, Name& name) {
  if (name.is_invalid || name.dependent_qualifier) return;
  name.binding = name.qualifier != nullptr ? c.scopes.find_member(name.qualifier, name.symbol, name.loc)
                                           : c.scopes.find(name.symbol, name.loc);
}

bool names_constant(Checker& c, Symbol name) {
  const Binding* binding = c.scopes.find(name, {});
  if (binding == nullptr) return false;
  if (binding->kind != BindingKind::Variable) return binding->kind == BindingKind::Constant;
  if (binding->is_pattern) return binding->owner != nullptr && binding->owner->kind != ScopeKind::Record;
  const ast::Variable& variable = c.ast.variables[VarId(binding->index)];
  return variable.storage == ast::Storage::Static && c.type(variable.type).kind == TypeKind::Scalar &&
         c.is_const(variable.type) && is_integer(c.type(variable.type).scalar);
}

Name qualify(Checker& c, const Name& written) {
  Name name = written;
  if (name.binding == nullptr && !name.is_qualified() && c.text(name.symbol) == "std")
    name.binding = declare_standard_library(c);
  if (name.binding != nullptr && !name.binding->is_type() && name.binding->kind != BindingKind::Namespace) {
    name.binding = c.scopes.find_hidden_scope(name.symbol, name.binding);
  }
  if (name.binding != nullptr && name.binding->kind == BindingKind::Namespace)
    return {.qualifier = name.binding->members};
  return qualified_by(c, named_type(c, name), name.loc);
}

Name qualified_by(Checker& c, TypeId owner, SourceLoc loc) {
  if (c.is_dependent(owner)) return {.dependent_qualifier = owner};
  Scope* members = members_of(c, owner, loc);
  return {.qualifier = members, .is_invalid = members == nullptr};
}

Scope* members_of(Checker& c, TypeId owner, SourceLoc loc) {
  const Type& named = c.type(owner);
  if (named.kind == TypeKind::Enum) return c.unit.enum_infos[named.enumeration()].members;
  if (named.is_object(ObjectKind::HitObject)) return c.scopes.builtin_space(c.ast.symbols.intern("dx::HitObject"));
  if (named.kind != TypeKind::Record) {
    if (owner != c.error_type) c.diags.error(loc, "'{}' has no members for '::' to name", c.spell(owner));
    return nullptr;
  }
  RecordInfo& record = c.info(named.record());
  if ((!record.is_open || record.is_poisoned) && !require_complete(c, owner, loc, "this member access")) return nullptr;
  if (record.members == nullptr) {
    record.members = c.scopes.make(ScopeKind::Record, c.scopes.global());
    record.members->type = c.types.canonical(owner);
    uint32_t position = 0;
    for (const ast::Field& builtin : c.ast.records[named.record()].fields) {
      c.scopes.declare_in(record.members, {.kind = BindingKind::Field, .index = position++, .name = builtin.name});
    }
  }
  return record.members;
}

ExprId name_value(Checker& c, const Name& name) {
  return is_usable_variable(c, name.binding) && !name.is_invalid
             ? variable_value(c, VarId(name.binding->index), name.loc)
             : other_name_value(c, name);
}

ExprId report_undeduced(Checker& c, Symbol name, SourceLoc loc) {
  return c.fail(loc, "'{}' has no type until its initializer ends, since it is 'auto'", c.text(name));
}

ExprId this_value(Checker& c, SourceLoc loc) {
  if (c.in_pattern()) return c.defer(Form::This, loc, {});
  const FunctionId method = c.scopes.at.function;
  if (!method || !c.ast.functions[method].this_type) {
    return c.fail(loc, "there is no object here; only a method that is not static has 'this'");
  }
  return c.add({.kind = ExprKind::This,
                .is_place = true,
                .is_writable = !c.info(method).is_const,
                .type = c.ast.functions[method].this_type,
                .loc = loc});
}

ExprId implicit_object(Checker& c, const Scope* owner, SourceLoc loc) {
  const TypeId self = c.scopes.at.function ? c.ast.functions[c.scopes.at.function].this_type : TypeId();
  if (!self || (self != owner->type && !is_derived_from(c.ast, self, owner->type))) {
    return c.fail(loc, "use of a non-static member of '{}' without an object", c.spell(owner->type));
  }
  return to_base(c, this_value(c, loc), owner->type);
}

Scope* open_namespace(Checker& c, Symbol name, SourceLoc loc) {
  Scope* parent = c.scopes.at.scope;
  const Symbol key = name ? name : c.ast.symbols.intern("(anonymous namespace)");
  const Binding* earlier = c.scopes.find_own(parent, key);
  if (earlier == nullptr && parent == c.scopes.global() && c.builtins.is_namespace(c.text(key))) {
    earlier = c.scopes.find_builtin(key, loc);
  }
  if (earlier != nullptr && earlier->kind == BindingKind::Namespace) {
    if (c.unit.observer != nullptr) c.unit.observer->declared(*earlier, loc);
    return earlier->members;
  }
  Scope* members = c.scopes.make(ScopeKind::Namespace, parent);
  members->id = c.ast.scopes.add({.name = name, .parent = parent->id});
  bind(c, {.kind = BindingKind::Namespace, .name = key, .loc = loc, .members = members});
  if (!name) c.scopes.add_directive(members);
  return members;
}

void use_namespace(Checker& c, const Name& name) {
  if (Scope* target = namespace_named(c, name)) c.scopes.add_directive(target);
}

void alias_namespace(Checker& c, Symbol alias, SourceLoc loc, const Name& name) {
  if (Scope* target = namespace_named(c, name)) {
    bind(c, {.kind = BindingKind::Namespace, .name = alias, .loc = loc, .members = target});
  }
}

void use_name(Checker& c, const Name& name) {
  if (name.is_invalid) return;
  if (!name.is_qualified()) return c.diags.error(name.loc, "say where the name comes from, as in 'using Space::name;'");
  if (name.dependent_qualifier) {
    c.scopes.declare({.kind = BindingKind::Function, .name = name.symbol, .loc = name.loc});
  } else if (name.binding == nullptr) {
    return report_unknown(c, name, false);
  } else {
    Overloads used;
    add_overloads(name.binding, used);
    if (used.empty()) used.push_back(name.binding);
    for (const Binding* one : used) {
      Binding alias = *one;
      alias.previous = one->kind == BindingKind::Function ? c.scopes.find_redeclared(name.symbol) : nullptr;
      // A base's field is in scope already, and its position means nothing here.
      if (one->kind != BindingKind::Field) c.scopes.declare(alias);
    }
  }
  if (c.in_pattern()) c.keep_pattern({.kind = DeclarationKind::Using, .name = name});
}

}  // namespace sheen::sema
