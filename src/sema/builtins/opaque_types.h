#pragma once

#include "sema/builtins.h"

namespace sheen::sema {

// Checks the arguments of `vk::SpirvType` or a relative, and gives the one type that has them. Reports a fault and
// gives the error type.
ast::TypeId opaque_type(Context& context, ast::Ast& ast, BuiltinTables& tables, ast::OpaqueType written, SourceLoc loc);

// Whether the type is `vk::integral_constant` or `vk::Literal`, which are only operands.
bool is_only_operand(const ast::Ast& ast, ast::TypeId type);

// Whether it has a `vk::Literal` of anything but a constant. As in DXC, such a type may be named, but has no values.
bool has_faulty_literal(const ast::Ast& ast, ast::TypeId type);

}  // namespace sheen::sema
