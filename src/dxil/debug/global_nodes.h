#pragma once

#include <vector>

#include "dxil/debug/type_nodes.h"

namespace sheen::dxil {

// A node for each global of the source, and one for each part of memory that a struct among them was split into.
std::vector<bc::NodeRef> describe_globals(DebugRecords& records, TypeNodes& types, bc::NodeRef compile_unit);

}  // namespace sheen::dxil
