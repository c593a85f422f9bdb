#pragma once

#include "spirv/backend.h"

namespace sheen::spirv {

// Writes the entry points with their interfaces and modes, and what a library exports.
void write_functions(Backend& backend);

}  // namespace sheen::spirv
