#pragma once

#include <string>
#include <vector>

#include "execution/compiler.h"

namespace sheen::execution {

// Runs a program in each configuration. Describes how each one fails, or differs from the first that runs; gives
// nothing if all agree.
std::string find_disagreement(const std::string& source, const std::vector<Configuration>& configurations);

}  // namespace sheen::execution
