#pragma once

// The locations of the stage inputs and outputs that are not built-ins.

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "interface/entry_point.h"
#include "spirv/environment.h"

namespace sheen::spirv {

struct Placement {
  std::optional<spv::BuiltIn> builtin;
  uint32_t location = 0;
  uint32_t component = 0;
  std::optional<uint32_t> blend_index;
  bool is_packed = false;               // Then each row of an array or matrix is a variable of its own.
  std::vector<uint32_t> row_locations;  // Only if other elements lie between the rows, which are then variables too.
};

// One for each element.
std::vector<Placement> place_elements(ir::Module& module, const iface::EntryPoint& entry, Environment& environment);

// A stage variable is made of `count` scalars or vectors of type `row`.
struct Rows {
  iface::TypeId row;
  uint32_t count = 1;
};
Rows rows_of(iface::Types& types, iface::TypeId type);

}  // namespace sheen::spirv
