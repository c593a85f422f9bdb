#pragma once

// DXC acts on `[unroll]` only where it can move the loop's test to the end of the body. Any other loop runs in full
// without a message, whatever its hint and count, and shaders have come to depend on that.

#include "ast/ast.h"
#include "base/options.h"

namespace sheen::lower {

// Whether `[unroll(n)]` limits the loop to n runs of its body.
bool count_is_limit(const ast::Ast& ast, const ast::Stmt& loop, const Options& options);
// Whether it is an error if this `[unroll]` loop has no known bound. In doubt it is not.
bool must_be_unrolled(const ast::Ast& ast, const ast::Stmt& loop, const Options& options);

}  // namespace sheen::lower
