#pragma once

#include "ast/ast.h"

namespace sheen::sema {

// Whether control can reach the end of the statement, counting only constant conditions as known.
bool can_complete(const ast::Ast& ast, ast::StmtId statement);

}  // namespace sheen::sema
