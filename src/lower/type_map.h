#pragma once

#include <map>
#include <span>
#include <vector>

#include "ast/ast.h"
#include "base/sparse_map.h"
#include "ir/module.h"

namespace sheen::lower {

// Where a field of a record is stored. Neighbouring bit-fields share one integer.
struct FieldSlot {
  uint32_t index = 0;
  uint8_t bit_offset = 0;
  uint32_t objects_before = 0;  // In the earlier fields.
};

// Gives the IR's type for each of the AST's.
class TypeMap {
 public:
  TypeMap(const ast::Ast& ast, ir::Module& module)
      : ast_(ast), module_(module), whole_(module.context.arena), data_(module.context.arena) {}

  Scalar scalar(Scalar source) const;
  ir::TypeId type(ast::TypeId source) { return convert(source, View::Whole).type; }
  FieldSlot slot(ast::TypeId record, uint32_t field) { return convert(record, View::Whole).slots[field]; }

  // The same without objects, as a constant buffer holds a uniform. None if nothing else remains. For DXIL a struct
  // keeps them: they take no room, but can move what follows to a new row.
  ir::TypeId data_type(ast::TypeId source);
  FieldSlot data_slot(ast::TypeId record, uint32_t field) { return convert(record, data_view(record)).slots[field]; }
  // Inside a uniform struct, DXC binds each object on its own; for Vulkan, an array of objects stays whole.
  bool is_bound_whole(ast::TypeId source) const;
  // How many such bindings it has. Saturates.
  uint32_t object_count(ast::TypeId source);

  // Of the matrix that a type is, holds in arrays, or has as a buffer's element.
  bool is_row_major(ast::TypeId source) const;
  // Whether -Zpr makes a buffer's bare matrices row-major. As in DXC, nothing else does where a buffer is used: SPIR-V
  // goes by its declaration instead, but one from a heap has none.
  bool has_rows_by_option(ast::TypeId buffer) const;
  bool is_one_vector(ast::TypeId source) const;
  // The `vk::ext_type` of that number.
  ir::TypeId numbered_type(uint32_t number);
  // Notes the capabilities and extensions that a declaration in use asks for.
  void require(const ast::Annotations& annotations);
  // Gives the opaque types their operands, which may lead back to them, and notes what their aliases ask for.
  void finish();

  iface::Field field(Symbol name, SourceLoc loc, ast::TypeId source, const ast::Annotations* annotations);

 private:
  enum class View : uint8_t { Whole, Data };
  struct Converted {
    ir::TypeId type;
    const FieldSlot* slots = nullptr;
    uint32_t object_count = 0;

    bool is_set() const { return type || slots != nullptr; }
  };

  SparseMap<ast::TypeId, Converted>& converted(View view) { return view == View::Whole ? whole_ : data_; }
  View data_view(ast::TypeId source);
  const Converted& convert(ast::TypeId source, View view) {
    const Converted& known = converted(view)[source];
    return known.is_set() ? known : convert_anew(source, view);
  }
  const Converted& convert_anew(ast::TypeId source, View view);
  Converted convert_object(const ast::Type& object);
  ir::TypeId declare_opaque(ast::TypeId source);
  iface::Opaque::Operand convert_operand(ast::TypeId operand);
  Converted convert_record(ast::TypeId source, View view);

  const ast::Ast& ast_;
  ir::Module& module_;
  SparseMap<ast::TypeId, Converted> whole_;
  SparseMap<ast::TypeId, Converted> data_;
  std::vector<ast::TypeId> opaques_;  // Those that `finish` completes.
  std::map<uint32_t, ir::TypeId> numbered_types_;
};

// Whether the IR keeps values of the type in memory.
inline ir::Flags coherence_of(const ast::Qualifiers& qualifiers) {
  return (qualifiers.globally_coherent ? ir::kCoherent : 0) | (qualifiers.reorder_coherent ? ir::kReorderCoherent : 0);
}

inline bool is_aggregate(const ast::Type& type) {
  return type.kind == ast::TypeKind::Array || type.kind == ast::TypeKind::Record ||
         (type.kind == ast::TypeKind::Object && is_patch(type.object));
}

}  // namespace sheen::lower
