#pragma once

#include <filesystem>
#include <string>

#include "spirv_validator.h"

namespace sheen::testing {

// The test's text with the expectations that today's compiler would meet. docs/testing.md describes the format.
// The validator, if there is one, checks each SPIR-V module on the way.
std::string refreshed_test(const std::filesystem::path& path, const std::string& text, SpirvValidator* validator);

}  // namespace sheen::testing
