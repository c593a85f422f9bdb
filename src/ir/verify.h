#pragma once

#include <string>

#include "ir/module.h"

namespace sheen::ir {

// Checks the contract in ir/function.h and the types of operands. Describes the first fault, or gives nothing.
std::string verify(Module& module);

}  // namespace sheen::ir
