#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/diagnostics.h"

namespace sheen::dxil {

// The container for a module in LLVM 3.7's assembly, as Sheen or DXC lists it. It is not signed, since only the text's
// form and types are checked. Throws CompileAborted at the first error. A message's location is an offset in the text.
std::vector<uint8_t> assemble(std::string_view text, Diagnostics& diags);

}  // namespace sheen::dxil
