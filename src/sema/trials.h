#pragma once

// How the steps of an instantiation are run, and what becomes of their errors.

#include "base/limits.h"
#include "sema/checker.h"

namespace sheen::sema {

inline constexpr uint32_t kBackTraceLength = 10;
// Naming an instance costs a step even if it exists, since its default arguments are worked out again.
inline constexpr uint32_t kStepsPerInstance = 3;

inline bool is_within_limits(const Tally& tally) {
  return tally.instances < limits::kTemplateInstances &&
         tally.instantiation_steps <= kStepsPerInstance * limits::kTemplateInstances;
}

// In an instance, a faulty default argument is an error only where a call needs it.
template <typename Make>
ExprId default_argument(Checker& c, Make make) {
  if (c.instantiation.depth == 0) return make();
  ExprId value;
  return c.succeeds([&] { value = make(); }) ? value : c.error_expr;
}

// Runs one step of instantiation, within the limits, and adds it to the back-trace of any error.
template <typename Action>
void instantiating(Checker& c, Symbol name, SourceLoc loc, Action action) {
  ++c.tally.instantiation_steps;
  if (c.instantiation.depth >= limits::kTemplateDepth || !is_within_limits(c.tally)) {
    throw TooManyInstances{loc, c.instantiation.depth >= limits::kTemplateDepth};
  }
  const Scopes::Guard guard(c.scopes);
  const uint32_t earlier_errors = c.diags.error_count();
  ++c.instantiation.depth;
  action();
  if (--c.instantiation.depth < kBackTraceLength && name && c.diags.error_count() != earlier_errors) {
    c.diags.note(loc, "'{}' is instantiated for this use", c.text(name));
  }
}

}  // namespace sheen::sema
