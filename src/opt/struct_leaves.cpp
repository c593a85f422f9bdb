#include "opt/struct_leaves.h"

#include <algorithm>

namespace sheen::opt {

uint32_t StructLeaves::enter_field(TypeId type, uint32_t& leaf) {
  const std::vector<uint32_t>& starts = shape(type).field_starts;
  const auto field = static_cast<uint32_t>(std::ranges::upper_bound(starts, leaf) - starts.begin() - 1);
  leaf -= starts[field];
  return field;
}

const StructLeaves::Shape& StructLeaves::add_shape(TypeId id) {
  const Type& type = types_[id];
  auto made = std::make_unique<Shape>();
  made->leaves.reserve(types_.leaf_count(id));
  if (type.kind == TypeKind::Array) {
    for (const Leaf& leaf : of(type.element))
      made->leaves.push_back({types_.array(leaf.type, type.count), leaf.is_precise});
  } else if (type.kind == TypeKind::Struct) {
    made->field_starts.reserve(types_.fields(id).size());
    for (const iface::Field& field : types_.fields(id)) {
      made->field_starts.push_back(static_cast<uint32_t>(made->leaves.size()));
      for (const Leaf& leaf : of(field.type)) made->leaves.push_back({leaf.type, leaf.is_precise || field.is_precise});
    }
  } else {
    made->leaves.push_back({id, false});
  }
  if (id.index >= shapes_.size()) shapes_.resize(id.index + 1);
  return *(shapes_[id.index] = std::move(made));
}

}  // namespace sheen::opt
