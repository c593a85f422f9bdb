#pragma once

#include "ast/ast.h"
#include "base/sparse_map.h"
#include "ir/debug.h"
#include "lower/type_map.h"

namespace sheen::lower {

// Gives a debugger's type for each of the AST's.
class DebugTypes {
 public:
  DebugTypes(const ast::Ast& ast, TypeMap& types, ir::Module& module)
      : ast_(ast), types_(types), module_(module), debug_(*module.debug), known_(module.context.arena) {}

  ir::DebugTypeId of(ast::TypeId source);  // None for void.
  ir::DebugTypeId array(ir::DebugTypeId element, uint32_t length);
  ir::DebugTypeId record(ir::DebugType type, std::span<const ir::DebugMember> members);
  std::span<const ir::DebugArgument> arguments(std::span<const ast::TemplateArgument> source);

 private:
  ir::DebugTypeId make(ast::TypeId source);
  ir::DebugTypeId scalar(Scalar source);
  ir::DebugTypeId numeric(const ast::Type& source, ir::DebugType type);
  ir::DebugTypeId declared_record(ast::TypeId source, ir::DebugType type);

  const ast::Ast& ast_;
  TypeMap& types_;
  ir::Module& module_;
  ir::DebugInfo& debug_;
  SparseMap<ast::TypeId, ir::DebugTypeId> known_;
  std::array<ir::DebugTypeId, kScalarCount> scalars_;
};

}  // namespace sheen::lower
