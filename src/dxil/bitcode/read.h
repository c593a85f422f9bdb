#pragma once

#include <cstdint>
#include <span>

#include "base/limits.h"
#include "dxil/bitcode/module.h"

namespace sheen::dxil::bc {

enum class Bodies : uint8_t { Read, Skip };

// Of types within types, and of constants within constants.
inline constexpr uint32_t kMaxTreeDepth = 2 * limits::kTypeDepth;

// Types and constants share their members, so a small file can describe a tree too large to walk. A caller that
// never visits each member may take those too.
enum class Trees : uint8_t { Walkable, AnySize };

// Reads bitcode that Sheen or DXC wrote into an empty module. False if it is malformed, or has an instruction that
// DXIL does not. What a Module cannot hold is dropped: the names of local values, calling conventions, and
// the ordering of atomics, which all become sequentially consistent.
bool read(std::span<const uint8_t> bitcode, Module& module, Bodies bodies, Trees trees = Trees::Walkable);

}  // namespace sheen::dxil::bc
