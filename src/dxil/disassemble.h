#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace sheen::dxil {

// A container's listing in DXC's form: tables of its interface in comments, then the program as LLVM 3.7 assembly.
// Also takes a debug file, or a module with or without its part's header. Empty if it is malformed or holds no program.
std::string disassemble(std::span<const uint8_t> bytes);

}  // namespace sheen::dxil
