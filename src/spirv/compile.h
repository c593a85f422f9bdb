#pragma once

#include <cstdint>
#include <vector>

#include "ir/module.h"

namespace sheen::spirv {

// Optimises, legalises and writes a module as lowering left it. Empty after an error.
std::vector<uint32_t> compile(ir::Module& module);

}  // namespace sheen::spirv
