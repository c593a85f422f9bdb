#pragma once

// The values that a program's `put` calls record.

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "execution/compiler.h"
#include "execution/machine/machine.h"

namespace sheen::execution {

// For each thread, the values in the order of their recording, in their shortest spelling. A zero has no sign.
using ThreadValues = std::array<std::vector<std::string>, kThreads>;
// By source line.
using Records = std::map<uint32_t, ThreadValues>;

// Compiles and runs. Throws std::runtime_error.
Records execute(const std::string& source, const Configuration& configuration);

// As a test's comments have them: `1 2`, or `1 | 2 | 3 | 4` where the threads differ.
std::string to_text(const ThreadValues& values);

}  // namespace sheen::execution
