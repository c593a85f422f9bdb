#include "ast/types.h"

#include <utility>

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

void Types::set_underlying(TypeId enumeration, Scalar s) {
  Entry& entry = entries_.edit(enumeration);
  if (std::exchange(entry.type.scalar, s) == s) return;
  entry.constant = {};
  index_.insert(hash_of(entry.type), enumeration);
}

TypeId Types::intern_numeric(TypeKind kind, Scalar s, uint32_t rows, uint32_t columns) {
  return intern(
      {.kind = kind, .scalar = s, .rows = static_cast<uint8_t>(rows), .columns = static_cast<uint16_t>(columns)});
}

TypeId Types::add_constant(TypeId id) {
  Type type = (*this)[id];
  type.qualifiers.is_const = true;
  const TypeId made = intern(type);
  return entries_.edit(id).constant = made;
}

}  // namespace sheen::ast
