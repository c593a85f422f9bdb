#pragma once

// Compound mathematics in terms of the scalar operations that DXIL has. Constants are folded this way too.

#include <array>
#include <cstdint>

#include "ir/builder.h"

namespace sheen::ir {

// The scalars of a number, vector or matrix, row by row. To a lanewise operation, a long vector may be one lane.
using Lanes = SmallVector<Value, 16>;

// Takes an operation with the trait kCompound.
// `columns` is that of the first operand. A Dot of halves or floats remains one unless its operands are constant.
Lanes expand(Builder& builder, Op op, uint32_t columns, const std::array<Lanes, 3>& operands);

}  // namespace sheen::ir
