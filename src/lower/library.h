#pragma once

#include "lower/program.h"

namespace sheen::lower {

// Adds a library's shaders and exported functions, as its linkage rules and `-exports` choose and name them.
void lower_library(Program& program);

}  // namespace sheen::lower
