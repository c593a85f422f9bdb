#pragma once

// Links libraries at the level of the IR. What comes out is a module as lowering might have left it, had all the code
// stood in one source, and the back end compiles it as any other.

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "base/sources.h"
#include "ir/module.h"

namespace sheen::link {

struct Input {
  std::string_view name;
  std::span<const uint8_t> data;    // What a Snapshot gave.
  std::vector<SourceFile> sources;  // For data with places: the real files of its compile, in order.
};

// Fills an empty module with the shader or library that `options` asks for. They are those of the module's context,
// and gain what the libraries were compiled with.
void link(std::span<const Input> inputs, ir::Module& module, Options& options);

}  // namespace sheen::link
