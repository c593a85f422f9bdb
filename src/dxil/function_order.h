#pragma once

#include <vector>

#include "ir/module.h"

namespace sheen::dxil {

// The functions that are not dead, as the bitcode lists them. A library's runtime data repeats this order, for its
// records and for each function's imports, so there it is DXC's.
std::vector<ir::FunctionId> live_functions_in_order(const ir::Module& module);

}  // namespace sheen::dxil
