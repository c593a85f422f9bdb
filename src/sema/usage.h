#pragma once

#include <optional>
#include <span>

#include "ast/ast.h"
#include "base/context.h"

namespace sheen::sema {

inline constexpr Warning kUninitialized{"uninitialized", false};

// Follows the code of a function that can run, and reports scalar `outputs` that are read or returned before any
// assignment. On request it does the same for locals, and reports constant subscripts that lie out of bounds.
void check_usage(Context& context, const ast::Ast& ast, const ast::Function& function, SourceLoc closing_brace,
                 std::span<const ast::VarId> outputs, bool tracks_locals, bool checks_bounds);

// The subscript's index, if that is a constant outside the array, vector or matrix.
std::optional<int64_t> stray_index(const ast::Ast& ast, const ast::Expr& subscript);
// Reports such an index, if there is one. Unless it `is_refused`, that is a warning.
void report_stray_index(Context& context, const ast::Ast& ast, const ast::Expr& subscript, bool is_refused);

}  // namespace sheen::sema
