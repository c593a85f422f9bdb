#include "lower/place.h"

namespace sheen::lower {
namespace {

using ir::Builder;
using ir::Op;
using ir::TypeId;
using ir::TypeKind;
using ir::Value;

ir::TextureOperands texel_operands(Builder& b, const Place& place) {
  ir::TextureOperands operands{.texture = place.base, .coordinates = place.coordinates};
  const ir::Type& texture = b.type(place.base);
  const Value given = place.level_or_sample ? place.level_or_sample : b.uint(0);
  if (is_multisampled(texture.object)) {
    operands.sample = given;
  } else if (is_texture(texture.object) && texture.access == Access::Read) {
    operands.level = given;
  }
  return operands;
}

Value read_base(Builder& b, const Place& place) {
  if (place.kind == Place::Kind::Value) return place.base;
  if (place.kind == Place::Kind::Memory) return b.load(place.base);
  const ir::Type& texture = b.type(place.base);
  return b.emit(texture.access == Access::Read ? Op::Fetch : Op::Read, texture.element,
                texel_operands(b, place).to_array());
}

void write_base(Builder& b, const Place& place, Value value) {
  if (place.kind == Place::Kind::Memory) return b.store(place.base, value);
  ir::TextureOperands operands = texel_operands(b, place);
  operands.value = value;
  b.emit(Op::Write, ir::Types::kVoid, operands.to_array());
}

Value component_pointer(Builder& b, Value pointer, uint32_t component) {
  const ir::Type& type = b.types()[b.pointee(pointer)];
  if (type.kind == TypeKind::Matrix) pointer = b.access(pointer, component / type.columns);
  return type.columns == 1 ? pointer : b.access(pointer, component % type.columns);
}

Value select_components(Builder& b, Value whole, std::span<const uint32_t> components) {
  if (components.empty()) return whole;
  const ir::Type& type = b.type(whole);
  if (type.kind != TypeKind::Matrix) return b.swizzle(whole, components);
  ir::Values scalars;
  for (const uint32_t at : components)
    scalars.push_back(b.extract(b.extract(whole, at / type.columns), at % type.columns));
  return b.construct(b.types().vector(type.scalar, static_cast<uint32_t>(scalars.size())), scalars);
}

// Gives `whole`, a scalar or vector, with some components replaced.
Value merge_components(Builder& b, Value whole, std::span<const uint32_t> components, Value value) {
  const uint32_t length = b.type(whole).columns;
  if (length == 1) return value;
  if (components.size() == 1) return b.insert(whole, value, components[0]);
  if (b.type(whole).is_long_vector()) {
    for (uint32_t i = 0; i < components.size(); ++i) whole = b.insert(whole, b.extract(value, i), components[i]);
    return whole;
  }
  uint32_t picks = 0;
  for (uint32_t lane = 0; lane < length; ++lane) {
    uint32_t pick = lane;
    for (uint32_t i = 0; i < components.size(); ++i) {
      if (components[i] == lane) pick = length + i;
    }
    picks |= pick << (8 * lane);
  }
  return b.emit(Op::Shuffle, b.type_of(whole), {whole, value}, {.imm = picks});
}

void write_components(Builder& b, const Place& place, Value value) {
  if (place.components.empty()) return write_base(b, place, value);
  const bool in_memory = place.kind == Place::Kind::Memory;
  const ir::Type& whole = b.types()[in_memory ? b.pointee(place.base) : b.type(place.base).element];
  const bool covers_all = whole.kind != TypeKind::Matrix && place.components.size() == whole.columns;
  if (covers_all) {
    const Value nothing = b.constants().undefined(b.type_of(value));
    write_base(b, place, merge_components(b, nothing, place.components, value));
  } else if (in_memory && (!place.is_private || whole.kind == TypeKind::Matrix || place.components.size() == 1)) {
    for (uint32_t i = 0; i < place.components.size(); ++i) {
      const Value component = b.extract(value, i);
      b.store(component_pointer(b, place.base, place.components[i]), component);
    }
  } else {
    write_base(b, place, merge_components(b, read_base(b, place), place.components, value));
  }
}

uint64_t low_bits(uint32_t count) { return count >= 64 ? UINT64_MAX : (uint64_t{1} << count) - 1; }

Scalar integer_of_width(uint32_t bits, bool is_signed) {
  if (bits == 16) return is_signed ? Scalar::Int16 : Scalar::Uint16;
  if (bits == 64) return is_signed ? Scalar::Int64 : Scalar::Uint64;
  return is_signed ? Scalar::Int32 : Scalar::Uint32;
}

Value read_bit_field(Builder& b, const Place& place) {
  const Scalar declared = b.types()[place.bit_field_type].scalar;
  const uint32_t bits = storage_bits(declared);
  Value value = b.convert(b.load(place.base), integer_of_width(bits, place.extends_sign));
  const auto number = [&](uint64_t n) { return b.constants().integer(b.type_of(value), static_cast<int64_t>(n)); };
  if (place.extends_sign) {
    value = b.binary(Op::Shl, value, number(bits - place.bit_offset - place.bit_width));
    value = b.binary(Op::Shr, value, number(bits - place.bit_width));
  } else {
    value = b.binary(Op::Shr, value, number(place.bit_offset));
    value = b.binary(Op::And, value, number(low_bits(place.bit_width)));
  }
  return b.convert(value, declared);
}

// Shared memory is read no wider than asked for; a short vector that is not is read whole, so that reads can be merged.
bool reads_one_component(Builder& b, const Place& place) {
  if (place.kind != Place::Kind::Memory || place.is_private || place.components.size() != 1) return false;
  const ir::Space space = b.module().space_of(b.body(), place.base);
  const ir::Type& whole = b.types()[b.pointee(place.base)];
  return !ir::is_read_only(space) || whole.kind == TypeKind::Matrix || whole.is_long_vector();
}

}  // namespace

Value read(Builder& builder, const Place& place) {
  if (place.bit_field_type) return read_bit_field(builder, place);
  if (place.matrix_type) {
    const ir::Values all = builder.components(read_base(builder, place));
    ir::Values picked;
    for (const uint32_t at : place.components) picked.push_back(all[at]);
    return builder.from_components(place.matrix_type, picked);
  }
  if (reads_one_component(builder, place))
    return builder.load(component_pointer(builder, place.base, place.components[0]));
  const Value selected = select_components(builder, read_base(builder, place), place.components);
  if (!place.dynamic_index) return selected;
  return builder.emit(Op::ExtractDynamic, builder.types().scalar(builder.type(selected).scalar),
                      {selected, place.dynamic_index});
}

void write(Builder& builder, const Place& place, Value value) {
  if (place.kind == Place::Kind::Value) return;  // A temporary, which nothing reads again.
  if (place.bit_field_type)
    return builder.store(place.base,
                         insert_bits(builder, builder.load(place.base), value, place.bit_offset, place.bit_width));
  if (place.matrix_type) {
    const ir::Values scalars = builder.components(value);
    Place one = place;
    for (size_t i = 0; i < scalars.size(); ++i) {
      one.components = {place.components[i]};
      write_components(builder, one, scalars[i]);
    }
    return;
  }
  if (place.dynamic_index) {
    const Value selected = select_components(builder, read_base(builder, place), place.components);
    value = builder.emit(Op::InsertDynamic, builder.type_of(selected), {selected, value, place.dynamic_index});
  }
  write_components(builder, place, value);
}

Value insert_bits(Builder& builder, Value unit, Value value, uint32_t offset, uint32_t width) {
  const auto number = [&](uint64_t n) {
    return builder.constants().integer(builder.type_of(unit), static_cast<int64_t>(n));
  };
  const Value field =
      builder.binary(Op::And, builder.convert(value, builder.type(unit).scalar), number(low_bits(width)));
  const Value others = builder.binary(Op::And, unit, number(~(low_bits(width) << offset)));
  return builder.binary(Op::Or, others, builder.binary(Op::Shl, field, number(offset)));
}

Value pointer_to(Builder& builder, const Place& place) {
  if (place.kind == Place::Kind::Value || place.bit_field_type || place.dynamic_index || place.components.size() > 1)
    return {};
  if (place.kind == Place::Kind::Memory) {
    return place.components.empty() ? place.base : component_pointer(builder, place.base, place.components[0]);
  }
  const TypeId texel = builder.type(place.base).element;
  if (builder.types()[texel].kind != TypeKind::Scalar) return {};
  return builder.emit(Op::TexelPointer, builder.types().pointer(texel),
                      {place.base, place.coordinates, texel_operands(builder, place).sample});
}

}  // namespace sheen::lower
