#pragma once

// The IR passes that only DXIL needs.

#include "ir/module.h"

namespace sheen::dxil {

// What a ConstantRow holds.
inline constexpr uint32_t kRowBytes = 16;

// Does what `opt::scalarize` does. It also replaces access to buffers and mesh indices through pointers, and queries of
// a resource's size, with the operations at the end of ir/ops.def.
void scalarize_and_expand_buffers(ir::Module& module);

// After the optimiser. Removes the functions of a library that are no longer called, and the one that initialises its
// statics if that is left with nothing to do.
void prune_functions(ir::Module& module);

// After the optimiser. Leaves each variable a scalar or a one-dimensional array of scalars, unless it holds a struct or
// its address is passed on. Makes the column of every stage input and output constant, and the row of a render target.
// A load from a constant address out of bounds gives zero, and a store there does nothing.
void flatten_memory(ir::Module& module);

}  // namespace sheen::dxil
