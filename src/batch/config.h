#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sheen::batch {

// One combination of a line's `{a,b}` choices.
struct Permutation {
  uint32_t line = 0;
  std::vector<std::string> arguments;
  std::string choices;  // The arguments that vary within the line, as chosen here.
};

struct ConfigError {
  uint32_t line;
  std::string text;
};

struct Config {
  std::vector<Permutation> permutations;
  std::vector<ConfigError> errors;
};

// Every line of `text` ends in '\n'. docs/batch.md describes the format.
Config parse_config(std::string_view text);

}  // namespace sheen::batch
