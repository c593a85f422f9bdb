#pragma once

#include "dxil/unit.h"

namespace sheen::dxil {

// Gives each instruction its line and chain of inlined calls, and embeds the sources. Only the debug variant of the
// bitcode holds any of this.
void add_debug_info(Unit& unit);

}  // namespace sheen::dxil
