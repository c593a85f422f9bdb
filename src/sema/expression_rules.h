#pragma once

// Rules that look at a finished expression, and only report.

#include "ast/ast.h"
#include "base/diagnostics.h"

namespace sheen::sema {

// For what Sheen could compile but DXC refuses. It is an error by default, so that a shader builds with both.
inline constexpr Warning kNotPortable{.name = "portability", .is_error = true};

// `value` stands as a statement.
void check_unused_result(Diagnostics& diags, const ast::Ast& ast, ast::ExprId value);
// Reports a variable that one operand changes while another uses it, as in `i++ + i`.
void check_sequencing(Diagnostics& diags, const ast::Ast& ast, ast::ExprId value);
// `value` is constant, and stands where the language wants an integer constant.
void check_constant_form(Diagnostics& diags, const ast::Ast& ast, ast::ExprId value);

}  // namespace sheen::sema
