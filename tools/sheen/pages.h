#pragma once

// Page faults would be a large part of a compile's time. These are hints to the system, which may ignore them.

#include <cstddef>
#include <span>

namespace sheen::tool {

inline constexpr size_t kPageBytes = 4 << 10;

// Has the first 2 MB of the command cached as one huge page, which later runs then map in one step.
void prepare_code();

// Has whole pages made writable in one step.
void prepare_pages(std::span<std::byte> pages);

// Tells the C library to keep the memory that it has, and to use huge pages.
void prepare_heap();

}  // namespace sheen::tool
