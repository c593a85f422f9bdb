#pragma once

// The attributes of shaders, and choosing the entry point and the patch function.
//
// It never looks into a body. Semantics are checked later, in src/interface.

#include "sema/checker.h"

namespace sheen::sema {

void apply_function_attributes(Checker& c, FunctionId id, std::span<const Attribute> attributes);

// Finds the entry point, or each shader of a library, and checks what its stage requires.
void check_entry_points(Checker& c);

}  // namespace sheen::sema
