#pragma once

namespace sheen::tool {

// From now on the process has one thread, and `new` takes its blocks from a pool that suits one compile.
void prepare_heap_for_one_compile();

}  // namespace sheen::tool
