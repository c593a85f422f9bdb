#pragma once

// What the code of a module that was read or assembled uses and needs. A compile finds the same in its IR.

#include <vector>

#include "dxil/container/parts.h"

namespace sheen::dxil {

struct CodeSummary {
  // Those that are defined, and the imports that they call. Each `source` is the function's index in the module.
  std::vector<FunctionSummary> functions;
  ShaderFlags flags;  // Of the module, without those that only options and attributes set.
};

// Both take a shader in which `find_declaration_fault` finds nothing.
CodeSummary summarize_code(const DeclaredShader& shader, std::span<const DescribedSubobject> subobjects);
// Of the variables that any function uses.
uint32_t group_shared_bytes_of(const DeclaredShader& shader);

}  // namespace sheen::dxil
