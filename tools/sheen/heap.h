#pragma once

namespace sheen::tool {

// Page faults are a fifth of a large compile's time. This tells the C library to keep the memory that it has, and
// to use huge pages.
void prepare_heap();

}  // namespace sheen::tool
