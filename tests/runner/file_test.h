#pragma once

#include <filesystem>
#include <string>

namespace sheen::testing {

// The test's text with the expectations that today's compiler would meet. docs/testing.md describes the format.
std::string refreshed_test(const std::filesystem::path& path, const std::string& text);

}  // namespace sheen::testing
