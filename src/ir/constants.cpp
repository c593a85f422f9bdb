#include <algorithm>
#include <cassert>

#include "ir/module.h"
#include "ir/number.h"

namespace sheen::ir {

Value Constants::intern(const Constant& constant) {
  uint64_t hash = hash_words(uint64_t{constant.type.index} << 2 | static_cast<uint8_t>(constant.kind), constant.bits);
  for (const Value value : constant.members) hash = hash_mix(hash, value.bits());
  const auto matches = [&](ConstantId id) {
    const Constant& other = constants_[id];
    return other.type == constant.type && other.bits == constant.bits && other.kind == constant.kind &&
           std::equal(other.members.begin(), other.members.end(), constant.members.begin(), constant.members.end());
  };
  return index_.intern(hash, matches, [&] {
    Constant kept = constant;
    if (!kept.members.empty()) kept.members = arena_.copy(constant.members);
    return constants_.add(kept);
  });
}

Value Constants::add_undefined(TypeId type) {
  undefined_.resize(types_.size());
  return undefined_[type.index] = intern({.kind = ConstantKind::Undefined, .type = type});
}

Value Constants::from_bits(TypeId scalar, uint64_t bits) {
  assert(types_[scalar].kind == TypeKind::Scalar);
  return intern({.kind = ConstantKind::Scalar, .type = scalar, .bits = bits & all_ones(types_[scalar].scalar)});
}

Value Constants::composite(TypeId type, std::span<const Value> members) {
  assert(members.size() == types_.member_count(type));
  if (std::all_of(members.begin(), members.end(), [&](Value value) { return is_undefined(value); })) {
    return undefined(type);
  }
  return intern({.kind = ConstantKind::Composite, .type = type, .members = members});
}

template <typename MakeScalar>
Value Constants::filled(TypeId type, MakeScalar make_scalar) {
  const Type& shape = types_[type];
  if (shape.kind == TypeKind::Scalar) return from_bits(type, make_scalar(shape.scalar));
  if (shape.kind == TypeKind::Struct) {
    SmallVector<Value> fields;
    for (const iface::Field& field : types_.fields(type)) fields.push_back(filled(field.type, make_scalar));
    return composite(type, fields);
  }
  const uint32_t count = types_.member_count(type);
  if (count == 0 || count == Type::kUnbounded) return undefined(type);
  return composite(type, SmallVector<Value>(count, filled(types_.member(type, 0), make_scalar)));
}

Value Constants::integer(TypeId type, int64_t number) {
  return filled(type, [number](Scalar scalar) { return from_signed(scalar, number); });
}

Value Constants::real(TypeId type, double number) {
  return filled(type, [number](Scalar scalar) { return from_real(scalar, number); });
}

std::optional<int64_t> Constants::as_integer(Value value) const {
  if (!value.is_constant()) return std::nullopt;
  const Constant& constant = (*this)[value];
  const Scalar scalar = types_[constant.type].scalar;
  if (constant.kind != ConstantKind::Scalar || is_float(scalar)) return std::nullopt;
  return to_integer(scalar, constant.bits);
}

std::optional<double> Constants::as_real(Value value) const {
  if (!value.is_constant()) return std::nullopt;
  const Constant& constant = (*this)[value];
  const Scalar scalar = types_[constant.type].scalar;
  if (constant.kind != ConstantKind::Scalar || !is_float(scalar)) return std::nullopt;
  return to_real(scalar, constant.bits);
}

Value Constants::member(Value composite, uint32_t index) {
  const Constant& constant = (*this)[composite];
  if (types_[constant.type].kind == TypeKind::Scalar) return composite;
  if (constant.kind == ConstantKind::Undefined) return undefined(types_.member(constant.type, index));
  return constant.members[index];
}

Value Constants::splat_of(Value value) const {
  if (!value.is_constant()) return {};
  const Constant& constant = (*this)[value];
  if (constant.kind == ConstantKind::Scalar) return value;
  if (constant.kind == ConstantKind::Undefined || !types_[constant.type].is_numeric()) return {};
  const Value first = constant.members[0];
  for (const Value other : constant.members) {
    if (other != first) return {};
  }
  return splat_of(first);
}

}  // namespace sheen::ir
