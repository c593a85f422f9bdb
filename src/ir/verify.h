#pragma once

#include <string>

#include "ir/module.h"

namespace sheen::ir {

// Checks the contract in ir/function.h and the types of operands. Describes the first fault, or gives nothing.
std::string verify(Module& module);
std::string verify(Module& module, IdRange<GlobalId> globals, IdRange<FunctionId> functions);  // Only those.

}  // namespace sheen::ir
