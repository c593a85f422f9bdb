#pragma once

#include <string_view>

#include "lower/program.h"

namespace sheen::lower {

// Adds an entry point: a function that reads the stage's inputs, calls `source` and writes the outputs.
void lower_entry(Program& program, ast::FunctionId source, Stage stage, std::string_view name);

}  // namespace sheen::lower
