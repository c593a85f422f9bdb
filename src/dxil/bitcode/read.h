#pragma once

#include <cstdint>
#include <span>

#include "dxil/bitcode/module.h"

namespace sheen::dxil::bc {

enum class Bodies : uint8_t { Read, Skip };

// Types and constants share their members, so a small file can describe a tree too large to walk. A caller that
// never visits each member may take those too.
enum class Trees : uint8_t { Walkable, AnySize };

// Reads bitcode that Sheen or DXC wrote into an empty module. False if it is malformed, or has an instruction that
// DXIL does not. What a Module cannot hold is dropped: the names of local values, the attributes of parameters and
// calls, calls of debug intrinsics, and attachments other than those of Attachment.
bool read(std::span<const uint8_t> bitcode, Module& module, Bodies bodies, Trees trees = Trees::Walkable);

}  // namespace sheen::dxil::bc
