#pragma once

// Compiled shaders of either format.

#include <string>
#include <string_view>

namespace sheen::driver {

// Empty if the bytes are not a readable shader.
std::string disassemble(std::string_view object);

}  // namespace sheen::driver
