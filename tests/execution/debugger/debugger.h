#pragma once

// Runs a program with debug info, and reads its variables as a debugger would: from the output alone. It watches one
// thread, and pauses wherever `put` stores a record.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "execution/compiler.h"

namespace sheen::execution {

inline constexpr uint32_t kWatchedThread = 1;
inline constexpr std::string_view kUnknown = "?";

struct ShownScalar {
  std::string fields;  // Those that lead to it, each after a dot.
  std::string text;    // kUnknown where the debugger has no value.
};

struct ShownVariable {
  std::string name;
  std::vector<ShownScalar> scalars;  // Without its objects.
};

struct ShownFrame {
  std::string function;
  uint32_t line = 0;
  std::vector<ShownVariable> variables;  // Those in scope and declared on earlier lines, the innermost last.
};

struct Pause {
  std::vector<ShownFrame> stack;       // From the entry point inwards.
  std::vector<ShownVariable> globals;  // Those in memory.
};

// By the address of the record, and so in the order of time.
using Pauses = std::map<uint32_t, Pause>;

// Lavapipe is slow to compile what reads many variables. With a budget of scalars, only some places in the code pause,
// and none shows globals. Throws std::runtime_error, also where DXIL's records mean one thing to a debugger that
// replays them and another to one that reads them in the order of the code.
Pauses debug(const std::string& source, Configuration configuration, std::optional<uint32_t> budget = {});

}  // namespace sheen::execution
