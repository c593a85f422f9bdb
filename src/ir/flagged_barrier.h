#pragma once

#include "ir/builder.h"

namespace sheen::ir {

// Emits HLSL's `Barrier` on a resource, on records or on the kinds of memory that flags name; or reports why it is not
// allowed. Does nothing, and gives false, if the flags are not constants.
bool emit_flagged_barrier(Builder& builder, Value memory, Value semantics);

}  // namespace sheen::ir
