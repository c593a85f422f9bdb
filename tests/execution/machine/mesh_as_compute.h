#pragma once

#include <cstdint>
#include <vector>

namespace sheen::execution {

// Makes a compute shader of a SPIR-V mesh shader, so that any device runs it and nothing need be drawn. Its outputs
// become groupshared, and a new entry point copies them to kMeshSlot at the end. Other modules stay as they are.
std::vector<uint32_t> mesh_as_compute(const std::vector<uint32_t>& module);

}  // namespace sheen::execution
