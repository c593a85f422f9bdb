#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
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
  bool has_debug_info = false;
  std::string program;  // A command with DXC's syntax to use instead of Sheen. It defines IS_WITNESS.
  // The source is two libraries, by whether LIBRARY is 0 or 1. Sheen compiles them, and `program` only links.
  bool is_linked = false;
  std::string validator;  // A command with dxv's syntax, which must accept the libraries and what is linked.
};

// Both targets, with and without optimisation.
std::vector<Configuration> basic_configurations();

// The words after `// NAME:`, if one of the comment lines that a source begins with starts so.
std::optional<std::vector<std::string>> header_line(const std::string& source, std::string_view name);

// Four, or what `-DTHREADS=` says.
uint32_t thread_count(const std::string& source);

// Compiles a source that includes prelude.hlsli. `// ARGS:` adds arguments, and `// SPIRV:` gives those for SPIR-V in
// place of -fvk-use-dx-layout. Throws std::runtime_error with the compiler's messages.
std::string compile(const std::string& source, const Configuration& configuration);

const std::string& prelude();
std::string read_file(const std::filesystem::path& path);

}  // namespace sheen::execution
