#pragma once

// The attributes of inline SPIR-V, and calls of the functions that stand for instructions.
//
// It passes opcodes and the like on as numbers. What they mean is the back end's to know.

#include "sema/checker.h"

namespace sheen::sema {

void apply_inline_attribute(Checker& c, const Attribute& attribute, ast::VulkanAnnotations& vk);
// Checks the attributes of a `typedef` or `using`, and notes what they ask for.
void annotate_alias(Checker& c, TypeId type, std::span<const Attribute> attributes);
void check_inline_global(Checker& c, const ast::Variable& variable, const Declaration& declaration);
// At the end of the file.
void check_builtin_directions(Checker& c);

// The argument of a parameter with [[vk::ext_reference]].
ExprId pass_reference(Checker& c, ExprId argument, TypeId to);
// An instruction may reach what its pointers point to, so their templates must be instantiated.
void complete_pointees(Checker& c, TypeId type, SourceLoc loc);

}  // namespace sheen::sema
