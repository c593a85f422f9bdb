#pragma once

#include "ast/ast.h"
#include "ir/module.h"

namespace sheen::lower {

// Translates the entry point, or a library's shaders and exports, and what they reach.
void lower(const ast::Ast& ast, ir::Module& module);

}  // namespace sheen::lower
