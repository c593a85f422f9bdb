#pragma once

#include "ast/ast.h"
#include "base/sparse_map.h"
#include "ir/module.h"
#include "lower/type_map.h"

namespace sheen::lower {

// Where the parts of a uniform variable are bound.
struct UniformBinding {
  ir::GlobalId buffer;  // The constant buffer that holds its data, if it has any.
  uint32_t field = 0;   // Its place there; none of the buffer's fields if `fills_buffer`.
  bool fills_buffer = false;
  // The objects of a struct are consecutive globals, in the order of its members.
  ir::GlobalId first_object;
  bool is_one_binding = false;  // An object, or an array of them, outside any struct or cbuffer.
  ir::GlobalId first_member;    // For DXIL: the first of its objects that a struct or constant buffer holds.
};

using UniformBindings = SparseMap<ast::VarId, UniformBinding>;

// Adds every resource, constant buffer and subobject to the module.
UniformBindings declare_uniforms(const ast::Ast& ast, TypeMap& types, ir::Module& module);

bool is_specialization_constant(const ast::Variable& variable, const TargetInfo& target);

}  // namespace sheen::lower
