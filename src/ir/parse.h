#pragma once

#include <string>
#include <string_view>

#include "ir/module.h"

namespace sheen::ir {

// Reads what `print` writes into an empty module, as it stands: nothing is folded or verified. `//` begins a
// comment. Describes the first fault, with its line, or gives nothing.
std::string parse(Module& module, std::string_view text);

}  // namespace sheen::ir
