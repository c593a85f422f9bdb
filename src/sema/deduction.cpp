#include "sema/deduction.h"

#include <algorithm>

#include "sema/constant.h"
#include "sema/conversions.h"
#include "sema/expressions.h"
#include "sema/instances.h"
#include "sema/substitution.h"
#include "sema/templates.h"
#include "sema/types.h"

namespace sheen::sema {
namespace {

using Arguments = SmallVector<Argument, 4>;

struct Deduction {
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

bool deduce(Checker& c, Deduction& deduction, TypeId pattern, TypeId actual, bool exact);

Argument as_argument(Checker& c, const ast::TemplateArgument& argument, SourceLoc loc) {
  if (!argument.is_value) return {.type = argument.type, .loc = loc};
  return {.value = typed_integer(c, argument.type ? argument.type : c.types.scalar(Scalar::Int32), argument.value, loc),
          .loc = loc};
}

bool deduce(Checker& c, Deduction& deduction, const Argument& pattern, const Argument& actual) {
  if (pattern.type || actual.type)
    return pattern.type && actual.type && deduce(c, deduction, pattern.type, actual.type, true);
  if (!c.is_dependent(pattern.value)) return equivalent(c, pattern.value, actual.value);
  const Deferred& form = c.deferred_of(pattern.value);
  Argument* slot = form.form == Form::Name ? deduction.slot(form.name) : nullptr;
  if (slot == nullptr) return true;
  if (!slot->is_given()) *slot = actual;
  deduction.has_conflict |= !equivalent(c, slot->value, actual.value);
  return true;
}

// The arguments with which `generic` made `instance`, if it did.
bool arguments_of(Checker& c, const Binding& generic, TypeId instance, Arguments& arguments) {
  const Type& made = c.type(instance);
  if (made.kind == TypeKind::Dependent) {
    const Name& name = c.deferred_of(instance).name;
    arguments.append(name.arguments);
    return name.binding != nullptr && name.binding->name == generic.name && name.has_arguments;
  }
  std::vector<ast::TemplateArgument> found;
  if (generic.kind == BindingKind::BuiltinTemplate) {
    if (c.builtins.template_of(instance, found).index != generic.index) return false;
  } else {
    if (made.kind != TypeKind::Record) return false;
    const Scope* members = c.info(made.record()).members;
    while (members != nullptr && c.info(c.type(members->type).record()).origin != generic.generic)
      members = members->base;
    if (members == nullptr) return false;
    const std::span<const ast::TemplateArgument> own = c.ast.records[c.type(members->type).record()].template_arguments;
    found.assign(own.begin(), own.end());
  }
  for (const ast::TemplateArgument& argument : found) arguments.push_back(as_argument(c, argument, generic.loc));
  return true;
}

bool deduce_instance(Checker& c, Deduction& deduction, const Name& pattern, TypeId actual) {
  const Scopes::Guard guard(c.scopes);
  const Binding* generic = pattern.binding;
  if (deduction.is_parameter(generic)) {
    // As in `Holder<T>`, where both are parameters.
    Argument& holder = deduction.found[generic->index];
    if (c.is_dependent(actual)) return true;
    if (!holder.is_given()) holder = {.type = as_template_name(c, actual), .loc = pattern.loc};
    const TypeId name = holder.type ? as_template_name(c, holder.type) : TypeId();
    if (!name) return false;
    generic = named_template(c, name);
  } else if (generic->is_pattern) {
    c.scopes.jump(deduction.generic.home);
    generic = c.scopes.find(pattern.symbol, pattern.loc);
    if (generic == nullptr) return true;
  }
  if (generic->generic != nullptr && generic->generic->pattern->kind == DeclarationKind::Typedef) {
    // An alias matches as what it stands for.
    const std::span<const TemplateParameter> parameters = generic->generic->parameters();
    Scope* scope = bind_arguments(c, parameters, {}, generic->generic->home);
    TypeId expanded;
    if (pattern.arguments.size() > parameters.size()) return true;
    const bool expands = c.succeeds([&] {
      for (size_t i = 0; i < parameters.size(); ++i) {
        const Argument argument =
            i < pattern.arguments.size() ? pattern.arguments[i] : substitute(c, parameters[i].default_argument);
        if (!argument.is_given()) return c.diags.error(pattern.loc, "too few template arguments");
        if (!parameters[i].name) continue;
        c.scopes.declare_in(scope, {.kind = argument.type ? BindingKind::Type : BindingKind::Constant,
                                    .index = argument.type ? argument.type.index : argument.value.index,
                                    .name = parameters[i].name});
      }
      expanded = substitute(c, generic->generic->pattern->type);
    });
    return !expands || !c.is_dependent(expanded) || deduce(c, deduction, without_modifiers(c, expanded), actual, true);
  }
  Arguments arguments;
  if (!arguments_of(c, *generic, actual, arguments)) return false;
  bool matches = true;
  for (size_t i = 0; i < std::min(arguments.size(), pattern.arguments.size()); ++i) {
    matches &= deduce(c, deduction, pattern.arguments[i], arguments[i]);
  }
  return matches;
}

// Whether the two have the same structure. A part from which nothing can be deduced matches anything.
// With `exact`, constness counts.
bool deduce(Checker& c, Deduction& deduction, TypeId pattern, TypeId actual, bool exact) {
  if (!c.is_dependent(pattern)) return c.types.same(pattern, actual);
  const Deferred& form = c.deferred_of(pattern);
  if (form.form == Form::ModifiedType) {
    if (!exact || !form.modifiers.has(Modifier::Const)) return deduce(c, deduction, form.type, actual, exact);
    if (!c.is_dependent(actual))
      return c.is_const(actual) && !c.is_reference(actual) &&
             deduce(c, deduction, form.type, with_const(c, actual, false), exact);
    return c.deferred_of(actual).modifiers.has(Modifier::Const) &&
           deduce(c, deduction, form.type, c.deferred_of(actual).type, exact);
  }
  if (form.form == Form::ArrayType) {
    const Deferred* other = c.is_dependent(actual) ? &c.deferred_of(actual) : nullptr;
    if (other != nullptr ? other->form != Form::ArrayType : c.type(actual).kind != TypeKind::Array) return false;
    const ExprId length =
        other != nullptr ? other->expr : integer(c, Scalar::Uint32, c.type(actual).count, form.name.loc);
    return deduce(c, deduction, form.type, other != nullptr ? other->type : c.type(actual).element, exact) &&
           (!form.expr || !length || deduce(c, deduction, {.value = form.expr}, {.value = length}));
  }
  if ((form.form != Form::NamedType && form.form != Form::TemplateName) || form.name.dependent_qualifier) return true;
  if (form.name.has_arguments) return deduce_instance(c, deduction, form.name, without_modifiers(c, actual));
  Argument* slot = deduction.slot(form.name);
  if (slot == nullptr) return true;
  if (!exact) actual = c.is_dependent(actual) ? without_modifiers(c, actual) : deduced_type(c, actual);
  if (!slot->is_given()) *slot = {.type = actual, .loc = form.name.loc};
  deduction.has_conflict |= !equivalent(c, without_modifiers(c, slot->type), without_modifiers(c, actual));
  return true;
}

// The partial specialisation's own arguments, if it covers those of the primary template.
std::optional<InstanceArguments> match_partial(Checker& c, const Template& partial, InstanceArguments arguments,
                                               SourceLoc loc) {
  const std::span<const Argument> patterns = partial.pattern->name.arguments;
  if (patterns.size() > arguments.size()) return std::nullopt;
  Deduction deduction(partial);
  for (size_t i = 0; i < patterns.size(); ++i) {
    if (!deduce(c, deduction, patterns[i], as_argument(c, arguments[i], loc)) || deduction.has_conflict)
      return std::nullopt;
  }
  const Scopes::Guard guard(c.scopes);
  ArgumentList own;
  bool covers = false;
  const bool substitutes = c.succeeds([&] {
    if (!complete_arguments(c, partial, deduction.found, loc, own)) return;
    bind_arguments(c, partial.parameters(), own, partial.home);
    ArgumentList primary;
    covers = complete_arguments(c, *partial.primary, substitute(c, patterns), loc, primary) &&
             std::equal(primary.begin(), primary.end(), arguments.begin(), same_argument);
  });
  return substitutes && covers ? std::optional(c.ast.arena.copy(own)) : std::nullopt;
}

// Of a partial specialisation whose argument at `position` is an instance of that class template.
uint64_t holder_key(const Template& primary, size_t position, Symbol class_template) {
  return hash_mix(hash_words(primary.serial, position, class_template.index), primary.serial);
}

// What an instance's arguments must have for the partial specialisation to be worth trying.
uint64_t partial_key(Checker& c, const Template& partial) {
  const std::span<const Argument> patterns = partial.pattern->name.arguments;
  if (const std::optional<FixedArgument> fixed = first_fixed_argument(c, patterns))
    return hash_words(partial.primary->serial, fixed->position, fixed->key);
  for (size_t i = 0; i < patterns.size(); ++i) {
    if (const Template* holder = patterns[i].type ? class_template_of(c, patterns[i].type) : nullptr)
      return holder_key(*partial.primary, i, holder->pattern->name.symbol);
  }
  return partial.primary->serial;
}

// Those that may match, newest first.
SmallVector<const Template*> partials_for(Checker& c, const Template& primary, InstanceArguments arguments) {
  SmallVector<const Template*> found;
  const auto add = [&](uint64_t key) {
    const auto [first, last] = c.templates.partials.equal_range(key);
    for (auto each = first; each != last; ++each) {
      if (each->second->primary == &primary) found.push_back(each->second);
    }
  };
  add(primary.serial);
  for (size_t i = 0; i < arguments.size(); ++i) {
    add(hash_words(primary.serial, i, argument_key(c.types, arguments[i])));
    if (!arguments[i].is_value && c.type(arguments[i].type).kind == TypeKind::Record)
      add(holder_key(primary, i, c.ast.records[c.type(arguments[i].type).record()].name));
  }
  std::ranges::sort(found, std::greater(), &Template::serial);
  return found;
}

}  // namespace

TypeId without_modifiers(const Checker& c, TypeId id) {
  while (c.is_dependent(id) && c.deferred_of(id).form == Form::ModifiedType) id = c.deferred_of(id).type;
  return c.is_dependent(id) ? id : c.types.canonical(id);
}

FunctionId deduce_function(Checker& c, const Template& generic, const Name& name, std::span<const TypeId> actual,
                           TypeId result) {
  const std::span<const Declarator> parameters = generic.pattern->parameters;
  if (actual.size() > parameters.size()) return {};
  Deduction deduction(generic, name.arguments);
  // Where the structure differs nothing is deduced, but the argument may still convert.
  for (size_t i = 0; i < actual.size(); ++i) deduce(c, deduction, parameters[i].type, actual[i], false);
  if (result) deduce(c, deduction, generic.pattern->type, result, false);
  return deduction.has_conflict ? FunctionId() : function_instance(c, generic, deduction.found, name.loc);
}

std::optional<FixedArgument> first_fixed_argument(Checker& c, std::span<const Argument> patterns) {
  for (uint32_t i = 0; i < patterns.size(); ++i) {
    const Argument& fixed = patterns[i];
    if (c.any_dependent({&fixed, 1})) continue;
    const int64_t value = fixed.value ? evaluate_integer(c.ast, fixed.value).value_or(0) : 0;
    return FixedArgument{i, argument_key(c.types, {.type = fixed.type, .is_value = !fixed.type, .value = value})};
  }
  return std::nullopt;
}

const Template* class_template_of(Checker& c, TypeId pattern) {
  pattern = without_modifiers(c, pattern);
  if (!c.is_dependent(pattern) || c.deferred_of(pattern).form != Form::NamedType) return nullptr;
  const Binding* named = c.deferred_of(pattern).name.binding;
  if (named == nullptr || named->kind != BindingKind::Template || named->is_pattern) return nullptr;
  return named->generic->pattern->kind == DeclarationKind::Record ? named->generic : nullptr;
}

void file_partial(Checker& c, const Template& partial) {
  c.templates.file({.is_partial = true, .key = partial_key(c, partial), .generic = &partial});
}

const Template* choose_partial(Checker& c, const Template& primary, InstanceArguments& arguments, SourceLoc loc) {
  const InstanceArguments original = arguments;
  const auto is_better = [&](const Template& a, const Template& b) {
    return is_as_specialized(c, a, b) && !is_as_specialized(c, b, a);
  };
  SmallVector<const Template*> matches;
  const Template* best = &primary;
  for (const Template* partial : partials_for(c, primary, original)) {
    const std::optional<InstanceArguments> own =
        partial->pattern->is_definition ? match_partial(c, *partial, original, loc) : std::nullopt;
    if (!own) continue;
    matches.push_back(partial);
    if (best != &primary && !is_better(*partial, *best)) continue;
    best = partial;
    arguments = *own;
  }
  for (const Template* other : matches) {
    if (other == best || is_better(*best, *other)) continue;
    c.diags.error(loc, "these arguments fit several partial specializations of '{}', and none is the most specific",
                  c.text(primary.pattern->name.symbol));
    c.diags.note(best->pattern->name.loc, "this one fits");
    c.diags.note(other->pattern->name.loc, "this one fits");
    break;
  }
  return best;
}

bool is_as_specialized(Checker& c, const Template& first, const Template& second) {
  const Declaration& a = *first.pattern;
  const Declaration& b = *second.pattern;
  Deduction deduction(second);
  for (size_t i = 0; i < std::min(a.parameters.size(), b.parameters.size()); ++i) {
    if (!deduce(c, deduction, b.parameters[i].type, a.parameters[i].type, false)) return false;
  }
  for (size_t i = 0; i < std::min(a.name.arguments.size(), b.name.arguments.size()); ++i) {
    if (!deduce(c, deduction, b.name.arguments[i], a.name.arguments[i])) return false;
  }
  return !deduction.has_conflict;
}

bool equivalent(Checker& c, TypeId first, TypeId second) {
  if (first == second || !first || !second) return first == second;
  if (!c.is_dependent(first) || !c.is_dependent(second)) return c.types.same(first, second);
  return equivalent(c, c.deferred_of(first), c.deferred_of(second));
}

bool equivalent(Checker& c, ExprId first, ExprId second) {
  if (first == second || !first || !second) return first == second;
  if (c.is_dependent(first) != c.is_dependent(second)) return false;
  if (!c.is_dependent(first)) return evaluate_integer(c.ast, first) == evaluate_integer(c.ast, second);
  const Expr& a = c.expr(first);
  const Expr& b = c.expr(second);
  return a.op == b.op && equivalent(c, c.deferred_of(first), c.deferred_of(second)) &&
         std::equal(a.operands.begin(), a.operands.end(), b.operands.begin(), b.operands.end(),
                    [&](ExprId x, ExprId y) { return equivalent(c, x, y); });
}

bool equivalent(Checker& c, std::span<const Argument> first, std::span<const Argument> second) {
  return std::equal(first.begin(), first.end(), second.begin(), second.end(),
                    [&](const Argument& a, const Argument& b) {
                      return equivalent(c, a.type, b.type) && equivalent(c, a.value, b.value);
                    });
}

bool equivalent(Checker& c, const Deferred& first, const Deferred& second) {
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
         equivalent(c, first.type, second.type) && equivalent(c, first.expr, second.expr) &&
         equivalent(c, a.dependent_qualifier, b.dependent_qualifier) && equivalent(c, a.arguments, b.arguments);
}

}  // namespace sheen::sema
