#pragma once

#include <cstdint>
#include <span>

#include "dxil/bitcode/module.h"

namespace sheen::dxil::bc {

enum class Bodies : uint8_t { Read, Skip };

// Reads bitcode that Sheen or DXC wrote into an empty module. False if it is malformed, or has an instruction that
// DXIL does not. What a Module cannot hold is dropped: the names of local values, the attributes of parameters and
// calls, calls of debug intrinsics, and attachments other than those of Attachment.
bool read(std::span<const uint8_t> bitcode, Module& module, Bodies bodies);

}  // namespace sheen::dxil::bc
