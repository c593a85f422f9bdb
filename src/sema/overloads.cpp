// Choosing among the program's own functions.

#include <algorithm>

#include "sema/conversions.h"
#include "sema/sema.h"

namespace sheen::sema {
namespace {

using ast::Direction;

constexpr size_t kCandidatesShown = 12;

}  // namespace

std::optional<uint64_t> Sema::argument_cost(ExprId argument, TypeId to, Direction direction) {
  const TypeId from = expr(argument).type;
  if (direction == Direction::Reference ? !expr(argument).is_place
                                        : direction != Direction::In && !expr(argument).is_writable &&
                                              !(types_.same(from, to) && is_recast_place(ast_, argument))) {
    return std::nullopt;
  }
  if (direction == Direction::Reference && root_of(argument).kind == ExprKind::Variable) {
    const ast::Variable& variable = ast_.variables[root_of(argument).variable()];
    if (variable.storage != ast::Storage::GroupShared && variable.direction != Direction::Reference)
      return std::nullopt;
  }
  if (types_.same(from, to) || to == error_type_) return 0;
  if (direction == Direction::Reference) return std::nullopt;
  const Conversion inward = implicit_conversion(ast_, language_, from, to);
  if (direction == Direction::In || (inward.is_valid && type(to).kind == TypeKind::Record)) {
    return inward.is_valid ? std::optional(inward.cost) : std::nullopt;
  }
  const Conversion outward = implicit_conversion(ast_, language_, to, from);
  if (!outward.is_valid || (direction == Direction::InOut && !inward.is_valid)) return std::nullopt;
  return outward.cost + (direction == Direction::InOut ? inward.cost : 0);
}

std::optional<uint64_t> Sema::call_cost(FunctionId id, Exprs arguments, bool is_lenient) {
  const std::span<const VarId> parameters = ast_.functions[id].parameters;
  if (arguments.size() > parameters.size()) return std::nullopt;
  if (arguments.size() < parameters.size() && !ast_.variables[parameters[arguments.size()]].initializer)
    return std::nullopt;
  uint64_t total = 0;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const ast::Variable& parameter = ast_.variables[parameters[i]];
    const Direction direction = is_lenient ? lenient_direction(arguments[i], parameter.direction) : parameter.direction;
    const std::optional<uint64_t> cost = argument_cost(arguments[i], parameter.type, direction);
    if (!cost) return std::nullopt;
    total += *cost;
  }
  return total;
}

// The function itself, or the instance that the call's arguments select.
FunctionId Sema::candidate_function(const Binding& candidate, const CallSite& site) {
  if (candidate.generic == nullptr) return site.name.has_arguments ? FunctionId() : FunctionId(candidate.index);
  SmallVector<TypeId> actual;
  for (const ExprId argument : site.arguments) actual.push_back(expr(argument).type);
  return deduce_function(*candidate.generic, site.name, actual);
}

Choice Sema::choose(const CallSite& site, const Overloads& overloads, bool is_lenient) {
  struct Viable {
    FunctionId function;
    uint64_t cost;
  };
  SmallVector<Viable> viable;
  Choice best;
  for (const Binding* candidate : overloads) {
    const FunctionId id = candidate_function(*candidate, site);
    const std::optional<uint64_t> cost = id ? call_cost(id, site.arguments, is_lenient) : std::nullopt;
    if (!cost) continue;
    viable.push_back({id, *cost});
    if (!best.function || *cost < best.cost || (*cost == best.cost && is_preferred(id, best.function, site))) {
      best = {.function = id, .cost = *cost};
    }
  }
  for (const Viable& other : viable) {
    if (other.function != best.function && other.cost == best.cost &&
        !is_preferred(best.function, other.function, site)) {
      best.rival = other.function;
    }
  }
  return best;
}

// Whether `first` wins where the arguments convert equally well.
bool Sema::is_preferred(FunctionId first, FunctionId second, const CallSite& site) {
  const FunctionInfo& a = info(first);
  const FunctionInfo& b = info(second);
  if (a.is_const != b.is_const) {
    const bool is_const_object = site.object ? expr(site.object).is_place && !expr(site.object).is_writable
                                             : scopes_.at.function && info(scopes_.at.function).is_const;
    return a.is_const == is_const_object;
  }
  const TypeId first_class = ast_.functions[first].this_type;
  const TypeId second_class = ast_.functions[second].this_type;
  if (first_class && second_class && first_class != second_class)
    return is_derived_from(ast_, first_class, second_class);
  if (a.origin == nullptr || b.origin == nullptr) return b.origin != nullptr;
  return is_as_specialized(*a.origin, *b.origin) && !is_as_specialized(*b.origin, *a.origin);
}

ExprId Sema::report_no_match(const CallSite& site, const Overloads& overloads) {
  std::string given;
  for (const ExprId argument : site.arguments) given.append(given.empty() ? "" : ", ").append(spell_type_of(argument));
  diags_.error(site.name.loc, "no overload of '{}' takes ({})", text(site.name.symbol), given);
  if (trap_depth_ != 0) return error_expr_;
  // Several routes may lead to one function.
  Overloads shown;
  for (const Binding* each : overloads) {
    if (shown.size() < kCandidatesShown && std::ranges::find(shown, each) == shown.end()) shown.push_back(each);
  }
  for (size_t i = shown.size(); i > 0; --i) note_candidate(*shown[i - 1], site);
  return error_expr_;
}

void Sema::note_candidate(const Binding& candidate, const CallSite& site) {
  const FunctionId id = candidate_function(candidate, site);
  if (!id) {
    return diags_.note(candidate.loc, "this overload does not fit: {}",
                       candidate.generic != nullptr ? "its template arguments cannot be deduced or substituted"
                                                    : "it is not a template");
  }
  const std::span<const VarId> parameters = ast_.functions[id].parameters;
  for (size_t i = 0; i < site.arguments.size() && site.arguments.size() <= parameters.size(); ++i) {
    const ast::Variable& parameter = ast_.variables[parameters[i]];
    const ExprId argument = site.arguments[i];
    if (argument_cost(argument, parameter.type, parameter.direction)) continue;
    if (parameter.direction != Direction::In && !expr(argument).is_writable) {
      return diags_.note(candidate.loc, "this overload writes to argument {}, which cannot be written", i + 1);
    }
    return diags_.note(candidate.loc, "this overload takes '{1}' as argument {2}, and '{0}' does not convert",
                       spell_type_of(argument), spell(types_.canonical(parameter.type)), i + 1);
  }
  diags_.note(candidate.loc, "this overload takes {} argument{}, not {}", parameters.size(),
              parameters.size() == 1 ? "" : "s", site.arguments.size());
}

ast::Direction Sema::lenient_direction(ExprId argument, ast::Direction direction) const {
  return direction == ast::Direction::Reference || expr(argument).is_writable ? direction : ast::Direction::In;
}

}  // namespace sheen::sema
