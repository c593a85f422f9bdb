// Matching dependent types against actual ones, and against each other.

#include <algorithm>

#include "sema/constant.h"
#include "sema/conversions.h"
#include "sema/sema.h"
#include "sema/trials.h"

namespace sheen::sema {

struct Sema::Deduction {
  explicit Deduction(const Template& matched, std::span<const Argument> explicit_arguments = {})
      : generic(matched), found(explicit_arguments), given(explicit_arguments.size()) {
    found.resize(std::max(given, generic.parameters().size()));
  }

  bool is_parameter(const Binding* binding) const {
    const std::span<const TemplateParameter> parameters = generic.parameters();
    return binding != nullptr && binding->index < parameters.size() && parameters[binding->index].binding == binding;
  }

  // Where the deduced value of the parameter that `name` means goes; null if it means something else.
  Argument* slot(const Name& name) {
    return is_parameter(name.binding) && name.binding->index >= given ? &found[name.binding->index] : nullptr;
  }

  const Template& generic;
  Arguments found;
  size_t given;
  bool has_conflict = false;
};

TypeId Sema::without_modifiers(TypeId id) const {
  while (is_dependent(id) && deferred_of(id).form == Form::ModifiedType) id = deferred_of(id).type;
  return is_dependent(id) ? id : types_.canonical(id);
}

Argument Sema::as_argument(const ast::TemplateArgument& argument, SourceLoc loc) {
  if (!argument.is_value) return {.type = argument.type, .loc = loc};
  return {.value = typed_integer(argument.type ? argument.type : types_.scalar(Scalar::Int32), argument.value, loc),
          .loc = loc};
}

// Whether the two have the same structure. A part from which nothing can be deduced matches anything.
// With `exact`, constness counts.
bool Sema::deduce(Deduction& deduction, TypeId pattern, TypeId actual, bool exact) {
  if (!is_dependent(pattern)) return types_.same(pattern, actual);
  const Deferred& form = deferred_of(pattern);
  if (form.form == Form::ModifiedType) {
    if (!exact || !form.modifiers.has(Modifier::Const)) return deduce(deduction, form.type, actual, exact);
    if (!is_dependent(actual))
      return is_const(actual) && deduce(deduction, form.type, with_const(actual, false), exact);
    return deferred_of(actual).modifiers.has(Modifier::Const) &&
           deduce(deduction, form.type, deferred_of(actual).type, exact);
  }
  if (form.form == Form::ArrayType) {
    const Deferred* other = is_dependent(actual) ? &deferred_of(actual) : nullptr;
    if (other != nullptr ? other->form != Form::ArrayType : type(actual).kind != TypeKind::Array) return false;
    const ExprId length = other != nullptr ? other->expr : integer(Scalar::Uint32, type(actual).count, form.name.loc);
    return deduce(deduction, form.type, other != nullptr ? other->type : type(actual).element, exact) &&
           (!form.expr || !length || deduce(deduction, {.value = form.expr}, {.value = length}));
  }
  if ((form.form != Form::NamedType && form.form != Form::TemplateName) || form.name.dependent_qualifier) return true;
  if (form.name.has_arguments) return deduce_instance(deduction, form.name, without_modifiers(actual));
  Argument* slot = deduction.slot(form.name);
  if (slot == nullptr) return true;
  if (!exact) actual = is_dependent(actual) ? without_modifiers(actual) : deduced_type(actual);
  if (!slot->is_given()) *slot = {.type = actual, .loc = form.name.loc};
  deduction.has_conflict |= !equivalent(without_modifiers(slot->type), without_modifiers(actual));
  return true;
}

bool Sema::deduce(Deduction& deduction, const Argument& pattern, const Argument& actual) {
  if (pattern.type || actual.type)
    return pattern.type && actual.type && deduce(deduction, pattern.type, actual.type, true);
  if (!is_dependent(pattern.value)) return equivalent(pattern.value, actual.value);
  const Deferred& form = deferred_of(pattern.value);
  Argument* slot = form.form == Form::Name ? deduction.slot(form.name) : nullptr;
  if (slot == nullptr) return true;
  if (!slot->is_given()) *slot = actual;
  deduction.has_conflict |= !equivalent(slot->value, actual.value);
  return true;
}

// The arguments with which `generic` made `instance`, if it did.
bool Sema::arguments_of(const Binding& generic, TypeId instance, Arguments& arguments) {
  const Type& made = type(instance);
  if (made.kind == TypeKind::Dependent) {
    const Name& name = deferred_of(instance).name;
    arguments.append(name.arguments);
    return name.binding != nullptr && name.binding->name == generic.name && name.has_arguments;
  }
  std::vector<ast::TemplateArgument> found;
  if (generic.kind == BindingKind::BuiltinTemplate) {
    if (builtins_.template_of(instance, found).index != generic.index) return false;
  } else {
    if (made.kind != TypeKind::Record) return false;
    const Scope* members = info(made.record()).members;
    while (members != nullptr && info(type(members->type).record()).origin != generic.generic) members = members->base;
    if (members == nullptr) return false;
    const std::span<const ast::TemplateArgument> own = ast_.records[type(members->type).record()].template_arguments;
    found.assign(own.begin(), own.end());
  }
  for (const ast::TemplateArgument& argument : found) arguments.push_back(as_argument(argument, generic.loc));
  return true;
}

bool Sema::deduce_instance(Deduction& deduction, const Name& pattern, TypeId actual) {
  const Scopes::Guard guard(scopes_);
  const Binding* generic = pattern.binding;
  if (deduction.is_parameter(generic)) {
    // As in `Holder<T>`, where both are parameters.
    Argument& holder = deduction.found[generic->index];
    if (is_dependent(actual)) return true;
    if (!holder.is_given()) holder = {.type = as_template_name(actual), .loc = pattern.loc};
    const TypeId name = holder.type ? as_template_name(holder.type) : TypeId();
    if (!name) return false;
    generic = named_template(name);
  } else if (generic->is_pattern) {
    scopes_.jump(deduction.generic.home);
    generic = scopes_.find(pattern.symbol, pattern.loc);
    if (generic == nullptr) return true;
  }
  if (generic->generic != nullptr && generic->generic->pattern->kind == DeclarationKind::Typedef) {
    // An alias matches as what it stands for.
    const std::span<const TemplateParameter> parameters = generic->generic->parameters();
    Scope* scope = bind_arguments(parameters, {}, generic->generic->home);
    TypeId expanded;
    if (pattern.arguments.size() > parameters.size()) return true;
    const bool expands = succeeds([&] {
      for (size_t i = 0; i < parameters.size(); ++i) {
        const Argument argument =
            i < pattern.arguments.size() ? pattern.arguments[i] : substitute(parameters[i].default_argument);
        if (!argument.is_given()) return diags_.error(pattern.loc, "too few template arguments");
        if (!parameters[i].name) continue;
        scopes_.declare_in(scope, {.kind = argument.type ? BindingKind::Type : BindingKind::Constant,
                                   .index = argument.type ? argument.type.index : argument.value.index,
                                   .name = parameters[i].name});
      }
      expanded = substitute(generic->generic->pattern->type);
    });
    return !expands || !is_dependent(expanded) || deduce(deduction, expanded, actual, true);
  }
  Arguments arguments;
  if (!arguments_of(*generic, actual, arguments)) return false;
  bool matches = true;
  for (size_t i = 0; i < std::min(arguments.size(), pattern.arguments.size()); ++i) {
    matches &= deduce(deduction, pattern.arguments[i], arguments[i]);
  }
  return matches;
}

FunctionId Sema::deduce_function(const Template& generic, const Name& name, std::span<const TypeId> actual,
                                 TypeId result) {
  const std::span<const Declarator> parameters = generic.pattern->parameters;
  if (actual.size() > parameters.size()) return {};
  Deduction deduction(generic, name.arguments);
  // Where the structure differs nothing is deduced, but the argument may still convert.
  for (size_t i = 0; i < actual.size(); ++i) deduce(deduction, parameters[i].type, actual[i], false);
  if (result) deduce(deduction, generic.pattern->type, result, false);
  return deduction.has_conflict ? FunctionId() : function_instance(generic, deduction.found, name.loc);
}

// The partial specialisation's own arguments, if it covers those of the primary template.
std::optional<Sema::InstanceArguments> Sema::match_partial(const Template& partial, InstanceArguments arguments,
                                                           SourceLoc loc) {
  const std::span<const Argument> patterns = partial.pattern->name.arguments;
  if (patterns.size() > arguments.size()) return std::nullopt;
  Deduction deduction(partial);
  for (size_t i = 0; i < patterns.size(); ++i) {
    if (!deduce(deduction, patterns[i], as_argument(arguments[i], loc)) || deduction.has_conflict) return std::nullopt;
  }
  const Scopes::Guard guard(scopes_);
  ArgumentList own;
  bool covers = false;
  const bool substitutes = succeeds([&] {
    if (!complete_arguments(partial, deduction.found, loc, own)) return;
    bind_arguments(partial.parameters(), own, partial.home);
    ArgumentList primary;
    covers = complete_arguments(*partial.primary, substitute(patterns), loc, primary) &&
             std::equal(primary.begin(), primary.end(), arguments.begin(), same_argument);
  });
  return substitutes && covers ? std::optional(ast_.arena.copy(own)) : std::nullopt;
}

std::optional<FixedArgument> Sema::first_fixed_argument(std::span<const Argument> patterns) {
  for (uint32_t i = 0; i < patterns.size(); ++i) {
    const Argument& fixed = patterns[i];
    if (any_dependent({&fixed, 1})) continue;
    const int64_t value = fixed.value ? evaluate_integer(ast_, fixed.value).value_or(0) : 0;
    return FixedArgument{i, argument_key(types_, {.type = fixed.type, .is_value = !fixed.type, .value = value})};
  }
  return std::nullopt;
}

// Files it under the first argument that it fixes, so that thousands of them are not all tried.
void Sema::file_partial(const Template& partial) {
  const uint32_t primary = partial.primary->serial;
  const std::optional<FixedArgument> fixed = first_fixed_argument(partial.pattern->name.arguments);
  partials_.emplace(fixed ? hash_words(primary, fixed->position, fixed->key) : primary, &partial);
}

// Those that may match, newest first.
SmallVector<const Template*> Sema::partials_for(const Template& primary, InstanceArguments arguments) {
  SmallVector<const Template*> found;
  const auto add = [&](uint64_t key) {
    const auto [first, last] = partials_.equal_range(key);
    for (auto each = first; each != last; ++each) {
      if (each->second->primary == &primary) found.push_back(each->second);
    }
  };
  add(primary.serial);
  for (size_t i = 0; i < arguments.size(); ++i) add(hash_words(primary.serial, i, argument_key(types_, arguments[i])));
  std::ranges::sort(found, std::greater(), &Template::serial);
  return found;
}

// Gives the template to instantiate, and replaces `arguments` with its own.
const Template* Sema::choose_partial(const Template& primary, InstanceArguments& arguments, SourceLoc loc) {
  const InstanceArguments original = arguments;
  const auto is_better = [&](const Template& a, const Template& b) {
    return is_as_specialized(a, b) && !is_as_specialized(b, a);
  };
  SmallVector<const Template*> matches;
  const Template* best = &primary;
  for (const Template* partial : partials_for(primary, original)) {
    const std::optional<InstanceArguments> own =
        partial->pattern->is_definition ? match_partial(*partial, original, loc) : std::nullopt;
    if (!own) continue;
    matches.push_back(partial);
    if (best != &primary && !is_better(*partial, *best)) continue;
    best = partial;
    arguments = *own;
  }
  for (const Template* other : matches) {
    if (other == best || is_better(*best, *other)) continue;
    diags_.error(loc, "these arguments fit several partial specializations of '{}', and none is the most specific",
                 text(primary.pattern->name.symbol));
    diags_.note(best->pattern->name.loc, "this one fits");
    diags_.note(other->pattern->name.loc, "this one fits");
    break;
  }
  return best;
}

// Whether `second` accepts whatever `first` does.
bool Sema::is_as_specialized(const Template& first, const Template& second) {
  const Declaration& a = *first.pattern;
  const Declaration& b = *second.pattern;
  Deduction deduction(second);
  for (size_t i = 0; i < std::min(a.parameters.size(), b.parameters.size()); ++i) {
    if (!deduce(deduction, b.parameters[i].type, a.parameters[i].type, false)) return false;
  }
  for (size_t i = 0; i < std::min(a.name.arguments.size(), b.name.arguments.size()); ++i) {
    if (!deduce(deduction, b.name.arguments[i], a.name.arguments[i])) return false;
  }
  return !deduction.has_conflict;
}

bool Sema::equivalent(TypeId first, TypeId second) {
  if (first == second || !first || !second) return first == second;
  if (!is_dependent(first) || !is_dependent(second)) return types_.same(first, second);
  return equivalent(deferred_of(first), deferred_of(second));
}

bool Sema::equivalent(ExprId first, ExprId second) {
  if (first == second || !first || !second) return first == second;
  if (is_dependent(first) != is_dependent(second)) return false;
  if (!is_dependent(first)) return evaluate_integer(ast_, first) == evaluate_integer(ast_, second);
  const Expr& a = expr(first);
  const Expr& b = expr(second);
  return a.op == b.op && equivalent(deferred_of(first), deferred_of(second)) &&
         std::equal(a.operands.begin(), a.operands.end(), b.operands.begin(), b.operands.end(),
                    [&](ExprId x, ExprId y) { return equivalent(x, y); });
}

bool Sema::equivalent(std::span<const Argument> first, std::span<const Argument> second) {
  return std::equal(
      first.begin(), first.end(), second.begin(), second.end(),
      [&](const Argument& a, const Argument& b) { return equivalent(a.type, b.type) && equivalent(a.value, b.value); });
}

// Template parameters are compared by position, since declarations may name them differently.
bool Sema::equivalent(const Deferred& first, const Deferred& second) {
  const Name& a = first.name;
  const Name& b = second.name;
  const auto is_parameter = [](const Name& name) {
    return name.binding != nullptr && name.binding->owner != nullptr &&
           name.binding->owner->kind == ScopeKind::Transparent;
  };
  const auto level = [](const Name& name) { return name.binding->owner->parent->is_pattern; };
  const bool same_name = is_parameter(a) && is_parameter(b)
                             ? a.binding->index == b.binding->index && level(a) == level(b)
                             : a.symbol == b.symbol;
  return first.form == second.form && first.modifiers.bits == second.modifiers.bits && same_name &&
         equivalent(first.type, second.type) && equivalent(first.expr, second.expr) &&
         equivalent(a.dependent_qualifier, b.dependent_qualifier) && equivalent(a.arguments, b.arguments);
}

}  // namespace sheen::sema
