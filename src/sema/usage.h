#pragma once

#include <span>

#include "ast/ast.h"
#include "base/context.h"

namespace sheen::sema {

inline constexpr Warning kUninitialized{"uninitialized", false};

// Follows the code of a function that can run, and reports scalar `outputs` that are read or returned before any
// assignment. On request it does the same for locals, and reports constant subscripts that lie outside their arrays.
void check_usage(Context& context, const ast::Ast& ast, const ast::Function& function, SourceLoc closing_brace,
                 std::span<const ast::VarId> outputs, bool tracks_locals, bool checks_bounds);

// Reports the subscript if its index is a constant outside the array.
void check_array_bounds(Context& context, const ast::Ast& ast, const ast::Expr& subscript);

}  // namespace sheen::sema
