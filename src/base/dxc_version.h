#pragma once

#include <cstdint>

#include "base/shader.h"

namespace sheen {

// The release of DXC that Sheen stands in for, as its macros and IDxcVersionInfo report it.
inline constexpr Version kDxcVersion{1, 9};
inline constexpr uint32_t kDxcRelease = 2607;

}  // namespace sheen
