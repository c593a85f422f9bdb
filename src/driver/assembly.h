#pragma once

#include <string>

#include "driver/result.h"

namespace sheen::driver {

// Makes an unsigned container of a DXIL module, which is LLVM's assembly text or its bitcode. Messages call it
// `shader`.
Result assemble(std::string module);

}  // namespace sheen::driver
