#pragma once

// HLSL's operators on scalars, vectors and matrices. Both operands have one type.

#include "ast/ast.h"
#include "ir/builder.h"

namespace sheen::lower {

ir::Value apply_unary(ir::Builder& builder, ast::Operator op, ir::Value operand);
ir::Value apply_binary(ir::Builder& builder, ast::Operator op, ir::Value left, ir::Value right);
// The condition is a scalar, or has the shape of the other two.
ir::Value apply_select(ir::Builder& builder, ir::Value condition, ir::Value if_true, ir::Value if_false);

// Splats, truncates or reshapes, and converts the components.
ir::Value convert_numeric(ir::Builder& builder, ir::Value value, ir::TypeId to);

}  // namespace sheen::lower
