#pragma once

// Page faults would be a large part of a compile's time. These are hints to the system, which may ignore them.

namespace sheen::tool {

// Has the command's code cached in huge pages, each of which later runs then map in one step.
void prepare_code();

// Tells `malloc` to keep freed memory, which it would otherwise hand back to the system and soon fault in again.
void keep_freed_memory();

}  // namespace sheen::tool
