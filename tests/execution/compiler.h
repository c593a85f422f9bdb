#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace sheen::execution {

// One way to compile a program.
struct Configuration {
  std::string_view name;
  bool is_spirv = false;
  bool is_optimized = true;
  bool folds_constants = false;  // `opaque` hides nothing.
  std::string program;           // A command with DXC's syntax to use instead of Sheen.
};

// Both targets, with and without optimisation.
std::vector<Configuration> basic_configurations();

// Compiles a source that includes prelude.hlsli, with the arguments that a first line `// ARGS: ...` adds. Throws
// std::runtime_error with the compiler's messages.
std::string compile(const std::string& source, const Configuration& configuration);

std::string read_file(const std::filesystem::path& path);

}  // namespace sheen::execution
