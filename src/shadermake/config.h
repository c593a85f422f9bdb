#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "batch/config.h"

namespace sheen::shadermake {

// The permutations' arguments are still in ShaderMake's words, and none is without any.
struct Config : batch::Config {
  std::vector<batch::ConfigError> warnings;
};

// Every line of `text` ends in '\n'. The defines are those of the command line.
Config parse_config(std::string_view text, std::span<const std::string> defines);

}  // namespace sheen::shadermake
