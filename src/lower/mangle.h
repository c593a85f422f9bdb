#pragma once

#include <string>
#include <string_view>

#include "ast/ast.h"

namespace sheen::lower {

// A function's symbol in a library, as if it were called `name`: Microsoft's C++ mangling, after the byte 1 with
// which LLVM marks a name that is final.
std::string mangle(const ast::Ast& ast, ast::FunctionId function, std::string_view name);

}  // namespace sheen::lower
