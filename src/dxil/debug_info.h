#pragma once

#include "dxil/unit.h"

namespace sheen::dxil {

// Describes the source's types, scopes and variables, gives each instruction its line and chain of inlined calls, and
// embeds the sources. Only the debug variant of the bitcode holds any of this. It must come last: it moves
// instructions, and whatever it interns first would change the order of the program's own constants.
void add_debug_info(Unit& unit);

}  // namespace sheen::dxil
