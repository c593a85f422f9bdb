#pragma once

// The IR passes that only DXIL needs.

#include "ir/module.h"

namespace sheen::dxil {

// What a ConstantRow holds.
inline constexpr uint32_t kRowBytes = 16;

// Before inlining, in an offline library. Functions that other libraries call or define take a struct or array that
// holds resources as one pointer for each part.
void spread_resources(ir::Module& module);

// After `opt::prepare`, in a library. Keeps from its calls to and from other libraries what DXC's linker cannot inline.
void ease_linking(ir::Module& module);

// Does what `opt::scalarize` does. It also replaces access to buffers and mesh indices through pointers, and queries of
// a resource's size, with the operations at the end of ir/ops.def.
void scalarize_and_expand_buffers(ir::Module& module);

// After the optimiser. Removes the functions of a library that are no longer called, and the one that initialises its
// statics if that is left with nothing to do.
void prune_functions(ir::Module& module);

// In place of `opt::legalize_resources`, for an offline library, where only a linker can tell which resource is which.
// Resources stay values that pass through calls, memory and params, and each operation opens the one that it is given.
void open_handles(ir::Module& module);

// After the optimiser. Leaves each variable a scalar or a one-dimensional array of scalars, unless it holds a struct or
// its address is passed on. Makes the column of every stage input and output constant, and the row of a render target.
// A load from a constant address out of bounds gives zero, and a store there does nothing.
void flatten_memory(ir::Module& module);

}  // namespace sheen::dxil
