// The shared libraries' `new` and `delete`. Each library holds its own copy of the C++ runtime and exports none of it,
// so no block passes between these and the program's. No thread owns anything, so a library can still be unloaded.

#include "base/spare_blocks.h"

#ifdef __cpp_sized_deallocation

using sheen::borrowed_spares;
using sheen::SpareBlocks;

void* operator new(size_t size) { return SpareBlocks::allocate(borrowed_spares, size); }
void operator delete(void* block, size_t size) noexcept { SpareBlocks::release(borrowed_spares, block, size); }
void operator delete(void* block) noexcept { std::free(block); }

#endif
