#pragma once

#include <cstdint>
#include <optional>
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

// Counts a batch's permutations and their size against its limits.
class Budget {
 public:
  static constexpr size_t kMostPermutations = 1'000'000;

  // Describes the limit that they would pass, if there is one.
  std::optional<std::string> spend(size_t permutations, size_t bytes_of_each);

 private:
  size_t permutations_ = 0;
  size_t bytes_ = 0;
};

struct ConfigError {
  uint32_t line;
  std::string text;
};

struct Config {
  std::vector<Permutation> permutations;
  std::vector<ConfigError> errors;
};

std::string_view trimmed(std::string_view text);

// Every line of `text` ends in '\n'. docs/batch.md describes the format.
Config parse_config(std::string_view text);

}  // namespace sheen::batch
