#pragma once

// Checks whose failure is an answer, not an error.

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

}  // namespace sheen::sema
