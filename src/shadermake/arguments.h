#pragma once

#include <string>
#include <vector>

#include "shadermake/options.h"

namespace sheen::shadermake {

// What ShaderMake would ask of DXC for the line, but for the output files.
std::vector<std::string> compiler_arguments(const LineOptions& line, const CommandOptions& command);

// Makes the folders of sources and includes absolute, as they are in ShaderMake's messages and debug info.
void resolve_folders(CommandOptions& command);

}  // namespace sheen::shadermake
