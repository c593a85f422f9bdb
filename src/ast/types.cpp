#include "ast/types.h"

namespace sheen::ast {
namespace {

uint64_t hash_of(const Type& type) {
  const auto byte = [](auto value, int position) { return static_cast<uint64_t>(value) << (8 * position); };
  const Qualifiers& qualifiers = type.qualifiers;
  const uint64_t shape = byte(type.kind, 0) | byte(type.scalar, 1) | byte(type.rows, 2) | byte(type.columns, 3) |
                         byte(type.object, 4) | byte(type.access, 5) | byte(qualifiers.is_const, 6) |
                         byte(qualifiers.orientation, 7);
  return hash_words(shape, byte(type.element.index, 4) | type.count);
}

}  // namespace

TypeId Types::intern(const Type& type) {
  const uint64_t hash = hash_of(type);
  if (const TypeId known = index_.find(hash, [&](TypeId id) { return entries_[id].type == type; })) return known;
  Type plain = type;
  plain.qualifiers = {};
  if (plain.element) plain.element = canonical(plain.element);
  const TypeId canonical_id = plain == type ? TypeId(entries_.size()) : intern(plain);
  const TypeId id = entries_.add({type, canonical_id});
  index_.insert(hash, id);
  return id;
}

TypeId Types::with_scalar(TypeId numeric, Scalar s) {
  const Type& shape = (*this)[numeric];
  if (shape.kind == TypeKind::Enum) return scalar(s);
  if (shape.scalar == s) return canonical(numeric);
  return this->numeric(shape.kind, s, shape.rows, shape.columns);
}

}  // namespace sheen::ast
