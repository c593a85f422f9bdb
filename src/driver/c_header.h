#pragma once

#include <string>
#include <string_view>

#include "driver/invocation.h"

namespace sheen::driver {

// What -Fh writes: the disassembly under `#if 0`, and the object as an array.
std::string c_header(const Invocation& invocation, std::string_view object);

}  // namespace sheen::driver
