#pragma once

#include "ir/builder.h"

namespace sheen::ir {

// Emits HLSL's `Barrier` on a resource, on records or on the kinds of memory that flags name; or reports why it is not
// allowed. While the flags are not constants it is a PendingBarrier.
void emit_flagged_barrier(Builder& builder, Value memory, Value semantics);

}  // namespace sheen::ir
