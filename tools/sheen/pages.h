#pragma once

// Page faults would be a large part of a compile's time. These are hints to the system, which may ignore them.

namespace sheen::tool {

// Has the first 2 MB of the command cached as one huge page, which later runs then map in one step.
void prepare_code();

// Tells the C library to keep the memory that it has, and to use huge pages.
void prepare_heap();

}  // namespace sheen::tool
