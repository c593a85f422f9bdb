#pragma once

#include "lower/program.h"

namespace sheen::lower {

// For DXIL: gives `use_order` to the resources inside uniform structs and constant buffers. Needs a call graph
// without cycles.
void order_member_resources(Program& program);

}  // namespace sheen::lower
