#pragma once

#include "dxil/bitcode/module.h"
#include "dxil/reflection/reflection.h"

namespace sheen::dxil {

// Fills in `bindings` and `buffers`. False if the types nest too deeply or repeat too often to be real.
bool reflect_resources(const bc::Module& module, Reflection& result);

}  // namespace sheen::dxil
