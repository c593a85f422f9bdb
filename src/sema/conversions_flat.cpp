#include "sema/conversions_flat.h"

#include <algorithm>

#include "sema/conversions.h"

namespace sheen::sema {
namespace {

using ast::Extent;
using ast::Type;
using ast::TypeId;
using ast::TypeKind;

constexpr uint64_t kSaturated = uint64_t{1} << 62;

uint64_t saturating_product(uint64_t a, uint64_t b) { return b != 0 && a > kSaturated / b ? kSaturated : a * b; }
uint64_t saturating_sum(uint64_t a, uint64_t b) { return std::min(a + b, kSaturated); }
uint64_t align_up(uint64_t size, uint64_t alignment) { return (size + alignment - 1) / alignment * alignment; }

// Strips the array dimensions from `type`, and gives their product.
uint64_t strip_arrays(const ast::Ast& ast, TypeId& type) {
  uint64_t length = 1;
  for (; ast.types[type].kind == TypeKind::Array; type = ast.types[type].element) {
    length = saturating_product(length, ast.types[type].count);
  }
  return length;
}

Extent extent_of_element(const ast::Ast& ast, const Type& type, bool native_16bit) {
  if (type.kind == TypeKind::Record) return ast.records[type.record()].extent;
  if (type.is_numeric() || type.kind == TypeKind::Enum) {
    const uint32_t bytes = native_16bit && is_min_precision(type.scalar) ? 2 : storage_bits(type.scalar) / 8;
    return {.count = type.components(),
            .size = uint64_t{bytes} * type.components(),
            .alignment = bytes,
            .has_long_vector = type.is_long_vector()};
  }
  if (type.kind == TypeKind::BufferPointer)
    return {.count = 1, .size = sizeof(uint64_t), .alignment = sizeof(uint64_t)};
  if (type.kind == TypeKind::Opaque) {
    const ast::OpaqueType& opaque = ast.opaques[type.opaque()];
    return {.count = 1, .size = opaque.size(), .alignment = opaque.alignment()};
  }
  if (type.kind == TypeKind::Void) return {};
  return {.count = 1,
          .has_object = type.kind == TypeKind::Object || type.kind == TypeKind::String,
          .has_value_object = type.kind == TypeKind::Object && is_value_object(type.object)};
}

Extent extent_of(const ast::Ast& ast, TypeId type, bool native_16bit = false) {
  const uint64_t length = strip_arrays(ast, type);
  Extent extent = extent_of_element(ast, ast.types[type], native_16bit);
  if (length == 1) return extent;
  extent.count = saturating_product(extent.count, length);
  extent.unnamed = saturating_product(extent.unnamed, length);
  extent.size = saturating_product(extent.size, length);
  return extent;
}

}  // namespace

Extent measure_fields(const ast::Ast& ast, std::span<ast::Field> fields, bool native_16bit) {
  Extent total;
  uint64_t unit_size = 0;  // Of the integer that the last bit-field lies in.
  uint64_t free_bits = 0;
  for (ast::Field& field : fields) {
    field.first_component = total.count;
    const Extent extent = extent_of(ast, field.type, native_16bit);
    total.has_object |= extent.has_object;
    total.has_value_object |= extent.has_value_object;
    total.has_long_vector |= extent.has_long_vector;
    const bool is_padding = field.is_bit_field && !field.name;
    total.count = saturating_sum(total.count, is_padding ? 0 : extent.count);
    total.unnamed = saturating_sum(total.unnamed, is_padding ? 1 : extent.unnamed);
    if (field.is_bit_field && field.bit_width == 0) {
      free_bits = 0;
    } else if (field.is_bit_field && extent.size == unit_size && field.bit_width <= free_bits) {
      free_bits -= field.bit_width;
    } else {
      total.size = saturating_sum(align_up(total.size, extent.alignment), extent.size);
      total.alignment = std::max(total.alignment, extent.alignment);
      unit_size = extent.size;
      free_bits = field.is_bit_field ? unit_size * 8 - field.bit_width : 0;
    }
  }
  total.size = align_up(total.size, total.alignment);
  return total;
}

uint64_t flat_count(const ast::Ast& ast, TypeId type) {
  return ast.types[type].is_numeric() ? ast.types[type].components() : extent_of(ast, type).count;
}

bool contains_object(const ast::Ast& ast, TypeId type) {
  return !ast.types[type].is_numeric() && extent_of(ast, type).has_object;
}

bool contains_value_object(const ast::Ast& ast, TypeId type) { return extent_of(ast, type).has_value_object; }
bool contains_long_vector(const ast::Ast& ast, TypeId type) { return extent_of(ast, type).has_long_vector; }
uint64_t unnamed_bit_field_count(const ast::Ast& ast, TypeId type) { return extent_of(ast, type).unnamed; }
uint64_t size_of(const ast::Ast& ast, TypeId type, bool native_16bit) {
  return extent_of(ast, type, native_16bit).size;
}

void FlatCursor::advance(uint64_t count) {
  run_ -= count;
  if (run_ == 0) descend({});
}

void FlatCursor::enter(TypeId type) {
  const uint64_t length = strip_arrays(ast_, type);
  if (ast_.types[type].kind != TypeKind::Record) {
    leaf_ = type;
    run_ = saturating_product(length, ast_.types[type].components());
  } else if (length != 0 && flat_count(ast_, type) != 0) {
    frames_.push_back({type, length, 0});
  }
}

// Enters `type`, if there is one, and goes on to the next leaf.
void FlatCursor::descend(TypeId type) {
  if (type) enter(type);
  while (run_ == 0 && !frames_.empty()) {
    Frame& frame = frames_.back();
    const auto fields = ast_.records[ast_.types[frame.record].record()].fields;
    if (frame.next_field < fields.size()) {
      const ast::Field& field = fields[frame.next_field++];
      if (!field.is_bit_field || field.name) enter(field.type);
    } else if (--frame.repeats == 0) {
      frames_.pop_back();
    } else {
      frame.next_field = 0;
    }
  }
}

}  // namespace sheen::sema
