#pragma once

// The heaps of SPV_EXT_descriptor_heap: two built-in variables without a type, and without a binding.

#include "spirv/code.h"
#include "spirv/descriptors.h"

namespace sheen::spirv {

// A pointer to one descriptor.
SpvId native_heap_element(Code& code, Writer& writer, const Descriptor& descriptor, SpvId index);

}  // namespace sheen::spirv
