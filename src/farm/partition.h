#pragma once

// Decides which permutations travel together.

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "batch/inputs.h"

namespace sheen::farm {

// What preprocessing tells of a permutation.
struct Survey {
  batch::SharedInputs inputs;  // Null if it is to go in no bundle.
  std::string settings;        // A hash of its options, but for -D and -I.
  std::string code;            // A hash of its tokens.
  std::string key;             // Its task's.
  size_t tokens = 0;
};

// Gives the positions of each bundle's permutations. A change to some permutations leaves the bundles of the others as
// they are, unless one becomes small enough to join its neighbour.
std::vector<std::vector<size_t>> partition(std::span<const Survey> surveys, uint32_t most_milliseconds);

}  // namespace sheen::farm
