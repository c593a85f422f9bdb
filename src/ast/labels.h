#pragma once

#include <span>

#include "ast/ast.h"
#include "base/small_vector.h"

namespace sheen::ast {

// The `case` and `default` labels among these statements and inside them, in order, but for those of inner switches.
SmallVector<StmtId> labels_of(const Ast& ast, std::span<const StmtId> statements);

}  // namespace sheen::ast
