// Gathers the functions that a call or a declaration must be compared with. A short list of overloads is taken whole,
// and a long one is narrowed through an index.

#include <algorithm>

#include "sema/constant.h"
#include "sema/deduction.h"
#include "sema/overload_tree.h"
#include "sema/overloads.h"

namespace sheen::sema {
namespace {

constexpr uint32_t kFewOverloads = 16;
constexpr size_t kMostIndexedArguments = 256;  // The tree's search recurses once for each.
constexpr uint32_t kAllNamespaces = UINT32_MAX;

bool is_overload(const Binding* binding) { return binding != nullptr && binding->kind == BindingKind::Function; }

bool has_many_overloads(const Binding* newest) {
  return is_overload(newest) && newest->earlier_overloads >= kFewOverloads && newest->owner != nullptr &&
         !newest->is_pattern;
}

uint64_t set_key(uint32_t scope, Symbol name) { return uint64_t{scope} << 32 | name.index; }

// The set that `newest` belongs to, with all that lead up to it.
OverloadSet& overload_set(Checker& c, const Binding* newest) {
  OverloadSet& set = c.cache.overload_sets[set_key(newest->owner->serial, newest->name)];
  const auto is_listed = [&](const Binding* binding) {
    return binding->earlier_overloads < set.functions.size() && set.functions[binding->earlier_overloads] == binding;
  };
  Overloads added;
  for (const Binding* each = newest; is_overload(each) && !is_listed(each); each = each->previous)
    added.push_back(each);
  // A using-declaration of something else can end one list of overloads, and another begin.
  if (!added.empty() && added.back()->earlier_overloads == 0) set = {};
  set.functions.insert(set.functions.end(), std::reverse_iterator(added.end()), std::reverse_iterator(added.begin()));
  return set;
}

// Types that `equivalent` takes for the same have the same hash.
uint64_t structure_hash(Checker& c, TypeId id) {
  id = without_modifiers(c, id);
  if (!c.is_dependent(id)) return id.index;
  const auto value_hash = [&](ExprId value) -> uint64_t {
    return value && !c.is_dependent(value) ? evaluate_integer(c.ast, value).value_or(0) : 0;
  };
  const Deferred& form = c.deferred_of(id);
  uint64_t hash = hash_words(form.form, value_hash(form.expr));
  for (const Argument& argument : form.name.arguments) {
    hash = hash_mix(hash, argument.type ? structure_hash(c, argument.type) : value_hash(argument.value));
  }
  return hash;
}

uint64_t parameters_hash(Checker& c, FunctionId id) {
  uint64_t hash = 0;
  for (const VarId parameter : c.ast.functions[id].parameters) {
    hash = hash_words(hash, structure_hash(c, c.ast.variables[parameter].type));
  }
  return hash;
}

uint64_t parameters_hash(Checker& c, const Declaration& pattern) {
  uint64_t hash = hash_words(structure_hash(c, pattern.type));
  for (const Declarator& parameter : pattern.parameters) hash = hash_words(hash, structure_hash(c, parameter.type));
  return hash;
}

// Zero unless the type depends on template arguments and names an instance of a class template.
uint64_t instance_key(Checker& c, TypeId pattern) {
  const Template* named = class_template_of(c, pattern);
  if (named == nullptr) return 0;
  const Template& generic = *named;
  const Name& name = c.deferred_of(without_modifiers(c, pattern)).name;
  if (name.arguments.size() > generic.parameters().size()) return 0;
  std::optional<FixedArgument> fixed = first_fixed_argument(c, name.arguments);
  // A template parameter of fewer than 32 bits may cut the written value, which is then no use as a key.
  if (const TypeId holder = fixed ? generic.parameters()[fixed->position].value_type : TypeId()) {
    if (c.is_unknown(holder) || c.type(holder).scalar == Scalar::Bool || storage_bits(c.type(holder).scalar) < 32)
      fixed.reset();
  }
  return OverloadTree::instance_key(generic.pattern->name.symbol, fixed);
}

void add_to_tree(Checker& c, const Binding* function, OverloadTree& tree) {
  SmallVector<OverloadTree::Parameter> parameters;
  size_t optional = 0;
  if (function->generic != nullptr) {
    for (const Declarator& parameter : function->generic->pattern->parameters) {
      const TypeId known = c.is_dependent(parameter.type) ? TypeId() : parameter.type;
      parameters.push_back({{known, direction_of(parameter.modifiers)}, instance_key(c, parameter.type)});
      optional = parameter.initializer || optional != 0 ? optional + 1 : 0;
    }
  } else {
    for (const VarId id : c.ast.functions[FunctionId(function->index)].parameters) {
      const ast::Variable& parameter = c.ast.variables[id];
      parameters.push_back({{parameter.type, parameter.direction}});
      optional = parameter.initializer || optional != 0 ? optional + 1 : 0;
    }
  }
  tree.add(function, parameters, parameters.size() - optional);
}

// Adds the best of the visible functions, and tells whether any takes the call.
template <typename IsVisible>
bool add_cheapest(Checker& c, OverloadSet& set, std::span<const Binding* const> functions, const CallSite& site,
                  IsVisible is_visible, Overloads& overloads) {
  if (set.tree == nullptr || set.late_defaults != c.tally.late_defaults) {
    set.tree = std::make_shared<OverloadTree>(c.ast, c.language);
    set.late_defaults = c.tally.late_defaults;
  }
  // Deducing template arguments may come back here and replace the set's tree.
  const std::shared_ptr<OverloadTree> tree = set.tree;
  while (tree->size() < functions.size()) add_to_tree(c, functions[tree->size()], *tree);
  const bool are_methods = !functions.empty() && functions[0]->owner->kind == ScopeKind::Record;
  bool is_lenient = false;
  const auto cost_of_argument = [&](ExprId argument, const ast::Parameter& parameter) {
    const ast::Direction direction =
        is_lenient ? lenient_direction(c, argument, parameter.direction) : parameter.direction;
    return argument_cost(c, argument, parameter.type, direction);
  };
  const auto cost_of_call = [&](const Binding& candidate) {
    const FunctionId id = is_visible(candidate) ? candidate_function(c, candidate, site) : FunctionId();
    return id ? call_cost(c, id, site.arguments, is_lenient) : std::nullopt;
  };
  const OverloadTree::Call call{site.arguments, cost_of_argument, cost_of_call};
  Overloads best = tree->cheapest(call);
  // As in DXC, a method's output may be given something that cannot be written, if nothing else fits.
  if (best.empty() && are_methods) {
    is_lenient = true;
    best = tree->cheapest(call);
  }
  overloads.append(best);
  return !best.empty();
}

// Adds the functions that using-directives bring to `scope`. For an unqualified name, its lookup ended at `level`.
void add_used_candidates(Checker& c, Scope* scope, const Scope* level, const CallSite& site, Overloads& overloads) {
  const auto is_hidden = [&](const Scope* declarer) {
    return level != nullptr && common_namespace(scope, declarer) != level;
  };
  UsedNamespaces& used = c.scopes.used_namespaces();
  const Symbol name = site.name.symbol;
  if (std::optional<SmallVector<Scope*>> declarers = used.declarers(scope, name)) {
    if (level == nullptr) used.keep_nearest(scope, *declarers);
    for (const Scope* declarer : *declarers) {
      const Binding* newest = c.scopes.find_own(declarer, name);
      if (newest != site.name.binding && !is_hidden(declarer)) add_candidates(c, newest, site, overloads);
    }
    return;
  }
  const auto is_visible = [&](const Binding& each) {
    return used.reaches(scope, each.owner) && !is_hidden(each.owner);
  };
  if (site.arguments.size() <= kMostIndexedArguments) {
    add_cheapest(c, c.cache.overload_sets[set_key(kAllNamespaces, name)], used.functions_named(name), site, is_visible,
                 overloads);
    return;
  }
  for (const Binding* each : used.functions_named(name)) {
    if (is_visible(*each)) overloads.push_back(each);
  }
}

}  // namespace

void add_overloads(const Binding* newest, Overloads& overloads, size_t most) {
  for (; is_overload(newest) && most-- != 0; newest = newest->previous) overloads.push_back(newest);
}

Overloads overloads_like(Checker& c, const Binding* newest, DeclaredFunction declared) {
  Overloads found;
  if (!has_many_overloads(newest)) {
    add_overloads(newest, found);
    return found;
  }
  OverloadSet& set = overload_set(c, newest);
  for (; set.hashed < set.functions.size(); ++set.hashed) {
    const Binding* next = set.functions[set.hashed];
    set.by_parameters.insert(next->generic != nullptr ? parameters_hash(c, *next->generic->pattern)
                                                      : parameters_hash(c, FunctionId(next->index)),
                             OverloadSet::Position(set.hashed));
  }
  set.by_parameters.for_each(declared.id ? parameters_hash(c, declared.id) : parameters_hash(c, *declared.pattern),
                             [&](OverloadSet::Position each) { found.push_back(set.functions[each.index]); });
  return found;
}

void add_candidates(Checker& c, const Binding* newest, const CallSite& site, Overloads& overloads) {
  if (!has_many_overloads(newest) || site.arguments.size() > kMostIndexedArguments) {
    return add_overloads(newest, overloads);
  }
  OverloadSet& set = overload_set(c, newest);
  // A template sees only those declared before it.
  const auto is_visible = [&](const Binding& each) { return each.earlier_overloads <= newest->earlier_overloads; };
  if (!add_cheapest(c, set, set.functions, site, is_visible, overloads))
    add_overloads(newest, overloads, kFewOverloads);
}

void add_associated_candidates(Checker& c, const CallSite& site, Overloads& overloads) {
  const Name& name = site.name;
  if (name.qualifier != nullptr) {
    if (name.qualifier->has_directives() && c.scopes.find_own(name.qualifier, name.symbol) == nullptr)
      add_used_candidates(c, name.qualifier, nullptr, site, overloads);
    return;
  }
  const auto add_own = [&](const Binding* newest) {
    if (newest != name.binding) add_candidates(c, newest, site, overloads);
  };
  Scope* user = c.scopes.at.scope;
  while (user != nullptr && !user->has_directives()) user = user->parent;
  // A using-declaration in a block hides all that lies outside it.
  const bool is_local = name.binding != nullptr && name.binding->owner == nullptr;
  if (const Scope* level =
          user != nullptr && !is_local ? c.scopes.find_outwards(name.symbol, name.loc).level : nullptr) {
    for (Scope* scope = c.scopes.at.scope; scope != level->parent; scope = scope->parent) {
      if (scope->has_directives()) add_used_candidates(c, scope, level, site, overloads);
    }
  }
  for (const ExprId argument : site.arguments) {
    const Type& given = c.type_of(argument);
    const Scope* scope = nullptr;
    if (given.kind == TypeKind::Record) scope = c.info(given.record()).members;
    if (given.kind == TypeKind::Enum) scope = c.unit.enum_infos[given.enumeration()].members;
    // To DXC, vectors and matrices are global classes. So an instance also sees later global functions that take them.
    if (given.kind != TypeKind::Scalar && scope == nullptr && c.in_instance_body()) scope = c.scopes.global();
    while (scope != nullptr && scope->kind != ScopeKind::Namespace) scope = scope->parent;
    if (scope != nullptr) add_own(c.scopes.find_own(scope, name.symbol));
  }
}

}  // namespace sheen::sema
