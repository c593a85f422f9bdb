#pragma once

// When two compiles have one output: if both follow from their tokens, and their tokens and settings are equal.

#include <string>

#include "driver/compilation.h"

namespace sheen::driver {

bool follows_from_tokens(const Invocation& invocation);

// All else that bears on the output, but for the files that `ContainerEdits` names. After preprocessing.
std::string settings_of(const Invocation& invocation, const Compilation& compilation);

// Quick to work out, but it serves only within one workspace, and equal tokens may have different keys.
std::string output_key(const Invocation& invocation, const Compilation& compilation);

}  // namespace sheen::driver
