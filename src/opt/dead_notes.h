#pragma once

// What the removal of dead code means for a debugger's notes.

#include "opt/liveness.h"

namespace sheen::opt {

// At -Od: marks the stops, and the values of variables, as live. That stops short of code which would change what the
// application must bind, or which is legal only because it is dead.
void keep_for_debugger(const ir::Module& module, const Body& body, Liveness& live);

// Leaves each note only the components that will still be computed.
void trim_notes(const ir::Module& module, Body& body, const Liveness& live);

}  // namespace sheen::opt
