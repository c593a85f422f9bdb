#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "spirv_validator.h"

namespace sheen::testing {

// What looks at each compiled shader on the way.
struct Observers {
  std::optional<SpirvValidator> validator;
  std::string digests;  // A line for each shader: the hash of its bytes, its file and its arguments.
};

// The test's text with the expectations that today's compiler would meet. docs/testing.md describes the format.
std::string refreshed_test(const std::filesystem::path& path, const std::string& text, Observers& observers);

}  // namespace sheen::testing
