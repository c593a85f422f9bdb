#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

namespace sheen::reflect {

// What an application must know to use a SPIR-V module, as docs/command-line.md describes it. None if the module
// is malformed.
std::optional<std::string> spirv_json(std::span<const uint32_t> words);

}  // namespace sheen::reflect
