#pragma once

// Shader flags, as an analysis of the finished bitcode: for each function, merged over the call graph, and then
// for the module.

#include <array>
#include <string>

#include "dxil/unit.h"

namespace sheen::dxil {

// For each flag, the source that first caused it. None if an option did.
using FlagCauses = std::array<SourceLoc, kShaderFlagCount>;

// Fills in the summary's flags, and each function's minimum model and stages. Needs `summarize_usage`.
FlagCauses analyze_flags(Unit& unit);

// One line for each flag of the module.
std::string explain_flags(const Unit& unit, const FlagCauses& causes);

}  // namespace sheen::dxil
