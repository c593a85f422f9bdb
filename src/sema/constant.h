#pragma once

#include <cstdint>
#include <optional>

#include "ast/ast.h"

namespace sheen::sema {

// The value of a constant scalar expression, looking through `const` variables, their components and the
// intrinsics that DXC folds. None if it is not constant.
std::optional<int64_t> evaluate_integer(const ast::Ast& ast, ast::ExprId expr);
std::optional<double> evaluate_float(const ast::Ast& ast, ast::ExprId expr);

}  // namespace sheen::sema
