#pragma once

// Each command takes the arguments after its name and returns the exit status.

#include <span>
#include <string>

namespace sheen::tool {

int compile_command(std::span<const std::string> arguments);
int reflect_command(std::span<const std::string> arguments);
int lsp_command(std::span<const std::string> arguments);
int batch_command(std::span<const std::string> arguments);
int farm_command(std::span<const std::string> arguments);
int shadermake_command(std::span<const std::string> arguments);

}  // namespace sheen::tool
