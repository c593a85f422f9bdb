#pragma once

// What an entry point, or a hull shader's patch function, may take and give in each stage.

#include "ast/ast.h"
#include "base/context.h"

namespace sheen::sema {

// Needs the patch function to have been chosen. Semantics are checked later, with the signatures.
void check_entry_parameters(Context& context, const ast::Ast& ast, ast::FunctionId entry, Stage stage);

}  // namespace sheen::sema
