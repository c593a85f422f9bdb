#pragma once

#include <span>
#include <string>
#include <vector>

#include "driver/result.h"

namespace sheen::driver {

// The words of a command line that has these options.
std::vector<std::string> spell_arguments(std::span<const dxil::RecordedArgument> pairs);

// Compiles the sources in the debug file that `invocation` names, with its options and then `arguments`, from which the
// invocation was parsed. Replaces the invocation with the one that ran.
Result recompile(std::span<const std::string> arguments, Invocation& invocation);

}  // namespace sheen::driver
