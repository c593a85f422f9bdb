#pragma once

// The values that a program's `put` calls record.

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "execution/compiler.h"
#include "execution/machine/machine.h"

namespace sheen::execution {

// For each thread, the values in the order of their recording, in their shortest spelling. A zero has no sign.
using ThreadValues = std::vector<std::vector<std::string>>;
// By source line.
using Records = std::map<uint32_t, ThreadValues>;

// Lines that no source has stand for a mesh shader's outputs, and for the words that changed in kWatchedSlot.
inline constexpr uint32_t kMeshLine = 999999;
inline constexpr uint32_t kWatchedLine = 1000000;
// `put_per_target` counts its lines from kWatchedLine.
inline bool is_per_target(uint32_t line) { return line >= kWatchedLine; }

// What the buffers hold when a program begins.
Buffers initial_buffers();

// Compiles and runs. Throws std::runtime_error.
Records execute(const std::string& source, const Configuration& configuration);

// As a test's comments have them: `1 2`, or `1 | 2 | 3 | 4` where the threads differ.
std::string to_text(const ThreadValues& values);

}  // namespace sheen::execution
