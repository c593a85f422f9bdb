#pragma once

#include <span>

#include "link/read.h"

namespace sheen::link {

// Decides the options under which the back end compiles the linked module, from those of the link and of the libraries.
// Reports what they or the shader model cannot give to the code. `origins` has the library of each function.
void settle_options(ir::Module& module, std::span<const Library* const> origins, Options& options);

}  // namespace sheen::link
