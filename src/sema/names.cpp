// Declaring names, resolving them, and namespaces.

#include "sema/conversions.h"
#include "sema/expression_rules.h"
#include "sema/sema.h"

namespace sheen::sema {

void Sema::report_redefinition(Symbol name, SourceLoc loc, SourceLoc previous) {
  diags_.error(loc, "'{}' is already defined in this scope", text(name));
  if (previous) diags_.note(previous, "it was first defined here");
}

// As in DXC, what a buffer declares is global, even if the buffer stands in a namespace.
void Sema::export_from_buffer(const Binding& binding) {
  if (stands_in_buffer() && scopes_.at.scope != scopes_.global() &&
      scopes_.find_own(scopes_.global(), binding.name) == nullptr)
    scopes_.declare_in(scopes_.global(), binding);
}

void Sema::check_hides_no_parameter(const Binding& binding) {
  const Binding* outer = scopes_.find_outwards(binding.name, binding.loc).binding;
  if (outer != nullptr && outer->is_pattern && outer->owner->kind == ScopeKind::Transparent)
    diags_.warn(kNotPortable, binding.loc, "'{}' already names a parameter of the template", text(binding.name));
}

const Binding* Sema::bind(Binding binding) {
  constexpr Warning kForRedefinition{"for-redefinition"};
  if (!binding.name) return nullptr;
  const Binding* earlier = scopes_.find_redeclared(binding.name);
  export_from_buffer(binding);
  if (in_pattern() && earlier == nullptr) check_hides_no_parameter(binding);
  if (earlier == nullptr) return scopes_.declare(binding);
  const auto hides_tag = [](const Binding& other) { return !other.is_type() && other.kind != BindingKind::Namespace; };
  if (earlier->is_tag && hides_tag(binding)) {
    binding.previous = earlier;
  } else if (binding.is_tag && hides_tag(*earlier) && earlier->previous == nullptr) {
    Binding hider = *earlier;
    hider.previous = scopes_.declare(binding);
    return scopes_.declare(hider)->previous;
  } else if (binding.is_loop_variable) {
    diags_.warn(kForRedefinition, binding.loc,
                "before HLSL 2021 a loop's variable outlives the loop, so from here on '{}' means this one",
                text(binding.name));
  } else {
    report_redefinition(binding.name, binding.loc, earlier->loc);
  }
  return scopes_.declare(binding);
}

void Sema::look_up(Name& name) {
  if (name.is_invalid || name.dependent_qualifier) return;
  name.binding = name.qualifier != nullptr ? scopes_.find_member(name.qualifier, name.symbol, name.loc)
                                           : scopes_.find(name.symbol, name.loc);
}

bool Sema::names_constant(Symbol name) {
  const Binding* binding = scopes_.find(name, {});
  if (binding == nullptr) return false;
  if (binding->kind != BindingKind::Variable) return binding->kind == BindingKind::Constant;
  if (binding->is_pattern) return binding->owner != nullptr && binding->owner->kind != ScopeKind::Record;
  const ast::Variable& variable = ast_.variables[VarId(binding->index)];
  return variable.storage == ast::Storage::Static && type(variable.type).kind == TypeKind::Scalar &&
         is_const(variable.type) && is_integer(type(variable.type).scalar);
}

Name Sema::qualify(const Name& written) {
  Name name = written;
  if (name.binding == nullptr && !name.is_qualified() && text(name.symbol) == "std")
    name.binding = declare_standard_library();
  if (name.binding != nullptr && !name.binding->is_type() && name.binding->kind != BindingKind::Namespace) {
    name.binding = scopes_.find_hidden_scope(name.symbol, name.binding);
  }
  if (name.binding != nullptr && name.binding->kind == BindingKind::Namespace)
    return {.qualifier = name.binding->members};
  return qualified_by(named_type(name), name.loc);
}

Name Sema::qualified_by(TypeId owner, SourceLoc loc) {
  if (is_dependent(owner)) return {.dependent_qualifier = owner};
  Scope* members = members_of(owner, loc);
  return {.qualifier = members, .is_invalid = members == nullptr};
}

Scope* Sema::members_of(TypeId owner, SourceLoc loc) {
  const Type& named = type(owner);
  if (named.kind == TypeKind::Enum && named.count < enum_infos_.size() && enum_infos_[named.count].members != nullptr) {
    return enum_infos_[named.count].members;
  }
  if (named.kind != TypeKind::Record) {
    if (owner != error_type_) diags_.error(loc, "'{}' has no members for '::' to name", spell(owner));
    return nullptr;
  }
  RecordInfo& record = info(named.record());
  if ((!record.is_open || record.is_poisoned) && !require_complete(owner, loc, "this member access")) return nullptr;
  if (record.members == nullptr) {
    record.members = scopes_.make(ScopeKind::Record, scopes_.global());
    record.members->type = types_.canonical(owner);
    uint32_t position = 0;
    for (const ast::Field& builtin : ast_.records[named.record()].fields) {
      scopes_.declare_in(record.members, {.kind = BindingKind::Field, .index = position++, .name = builtin.name});
    }
  }
  return record.members;
}

ExprId Sema::name_value(const Name& name) {
  const Binding* binding = name.binding;
  const bool is_variable = binding != nullptr && binding->kind == BindingKind::Variable && !binding->is_pattern &&
                           (!binding->function || binding->function == scopes_.at.function);
  return is_variable && !name.is_invalid ? variable_value(VarId(binding->index), name.loc) : other_name_value(name);
}

ExprId Sema::other_name_value(const Name& name) {
  if (name.is_invalid) return error_expr_;
  const Binding* binding = name.binding;
  if (name.dependent_qualifier ||
      (binding != nullptr && (binding->is_pattern || (binding->kind == BindingKind::Field && in_pattern())))) {
    return defer({.form = Form::Name, .name = name}, name.loc);
  }
  if (binding == nullptr) {
    report_unknown(name, false);
    return error_expr_;
  }
  switch (binding->kind) {
    case BindingKind::Variable:
      return fail(name.loc, "'{}' is local to the function around this struct; pass it as an argument",
                  text(name.symbol));
    case BindingKind::VariableTemplate:
      return is_dependent(name) ? defer({.form = Form::Name, .name = name}, name.loc)
                                : variable_instance(*binding->generic, name);
    case BindingKind::Field: return bound_field(implicit_object(binding->owner, name.loc), *binding, name.loc);
    case BindingKind::Constant: {
      Expr constant = expr(ExprId(binding->index));
      constant.loc = name.loc;
      return ast_.exprs.add(constant);
    }
    case BindingKind::Function:
    case BindingKind::BuiltinFunction:
      return fail(name.loc, "'{}' is a function; add arguments in parentheses to call it", text(name.symbol));
    default:
      return fail(name.loc, "a value is needed here, and '{}' is a type, template or namespace", text(name.symbol));
  }
}

ExprId Sema::variable_value(VarId id, SourceLoc loc) {
  const ast::Variable& variable = ast_.variables[id];
  if (variable.type == auto_type_) {
    return fail(loc, "'{}' has no type until its initializer ends, since it is 'auto'", text(variable.name));
  }
  const Type& element = type(types_.innermost(variable.type));
  const bool is_read_only =
      variable.storage == ast::Storage::Uniform && element.kind != TypeKind::Object && !language_.backward_compatible;
  return ast_.exprs.add({.kind = ExprKind::Variable,
                         .is_place = true,
                         .is_writable = !is_read_only && !element.qualifiers.is_const,
                         .type = variable.type,
                         .loc = loc,
                         .payload = id.index});
}

ExprId Sema::this_value(SourceLoc loc) {
  if (in_pattern()) return defer(Form::This, loc, {});
  const FunctionId method = scopes_.at.function;
  if (!method || !ast_.functions[method].this_type) {
    return fail(loc, "there is no object here; only a method that is not static has 'this'");
  }
  return add({.kind = ExprKind::This,
              .is_place = true,
              .is_writable = !info(method).is_const,
              .type = ast_.functions[method].this_type,
              .loc = loc});
}

// `this`, as the record whose scope is `owner`.
ExprId Sema::implicit_object(const Scope* owner, SourceLoc loc) {
  const TypeId self = scopes_.at.function ? ast_.functions[scopes_.at.function].this_type : TypeId();
  if (!self || (self != owner->type && !is_derived_from(ast_, self, owner->type))) {
    return fail(loc, "use of a non-static member of '{}' without an object", spell(owner->type));
  }
  return to_base(this_value(loc), owner->type);
}

Scope* Sema::open_namespace(Symbol name, SourceLoc loc) {
  Scope* parent = scopes_.at.scope;
  const Symbol key = name ? name : ast_.symbols.intern("(anonymous namespace)");
  const Binding* earlier = scopes_.find_own(parent, key);
  if (earlier == nullptr && parent == scopes_.global() && builtins_.is_namespace(text(key))) {
    earlier = scopes_.find_builtin(key, loc);
  }
  if (earlier != nullptr && earlier->kind == BindingKind::Namespace) return earlier->members;
  Scope* members = scopes_.make(ScopeKind::Namespace, parent);
  members->id = ast_.scopes.add({.name = name, .parent = parent->id});
  bind({.kind = BindingKind::Namespace, .name = key, .loc = loc, .members = members});
  if (!name) scopes_.add_directive(members);
  return members;
}

Scope* Sema::namespace_named(const Name& name) {
  if (name.binding != nullptr && name.binding->kind == BindingKind::Namespace) return name.binding->members;
  if (!name.is_invalid) diags_.error(name.loc, "'using namespace' must name a namespace");
  return nullptr;
}

void Sema::use_namespace(const Name& name) {
  if (Scope* target = namespace_named(name)) scopes_.add_directive(target);
}

void Sema::alias_namespace(Symbol alias, SourceLoc loc, const Name& name) {
  if (Scope* target = namespace_named(name)) {
    bind({.kind = BindingKind::Namespace, .name = alias, .loc = loc, .members = target});
  }
}

void Sema::use_name(const Name& name) {
  if (name.is_invalid) return;
  if (!name.is_qualified()) return diags_.error(name.loc, "say where the name comes from, as in 'using Space::name;'");
  if (name.dependent_qualifier) {
    scopes_.declare({.kind = BindingKind::Function, .name = name.symbol, .loc = name.loc});
  } else if (name.binding == nullptr) {
    return report_unknown(name, false);
  } else {
    Overloads used;
    add_overloads(name.binding, used);
    if (used.empty()) used.push_back(name.binding);
    for (const Binding* one : used) {
      Binding alias = *one;
      alias.previous = one->kind == BindingKind::Function ? scopes_.find_redeclared(name.symbol) : nullptr;
      // A base's field is in scope already, and its position means nothing here.
      if (one->kind != BindingKind::Field) scopes_.declare(alias);
    }
  }
  if (in_pattern()) keep_pattern({.kind = DeclarationKind::Using, .name = name});
}

bool Sema::stands_in_buffer() const {
  return scopes_.at.buffer && !scopes_.at.in_block && scopes_.at.scope == buffer_scope_;
}

}  // namespace sheen::sema
