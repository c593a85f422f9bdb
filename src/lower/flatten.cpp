#include "lower/flatten.h"

#include <algorithm>

#include "base/limits.h"
#include "lower/operators.h"
#include "lower/place.h"
#include "sema/conversions.h"

namespace sheen::lower {

using ir::TypeKind;
using ir::Value;

void Flattener::add(Value source, ast::TypeId type) {
  pieces_.push_back({source, is_aggregate(program_.ast.types[type]) ? type : ast::TypeId()});
}

Value Flattener::build(ast::TypeId type) {
  std::reverse(pieces_.begin(), pieces_.end());
  const ir::TypeId lowered = program_.types.type(type);
  if (!is_aggregate(program_.ast.types[type])) return take_leaf(lowered);

  if (repeated_ && repeated_ == b_.constants().zero(b_.type_of(repeated_)) && program_.types.object_count(type) == 0 &&
      !b_.types().holds_opaque(lowered)) {
    return program_.constant_global(b_.constants().zero(lowered));
  }
  check_size(type);
  collect(type);
  const bool all_constant = std::all_of(parts_.begin(), parts_.end(), [](Value part) { return part.is_constant(); });
  if (all_constant && !parts_.empty() && program_.types.object_count(type) == 0)
    return program_.constant_global(make_constant(lowered));
  const Value result = b_.variable(lowered);
  store_parts(result);
  return result;
}

void Flattener::check_size(ast::TypeId type) const {
  if (sema::flat_count(program_.ast, type) <= limits::kFlatComponents) return;
  program_.diags().fatal(b_.location().source, "'{}' is too large to convert component by component: the limit is {}",
                         ast::type_name(program_.ast, type), limits::kFlatComponents);
}

void Flattener::overwrite(Value destination, ast::TypeId type) {
  // Everything is read before anything is written, in case the two overlap.
  std::reverse(pieces_.begin(), pieces_.end());
  while (!pieces_.empty()) {
    if (pieces_.back().aggregate) {
      open_next_aggregate();
    } else {
      parts_.push_back(take_scalar());
    }
  }
  overwrite_members(destination, type);
}

void Flattener::overwrite_members(Value destination, ast::TypeId type) {
  for (Member& member : members_of(destination, type)) {
    const ast::Type& declared = program_.ast.types[member.type];
    if (is_aggregate(declared)) {
      overwrite_members(member.place.base, member.type);
      continue;
    }
    for (uint32_t i = 0; i < declared.components() && next_part_ < parts_.size(); ++i) {
      const Value part = parts_[next_part_++];
      if (declared.components() > 1 || declared.kind == ast::TypeKind::Matrix) member.place.components = {i};
      write(b_, member.place,
            b_.type(part).is_numeric() ? b_.convert(part, program_.types.scalar(declared.scalar)) : part);
    }
  }
}

std::vector<Flattener::Member> Flattener::members_of(Value pointer, ast::TypeId aggregate) {
  check_size(aggregate);
  std::vector<Member> members;
  const ast::Type& type = program_.ast.types[aggregate];
  if (type.kind != ast::TypeKind::Record) {
    for (uint32_t i = 0; i < type.count; ++i) members.push_back({Place::memory(b_.access(pointer, i)), type.element});
    return members;
  }
  const std::span<const ast::Field> fields = program_.ast.records[type.record()].fields;
  for (uint32_t i = 0; i < fields.size(); ++i) {
    if (fields[i].is_bit_field && !fields[i].name) continue;
    const FieldSlot slot = program_.types.slot(aggregate, i);
    members.push_back({Place::memory(b_.access(pointer, slot.index)), fields[i].type});
    if (fields[i].is_bit_field && !reads_whole_integers_) {
      members.back().place.select_bits(program_.types.type(fields[i].type), slot.bit_offset, fields[i].bit_width,
                                       fields[i].extends_sign);
    }
  }
  return members;
}

// Replaces the next piece with its members.
void Flattener::open_next_aggregate() {
  const Piece whole = pieces_.back();
  pieces_.pop_back();

  const size_t first = pieces_.size();
  for (const Member& member : members_of(whole.value, whole.aggregate)) {
    add(is_aggregate(program_.ast.types[member.type]) ? member.place.base : read(b_, member.place), member.type);
  }
  std::reverse(pieces_.begin() + first, pieces_.end());
}

// Or an object.
Value Flattener::take_scalar() {
  while (!pieces_.empty() && pieces_.back().aggregate) open_next_aggregate();
  if (pieces_.empty()) program_.diags().fatal(b_.location().source, "too few values to initialise every component");
  const Value next = pieces_.back().value;
  pieces_.pop_back();
  if (!b_.type(next).is_numeric()) return next;
  const ir::Values scalars = b_.components(next);
  for (size_t i = scalars.size(); i-- > 1;) pieces_.push_back({scalars[i]});
  return scalars[0];
}

Value Flattener::take_leaf(ir::TypeId type) {
  const ir::Type& wanted = b_.types()[type];
  if (repeated_ && wanted.kind == TypeKind::Opaque && b_.types().opaque_of(type).is_buffer_pointer)
    return b_.emit(ir::Op::CastAddress, type, {convert_numeric(b_, repeated_, b_.types().scalar(Scalar::Uint64))});
  if (repeated_) return wanted.is_numeric() ? convert_numeric(b_, repeated_, type) : b_.constants().undefined(type);
  if (!wanted.is_numeric()) {
    const Value object = take_scalar();
    if (b_.type_of(object) == type) return object;
    program_.diags().fatal(b_.location().source, "cannot initialise '{}' with '{}'", b_.types().name(type),
                           b_.types().name(b_.type_of(object)));
  }

  while (!pieces_.empty() && pieces_.back().aggregate) open_next_aggregate();
  if (!pieces_.empty()) {
    const Value next = pieces_.back().value;
    if (b_.type(next).is_numeric() && b_.types().with_scalar(b_.type_of(next), wanted.scalar) == type) {
      pieces_.pop_back();
      return b_.convert(next, wanted.scalar);
    }
  }
  ir::Values members;
  if (wanted.kind == TypeKind::Matrix) {
    for (uint32_t row = 0; row < wanted.rows; ++row) members.push_back(take_leaf(b_.types().member(type, row)));
    return b_.construct(type, members);
  }
  for (uint32_t i = 0; i < wanted.columns; ++i) {
    const Value scalar = take_scalar();
    if (!b_.type(scalar).is_numeric())
      program_.diags().fatal(b_.location().source, "cannot initialise a number with an object");
    members.push_back(b_.convert(scalar, wanted.scalar));
  }
  return b_.construct(type, members);
}

// Takes the next piece if it is an aggregate of just this type. Constants are taken apart, to stay constants.
bool Flattener::take_whole(ir::TypeId type, Value& pointer) {
  if (pieces_.empty() || !pieces_.back().aggregate || b_.pointee(pieces_.back().value) != type) return false;
  if (b_.module().space_of(b_.body(), pieces_.back().value) == ir::Space::Constant) return false;
  pointer = pieces_.back().value;
  pieces_.pop_back();
  return true;
}

void Flattener::collect(ast::TypeId type) {
  const ast::Type& declared = program_.ast.types[type];
  const ir::TypeId lowered = program_.types.type(type);
  Value whole;
  if (!is_aggregate(declared)) {
    parts_.push_back(take_leaf(lowered));
  } else if (b_.types().leaf_count(lowered) == 0) {
    return;
  } else if (take_whole(lowered, whole)) {
    parts_.push_back(whole);
  } else if (declared.kind == ast::TypeKind::Record) {
    collect_record(type);
  } else {
    for (uint32_t i = 0; i < declared.count; ++i) collect(declared.element);
  }
}

void Flattener::collect_record(ast::TypeId type) {
  const std::span<const ast::Field> fields = program_.ast.records[program_.ast.types[type].record()].fields;
  for (uint32_t i = 0; i < fields.size(); ++i) {
    const ast::Field& field = fields[i];
    if (!field.is_bit_field) {
      collect(field.type);
      continue;
    }
    if (field.bit_width == 0) continue;
    const FieldSlot slot = program_.types.slot(type, i);
    const ir::TypeId integer = b_.types().member(program_.types.type(type), slot.index);
    if (slot.bit_offset == 0) parts_.push_back(repeated_ ? take_leaf(integer) : b_.constants().zero(integer));
    if (field.name && !repeated_)
      parts_.back() =
          insert_bits(b_, parts_.back(), take_leaf(program_.types.type(field.type)), slot.bit_offset, field.bit_width);
  }
}

Value Flattener::make_constant(ir::TypeId type) {
  if (!b_.types()[type].is_aggregate()) return parts_[next_part_++];
  ir::Values members;
  for (uint32_t i = 0; i < b_.types().member_count(type); ++i)
    members.push_back(make_constant(b_.types().member(type, i)));
  return b_.constants().composite(type, members);
}

void Flattener::store_parts(Value destination) {
  const ir::TypeId type = b_.pointee(destination);
  if (!b_.types()[type].is_aggregate()) return b_.store(destination, parts_[next_part_++]);
  if (b_.types().leaf_count(type) == 0) return;
  if (b_.type_of(parts_[next_part_]) == b_.type_of(destination)) return b_.copy(destination, parts_[next_part_++]);
  for (uint32_t i = 0; i < b_.types().member_count(type); ++i) store_parts(b_.access(destination, i));
}

}  // namespace sheen::lower
