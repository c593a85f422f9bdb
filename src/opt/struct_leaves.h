#pragma once

// The leaves of a struct are its scalars, vectors, matrices and objects, at any depth, in order. An array of structs
// has the leaves of one element.

#include <memory>
#include <vector>

#include "opt/cloner.h"

namespace sheen::opt {

inline bool is_struct_under_arrays(const Types& types, TypeId type) {
  return types[types.innermost(type)].kind == TypeKind::Struct;
}

struct Leaf {
  TypeId type;  // Under the dimensions of all the arrays around it.
  bool is_precise;
};

class StructLeaves {
 public:
  explicit StructLeaves(Types& types) : types_(types) {}

  std::span<const Leaf> of(TypeId type) { return shape(type).leaves; }
  uint32_t count_before(TypeId type, uint32_t field) { return shape(type).field_starts[field]; }
  // The field that holds a leaf, which then counts from that field.
  uint32_t enter_field(TypeId type, uint32_t& leaf);

 private:
  struct Shape {
    std::vector<Leaf> leaves;
    std::vector<uint32_t> field_starts;
  };

  const Shape& shape(TypeId type) {
    return type.index < shapes_.size() && shapes_[type.index] ? *shapes_[type.index] : add_shape(type);
  }
  const Shape& add_shape(TypeId id);

  Types& types_;
  std::vector<std::unique_ptr<Shape>> shapes_;  // By type.
};

}  // namespace sheen::opt
