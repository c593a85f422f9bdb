#pragma once

#include <string>
#include <vector>

#include "editor/meaning.h"

namespace sheen::editor {

// The shader model, stages and feature flags that Direct3D asks of a call of this function, from DXIL's table of
// operations. A function of the program needs all that its text calls. Empty if nothing is needed.
std::vector<std::string> describe_needs(const ast::Ast& ast, const Meaning& function);

}  // namespace sheen::editor
