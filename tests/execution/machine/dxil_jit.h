#pragma once

#include <llvm-c/Core.h>

#include <functional>
#include <string_view>

#include "execution/machine/machine.h"

namespace sheen::execution {

std::string_view name_of(LLVMValueRef value);

// As `run_dxil`, for the program in this part of the container. `prepare` may change it, once it is read and verified.
void run_dxil_part(std::string_view container, std::string_view part, uint32_t threads, Buffers& buffers,
                   const std::function<void(LLVMModuleRef)>& prepare);

}  // namespace sheen::execution
