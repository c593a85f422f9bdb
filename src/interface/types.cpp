#include "interface/types.h"

#include <fmt/core.h>

#include <algorithm>

namespace sheen::iface {

Types::Types(Arena& arena) : structs_(arena), opaques_(arena) {
  intern({});
  for (const Scalar s : {Scalar::Bool, Scalar::Int32, Scalar::Uint32, Scalar::Float32}) scalar(s);
}

TypeId Types::intern(const Type& type) {
  const uint64_t shape = uint32_t(type.kind) | uint32_t(type.scalar) << 4 | type.rows << 10 |
                         uint32_t(type.object) << 18 | uint32_t(type.access) << 26 | uint64_t{type.columns} << 32;
  return index_.intern(
      hash_words(shape, uint64_t{type.element.index} << 32 | type.count), [&](TypeId id) { return types_[id] == type; },
      [&] { return types_.add(type); });
}

TypeId Types::add_vector(Scalar s, uint32_t length) {
  const TypeId type =
      intern({.kind = length == 1 ? TypeKind::Scalar : TypeKind::Vector, .scalar = s, .columns = uint16_t(length)});
  if (length <= kShortVectorLength) vectors_[static_cast<size_t>(s)][length] = type;
  return type;
}

TypeId Types::add_pointer(TypeId pointee) {
  pointers_.resize(size());
  return pointers_[pointee.index] = intern({.kind = TypeKind::Pointer, .element = pointee});
}

TypeId Types::matrix(Scalar s, uint32_t rows, uint32_t columns) {
  return intern({.kind = TypeKind::Matrix, .scalar = s, .rows = uint8_t(rows), .columns = uint16_t(columns)});
}

TypeId Types::add_struct(Struct declaration) {
  uint64_t leaves = 0;
  declaration.holds_object = declaration.holds_opaque = declaration.holds_precise = false;
  for (const Field& field : declaration.fields) {
    leaves += leaf_count(field.type);
    declaration.holds_object |= holds_object(field.type);
    declaration.holds_opaque |= holds_opaque(field.type);
    declaration.holds_precise |= field.is_precise || holds_precise(field.type);
  }
  declaration.leaf_count = static_cast<uint32_t>(std::min<uint64_t>(leaves, UINT32_MAX));
  return intern({.kind = TypeKind::Struct, .count = structs_.add(declaration).index});
}

TypeId Types::with_scalar(TypeId numeric, Scalar s) {
  Type type = types_[numeric];
  if (type.kind == TypeKind::Scalar || type.kind == TypeKind::Vector) return vector(s, type.columns);
  type.scalar = s;
  return intern(type);
}

uint32_t Types::member_count(TypeId type) const {
  const Type& composite = types_[type];
  switch (composite.kind) {
    case TypeKind::Vector: return composite.columns;
    case TypeKind::Matrix: return composite.rows;
    case TypeKind::Array: return composite.count;
    case TypeKind::Struct: return uint32_t(fields(type).size());
    default: return 0;
  }
}

TypeId Types::member(TypeId type, uint32_t index) {
  const Type& composite = types_[type];
  switch (composite.kind) {
    case TypeKind::Vector: return scalar(composite.scalar);
    case TypeKind::Matrix: return vector(composite.scalar, composite.columns);
    case TypeKind::Struct: return fields(type)[index].type;
    default: return composite.element;
  }
}

TypeId Types::innermost(TypeId type) const {
  while (types_[type].kind == TypeKind::Array) type = types_[type].element;
  return type;
}

uint32_t Types::flat_length(TypeId type) const {
  uint64_t length = 1;
  for (; types_[type].kind == TypeKind::Array; type = types_[type].element) {
    length = std::min<uint64_t>(length * types_[type].count, Type::kUnbounded);
  }
  return uint32_t(length);
}

uint32_t Types::leaf_count(TypeId type) const {
  type = innermost(type);
  return types_[type].kind == TypeKind::Struct ? struct_of(type).leaf_count : 1;
}

bool Types::holds_precise(TypeId type) const {
  type = innermost(type);
  return types_[type].kind == TypeKind::Struct && struct_of(type).holds_precise;
}

bool Types::holds_object(TypeId type) const {
  type = innermost(type);
  return types_[type].kind == TypeKind::Struct ? struct_of(type).holds_object : types_[type].kind == TypeKind::Object;
}

bool Types::holds_opaque(TypeId type) const {
  type = innermost(type);
  return types_[type].kind == TypeKind::Struct ? struct_of(type).holds_opaque : types_[type].kind == TypeKind::Opaque;
}

std::string Types::name(TypeId type) const {
  std::string dimensions;
  for (; types_[type].kind == TypeKind::Array; type = types_[type].element) {
    dimensions += types_[type].count == Type::kUnbounded ? "[]" : fmt::format("[{}]", types_[type].count);
  }
  const Type& t = types_[type];
  switch (t.kind) {
    case TypeKind::Scalar: return fmt::format("{}{}", name_of(t.scalar), dimensions);
    case TypeKind::Vector: return fmt::format("{}{}{}", name_of(t.scalar), t.columns, dimensions);
    case TypeKind::Matrix: return fmt::format("{}{}x{}{}", name_of(t.scalar), t.rows, t.columns, dimensions);
    case TypeKind::Struct: return fmt::format("{}{}", struct_of(type).name, dimensions);
    case TypeKind::Pointer: return name(t.element) + "*";
    case TypeKind::Opaque: return fmt::format("{}{}", opaque_of(type).name, dimensions);
    case TypeKind::Bundle: return "{" + name(t.element) + "}";
    case TypeKind::Object:
      return object_name(t.object, t.access) + (t.element ? "<" + name(t.element) + ">" : "") + dimensions;
    default: return "void";
  }
}

}  // namespace sheen::iface
