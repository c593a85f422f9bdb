#pragma once

// Which part of a signature element a pointer to a stage input or output names.

#include <cstdint>

#include "base/small_vector.h"
#include "ir/module.h"

namespace sheen::dxil {

struct StageSlot {
  struct RowStep {
    ir::Value index;
    uint32_t rows;
  };

  uint32_t entry = 0;
  uint32_t element = 0;
  ir::Value vertex;  // The index in the port's outer array, if it has one.
  // Within the element, the row is `row` plus each step's index times its rows.
  uint32_t row = 0;
  SmallVector<RowStep, 4> dynamic_rows;
  uint32_t column = 0;
  // Until `flatten_memory` has run, the column may not be constant. This is then the position, in the pointer's
  // path, of the index that picks it.
  int32_t dynamic_column = -1;
};

// `pointer` leads to a scalar in a global of the Input or Output space.
StageSlot locate_stage_slot(const ir::Module& module, const ir::Body& body, ir::Value pointer);

}  // namespace sheen::dxil
