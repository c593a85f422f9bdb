#pragma once

#include "spirv/backend.h"

namespace sheen::spirv {

// Reports what Vulkan cannot do with a module as lowering left it, so that the verdict does not depend on what
// turns out to be dead. The emitter reports the rest.
void check_module(Backend& backend);

}  // namespace sheen::spirv
