#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "execution/compiler.h"

namespace sheen::execution {

// What a program does in one configuration.
struct Outcome {
  bool is_spirv = false;
  std::string failure;                     // Why there are no values.
  std::map<uint32_t, std::string> values;  // By line.
};

Outcome observe(const std::string& source, const Configuration& configuration);

// As `observe`, but from a folder of earlier outcomes if it has this one. An empty path keeps nothing.
Outcome observe_once(const std::string& source, const Configuration& configuration,
                     const std::filesystem::path& folder);

// How `actual` fails or differs, or nothing. Values that belong to a target count only if both are of that target.
std::string describe_difference(const Outcome& expected, const Outcome& actual);

// Runs a program in each configuration. Describes how each one fails, or differs from the first that runs, or from the
// first of its target; gives nothing if all agree. `firsts` gets that first outcome of each target.
std::string find_disagreement(const std::string& source, const std::vector<Configuration>& configurations,
                              std::vector<Outcome>* firsts = nullptr);

}  // namespace sheen::execution
