// The shared libraries' `new` and `delete`. Each library holds its own copy of the C++ runtime and exports none of it,
// so no block passes between these and the program's.

#include "spare_blocks.h"

#ifdef __cpp_sized_deallocation

namespace {
constinit thread_local sheen::tool::SpareBlocks spare_blocks;
}  // namespace

void* operator new(size_t size) { return spare_blocks.allocate(size); }
void operator delete(void* block, size_t size) noexcept { spare_blocks.release(block, size); }
void operator delete(void* block) noexcept { std::free(block); }

#endif
