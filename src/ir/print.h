#pragma once

#include <string>

#include "ir/module.h"

namespace sheen::ir {

// The module as text, without dead functions or source locations. docs/ir.md describes the format.
std::string print(Module& module);

}  // namespace sheen::ir
