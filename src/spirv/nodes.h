#pragma once

// Work graphs, through SPV_AMDX_shader_enqueue. A node is a compute shader. Its input is a variable that holds an array
// of records, and each output is a type of such arrays, whose decorations name the node that receives them.

#include <vector>

#include "spirv/backend.h"

namespace sheen::spirv {

struct NodePorts {
  SpvId input = 0;             // The variable.
  std::vector<SpvId> outputs;  // Their types, in the order of the entry's.
};

// Before any code is written. A barrier can order records only in Vulkan's memory model.
void choose_memory_model_for_nodes(Backend& backend);
NodePorts declare_node_ports(Backend& backend, const iface::EntryPoint& entry);
void write_node_modes(Backend& backend, const iface::EntryPoint& entry, SpvId function);

}  // namespace sheen::spirv
