#pragma once

// The steps of validating a module. Each relies on those before it having reported nothing.

#include <optional>
#include <string>

#include "base/diagnostics.h"
#include "dxil/container/container.h"
#include "dxil/container/parts.h"

namespace sheen::dxil {

struct DeclarationFault {
  bc::NodeRef node;  // None if something is missing.
  std::string text;
};
// The first thing in the metadata that no part could describe.
std::optional<DeclarationFault> find_declaration_fault(const DeclaredShader& shader);

void check_declarations(Diagnostics& diags, const DeclaredShader& shader);
void check_code(Diagnostics& diags, const DeclaredShader& shader);
void check_flags(Diagnostics& diags, const DeclaredShader& shader);
void check_parts(Diagnostics& diags, const DeclaredShader& shader, std::span<const Part> parts);

// PSV0 and RDAT, for `check_parts`.
void check_pipeline_state(Diagnostics& diags, const DeclaredShader& shader, std::span<const uint8_t> part);
void check_runtime_data(Diagnostics& diags, const DeclaredShader& shader, std::span<const uint8_t> part);

}  // namespace sheen::dxil
