#pragma once

// Checks whose failure is an answer, not an error.

#include "base/limits.h"
#include "sema/sema.h"

namespace sheen::sema {

// Runs `action` with its messages hidden, and tells whether it was free of errors.
template <typename Action>
bool Sema::succeeds(Action action) {
  const Diagnostics::Trap trap(diags_);
  ++trap_depth_;
  action();
  --trap_depth_;
  return !trap.caught_error();
}

// In an instance, a faulty default argument is an error only where a call needs it.
template <typename Make>
ExprId Sema::default_argument(Make make) {
  if (instantiation_depth_ == 0) return make();
  ExprId value;
  return succeeds([&] { value = make(); }) ? value : error_expr_;
}

inline constexpr uint32_t kBackTraceLength = 10;
// Naming an instance costs a step even if it exists, since its default arguments are worked out again.
inline constexpr uint32_t kStepsPerInstance = 3;

// Runs one step of instantiation, within the limits, and adds it to the back-trace of any error.
template <typename Action>
void Sema::instantiating(Symbol name, SourceLoc loc, Action action) {
  if (instantiation_depth_ >= limits::kTemplateDepth || instances_.size() >= limits::kTemplateInstances ||
      ++instantiation_steps_ > kStepsPerInstance * limits::kTemplateInstances) {
    throw TooManyInstances{loc, instantiation_depth_ >= limits::kTemplateDepth};
  }
  const Scopes::Guard guard(scopes_);
  const uint32_t earlier_errors = diags_.error_count();
  ++instantiation_depth_;
  action();
  if (--instantiation_depth_ < kBackTraceLength && name && diags_.error_count() != earlier_errors) {
    diags_.note(loc, "'{}' is instantiated for this use", text(name));
  }
}

}  // namespace sheen::sema
