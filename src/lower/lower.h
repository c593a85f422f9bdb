#pragma once

#include <vector>

#include "ast/ast.h"
#include "ir/module.h"

namespace sheen::lower {

// Translates the entry point, or a library's shaders and exports, and what they reach. Gives the functions whose
// bodies it read.
std::vector<ast::FunctionId> lower(const ast::Ast& ast, ir::Module& module);

// Whether its bindings depend on the text of functions that are called only where control never goes, and so were not
// lowered.
bool orders_member_resources(const ir::Module& module);

}  // namespace sheen::lower
