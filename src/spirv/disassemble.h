#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace sheen::spirv {

// The assembly that spirv-as reads, with ids named after what they define. Empty if the module is malformed.
std::string disassemble(std::span<const uint32_t> module);

}  // namespace sheen::spirv
