#pragma once

// The steps of `build_signatures`, in order. Each runs only if those before it reported nothing.

#include <cstdint>

#include "interface/entry_point.h"

namespace sheen::iface {

inline constexpr uint32_t kSignatureRegisters = 32;

// Makes an element of each leaf, with its name, indices, shape and declared interpolation.
void flatten_parameters(Context& context, Types& types, EntryPoint& entry);

// Finds each element's system value, signature and interpolation, and checks them.
void classify_elements(Context& context, EntryPoint& entry);

// Gives the elements of Direct3D's signatures their ids and registers.
void pack_signatures(Context& context, EntryPoint& entry);

// Checks Direct3D's limits on a stage's attributes and on its signatures as wholes.
void check_stage_limits(Context& context, const EntryPoint& entry);

}  // namespace sheen::iface
