// Choosing among the program's own functions.

#include "sema/overloads.h"

#include <algorithm>

#include "sema/conversions.h"
#include "sema/deduction.h"
#include "sema/expressions.h"

namespace sheen::sema {
namespace {

using ast::Direction;

constexpr size_t kCandidatesShown = 12;

// Whether `first` wins where the arguments convert equally well.
bool is_preferred(Checker& c, FunctionId first, FunctionId second, const CallSite& site) {
  const FunctionInfo& a = c.info(first);
  const FunctionInfo& b = c.info(second);
  if (a.is_const != b.is_const) {
    const bool is_const_object = site.object ? c.expr(site.object).is_place && !c.expr(site.object).is_writable
                                             : c.scopes.at.function && c.info(c.scopes.at.function).is_const;
    return a.is_const == is_const_object;
  }
  const TypeId first_class = c.ast.functions[first].this_type;
  const TypeId second_class = c.ast.functions[second].this_type;
  if (first_class && second_class && first_class != second_class)
    return is_derived_from(c.ast, first_class, second_class);
  if (a.origin == nullptr || b.origin == nullptr) return b.origin != nullptr;
  return is_as_specialized(c, *a.origin, *b.origin) && !is_as_specialized(c, *b.origin, *a.origin);
}

void note_candidate(Checker& c, const Binding& candidate, const CallSite& site) {
  const FunctionId id = candidate_function(c, candidate, site);
  if (!id) {
    return c.diags.note(candidate.loc, "this overload does not fit: {}",
                        candidate.generic != nullptr ? "its template arguments cannot be deduced or substituted"
                                                     : "it is not a template");
  }
  const std::span<const VarId> parameters = c.ast.functions[id].parameters;
  for (size_t i = 0; i < site.arguments.size() && site.arguments.size() <= parameters.size(); ++i) {
    const ast::Variable& parameter = c.ast.variables[parameters[i]];
    const ExprId argument = site.arguments[i];
    if (argument_cost(c, argument, parameter.type, parameter.direction)) continue;
    if (parameter.direction != Direction::In && !c.expr(argument).is_writable) {
      return c.diags.note(candidate.loc, "this overload writes to argument {}, which cannot be written", i + 1);
    }
    return c.diags.note(candidate.loc, "this overload takes '{1}' as argument {2}, and '{0}' does not convert",
                        c.spell_type_of(argument), c.spell(c.types.canonical(parameter.type)), i + 1);
  }
  c.diags.note(candidate.loc, "this overload takes {} argument{}, not {}", parameters.size(),
               parameters.size() == 1 ? "" : "s", site.arguments.size());
}

}  // namespace

std::optional<uint64_t> argument_cost(Checker& c, ExprId argument, TypeId to, Direction direction) {
  const TypeId from = c.expr(argument).type;
  if (direction == Direction::In && c.types.same(from, to)) return 0;
  if (direction == Direction::Reference ? !c.expr(argument).is_place
                                        : direction != Direction::In && !c.expr(argument).is_writable &&
                                              !(c.types.same(from, to) && is_recast_place(c.ast, argument))) {
    return std::nullopt;
  }
  if (direction == Direction::Reference && root_of(c, argument).kind == ExprKind::Variable) {
    const ast::Variable& variable = c.ast.variables[root_of(c, argument).variable()];
    if (variable.storage != ast::Storage::GroupShared && variable.direction != Direction::Reference)
      return std::nullopt;
  }
  if (c.types.same(from, to) || to == c.error_type) return 0;
  if (direction == Direction::Reference) return std::nullopt;
  const Conversion inward = implicit_conversion(c.ast, c.language, from, to);
  if (direction == Direction::In || (inward.is_valid && c.type(to).kind == TypeKind::Record)) {
    return inward.is_valid ? std::optional(inward.cost) : std::nullopt;
  }
  const Conversion outward = implicit_conversion(c.ast, c.language, to, from);
  if (!outward.is_valid || (direction == Direction::InOut && !inward.is_valid)) return std::nullopt;
  return outward.cost + (direction == Direction::InOut ? inward.cost : 0);
}

std::optional<uint64_t> call_cost(Checker& c, FunctionId id, Exprs arguments, bool is_lenient) {
  const std::span<const VarId> parameters = c.ast.functions[id].parameters;
  if (arguments.size() > parameters.size()) return std::nullopt;
  if (arguments.size() < parameters.size() && !c.ast.variables[parameters[arguments.size()]].initializer)
    return std::nullopt;
  uint64_t total = 0;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const ast::Variable& parameter = c.ast.variables[parameters[i]];
    const Direction direction =
        is_lenient ? lenient_direction(c, arguments[i], parameter.direction) : parameter.direction;
    const std::optional<uint64_t> cost = argument_cost(c, arguments[i], parameter.type, direction);
    if (!cost) return std::nullopt;
    total += *cost;
  }
  return total;
}

FunctionId candidate_function(Checker& c, const Binding& candidate, const CallSite& site) {
  if (candidate.generic == nullptr) return site.name.has_arguments ? FunctionId() : FunctionId(candidate.index);
  SmallVector<TypeId> actual;
  for (const ExprId argument : site.arguments) actual.push_back(c.expr(argument).type);
  return deduce_function(c, *candidate.generic, site.name, actual);
}

Choice choose(Checker& c, const CallSite& site, const Overloads& overloads, bool is_lenient) {
  struct Viable {
    FunctionId function;
    uint64_t cost;
  };
  SmallVector<Viable> viable;
  Choice best;
  for (const Binding* candidate : overloads) {
    const FunctionId id = candidate_function(c, *candidate, site);
    const std::optional<uint64_t> cost = id ? call_cost(c, id, site.arguments, is_lenient) : std::nullopt;
    if (!cost) continue;
    viable.push_back({id, *cost});
    if (!best.function || *cost < best.cost || (*cost == best.cost && is_preferred(c, id, best.function, site))) {
      best = {.function = id, .cost = *cost};
    }
  }
  for (const Viable& other : viable) {
    if (other.function != best.function && other.cost == best.cost &&
        !is_preferred(c, best.function, other.function, site)) {
      best.rival = other.function;
    }
  }
  return best;
}

ExprId report_no_match(Checker& c, const CallSite& site, const Overloads& overloads) {
  std::string given;
  for (const ExprId argument : site.arguments)
    given.append(given.empty() ? "" : ", ").append(c.spell_type_of(argument));
  c.diags.error(site.name.loc, "no overload of '{}' takes ({})", c.text(site.name.symbol), given);
  if (c.instantiation.trap_depth != 0) return c.error_expr;
  // Several routes may lead to one function.
  Overloads shown;
  for (const Binding* each : overloads) {
    if (shown.size() < kCandidatesShown && std::ranges::find(shown, each) == shown.end()) shown.push_back(each);
  }
  for (size_t i = shown.size(); i > 0; --i) note_candidate(c, *shown[i - 1], site);
  return c.error_expr;
}

ast::Direction lenient_direction(const Checker& c, ExprId argument, ast::Direction direction) {
  return direction == ast::Direction::Reference || c.expr(argument).is_writable ? direction : ast::Direction::In;
}

}  // namespace sheen::sema
