#pragma once

#include "driver/result.h"

namespace sheen::driver {

// Runs one link of the invocation's libraries, or reports what is wrong with its arguments.
Result run_link(const Invocation& invocation, lex::FileReader& reader);

}  // namespace sheen::driver
