#include "interface/layout.h"

#include <algorithm>
#include <optional>

namespace sheen::iface {
namespace {

constexpr uint32_t kRow = 16;
// In a struct of constants, that of an enum or of minimum precision, whatever its size.
constexpr uint32_t kWordAlignment = 4;

// The properties in which the rule sets differ.
struct Traits {
  bool aligns_vectors;    // A vector aligns to its size, three components counting as four.
  bool rounds_to_rows;    // Arrays, matrices and structs align to 16 bytes.
  bool packs_vectors;     // A vector field aligns only to its component, but never straddles a row.
  bool pads_last_member;  // The padding after the last element or field belongs to the array or struct.
  bool is_vulkan;
};

constexpr Traits kTraits[] = {
    {false, true, true, false, false},   // ConstantBuffer
    {false, false, false, true, false},  // Structured
    {true, true, false, true, true},     // Std140
    {true, false, false, true, true},    // Std430
    {true, true, true, true, true},      // RelaxedStd140
    {true, false, true, true, true},     // RelaxedStd430
    {false, true, true, false, true},    // VulkanConstantBuffer
    {false, false, false, true, true},   // VulkanStructured
    {false, false, false, true, true},   // Scalar
};

const Traits& traits_of(LayoutRules rules) { return kTraits[size_t(rules)]; }

uint32_t end_of(uint64_t offset, uint32_t size) {
  return static_cast<uint32_t>(std::min<uint64_t>(offset + size, Layout::kTooLarge));
}

// Whether it lies in memory as one vector. Vulkan's own rules know no matrix with one row or column.
bool is_single_vector(const Type& type, bool row_major, LayoutRules rules) {
  if (type.kind != TypeKind::Matrix) return type.is_numeric();
  if (!traits_of(rules).is_vulkan || rules == LayoutRules::VulkanConstantBuffer) {
    return (row_major ? type.rows : type.columns) == 1;
  }
  return type.rows == 1 || type.columns == 1;
}

// In DXC's constant buffers, the last vector of a 16-bit matrix takes four bytes for each component.
uint32_t padding_after(const Type& type, bool row_major, LayoutRules rules) {
  const bool is_padded =
      rules == LayoutRules::ConstantBuffer && type.kind == TypeKind::Matrix && storage_bits(type.scalar) == 16;
  return is_padded ? 2U * (row_major ? type.columns : type.rows) : 0;
}

std::optional<uint32_t> explicit_offset(const Field& field, LayoutRules rules) {
  if (traits_of(rules).is_vulkan && field.annotations->vk.offset) return field.annotations->vk.offset;
  return field.annotations->pack_offset;
}

}  // namespace

Layout LayoutEngine::of(TypeId type, bool row_major) {
  const Type& shape = types_[type];
  switch (shape.kind) {
    case TypeKind::Scalar:
    case TypeKind::Vector: return of_vector(shape.scalar, shape.columns);
    case TypeKind::Matrix: {
      Layout layout = of_matrix(shape, row_major);
      layout.size += padding_after(shape, row_major, rules_);
      return layout;
    }
    case TypeKind::Array: return repeat(of(shape.element, row_major), shape.count);
    case TypeKind::Struct: break;
    case TypeKind::Opaque: return {.size = types_.opaque_of(type).size, .alignment = types_.opaque_of(type).alignment};
    case TypeKind::Object:
      // Among DXC's constants, a structured buffer leaves a gap as large as one element.
      if (rules_ != LayoutRules::ConstantBuffer || !is_structured(shape.object)) return {};
      return {.size = of(shape.element, defaults_.row_major).size};
    default: return {};
  }
  if (structs_.size() <= shape.count) structs_.resize(shape.count + 1);
  if (!structs_[shape.count]) {
    const Layout* layout = arena_.make(of_struct(types_.struct_of(type)));
    structs_[shape.count] = layout;
  }
  return *structs_[shape.count];
}

Layout LayoutEngine::of_vector(Scalar scalar, uint32_t length) const {
  const uint32_t component = storage_bits(scalar) / 8;
  const uint32_t aligned_length = length == 3 ? 4 : length;
  return {.size = component * length, .alignment = component * (traits_of(rules_).aligns_vectors ? aligned_length : 1)};
}

Layout LayoutEngine::of_matrix(const Type& matrix, bool row_major) const {
  if (is_single_vector(matrix, row_major, rules_)) {
    Layout layout = of_vector(matrix.scalar, matrix.components());
    layout.matrix_stride = rules_ == LayoutRules::ConstantBuffer ? align_up(layout.size, kRow) : layout.size;
    return layout;
  }
  const Layout vector = of_vector(matrix.scalar, row_major ? matrix.columns : matrix.rows);
  const Layout array = repeat(vector, row_major ? matrix.rows : matrix.columns);
  // Under -fvk-use-dx-layout, vectors of three or four doubles align the matrix to their two rows.
  const uint32_t alignment = rules_ == LayoutRules::VulkanConstantBuffer ? array.array_stride : array.alignment;
  return {.size = array.size, .alignment = alignment, .matrix_stride = array.array_stride};
}

Layout LayoutEngine::repeat(Layout element, uint32_t count) const {
  const Traits& traits = traits_of(rules_);
  Layout array{.alignment = element.alignment, .matrix_stride = element.matrix_stride};
  if (traits.rounds_to_rows) array.alignment = align_up(array.alignment, kRow);
  if (traits.rounds_to_rows && traits.is_vulkan && element.size == 0) element.size = kRow;  // A stride cannot be zero.
  array.array_stride = align_up(element.size, array.alignment);
  if (count != 0 && count != Type::kUnbounded) {
    array.size =
        end_of(uint64_t{array.array_stride} * (count - 1), traits.pads_last_member ? array.array_stride : element.size);
  }
  return array;
}

// A matrix with one row or column may share a row with what precedes it. Applications upload by DXC's offsets, which
// differ between a `cbuffer`, where the matrix is not aligned at all, and a struct, where it is placed as if it had the
// default orientation and no padding.
uint32_t LayoutEngine::place_constant_matrix(const Field& field, const Layout& layout, uint32_t offset,
                                             bool is_in_block) const {
  const Type& matrix = types_[field.type];
  const uint32_t component = storage_bits(matrix.scalar) / 8;
  const uint32_t size = is_in_block ? layout.size : component * matrix.components();
  const bool row_major = is_in_block ? field.row_major : defaults_.row_major;
  if (!is_single_vector(matrix, row_major, rules_) || offset % kRow + size > kRow) return align_up(offset, kRow);
  return is_in_block ? offset : align_up(offset, component);
}

// As `place`, with the exceptions that DXC makes in Direct3D's constant buffers.
uint32_t LayoutEngine::place_constant(const Field& field, const Layout& layout, uint32_t offset,
                                      bool is_in_block) const {
  if (!is_in_block && field.is_min_precision) offset = align_up(offset, kWordAlignment);
  if (types_[field.type].kind == TypeKind::Matrix) return place_constant_matrix(field, layout, offset, is_in_block);
  if (is_in_block && layout.size == 0) return offset;
  if (is_in_block && types_[field.type].kind == TypeKind::Object) return align_up(offset, kRow);
  if (!is_in_block && field.is_enum && types_[field.type].is_numeric())
    return align_up(offset, offset % kRow + layout.size > kRow ? kRow : kWordAlignment);
  return place(field, layout, offset);
}

// To DXC, a matrix of booleans has narrow components too.
bool LayoutEngine::counts_as_min_precision(const Type& type) const {
  if (type.kind == TypeKind::Matrix && type.scalar == Scalar::Bool) return !defaults_.native_16bit;
  return type.is_numeric() && is_min_precision(type.scalar);
}

// The first offset from `offset` on where the field may lie.
uint32_t LayoutEngine::place(const Field& field, const Layout& layout, uint32_t offset) const {
  const Type& type = types_[field.type];
  if (!traits_of(rules_).packs_vectors || !is_single_vector(type, field.row_major, rules_)) {
    return align_up(offset, layout.alignment);
  }
  if (layout.size > kRow) return align_up(offset, std::max(layout.alignment, kRow));
  offset = align_up(offset, storage_bits(type.scalar) / 8);
  return offset % kRow + layout.size > kRow ? align_up(offset, kRow) : offset;
}

uint32_t LayoutEngine::counted_size(std::span<const Field> fields) {
  uint32_t size = 0;
  for (const Field& field : fields) {
    const Layout layout = of(field.type, field.row_major);
    for (uint32_t i = 0; i < field.counted_times; ++i) {
      size = end_of(explicit_offset(field, rules_).value_or(place(field, layout, size)), layout.size);
    }
  }
  return size;
}

Layout LayoutEngine::of_struct(const Struct& declaration) {
  const Traits& traits = traits_of(rules_);
  const std::span<const Field> fields = declaration.fields;
  const std::span<uint32_t> offsets = arena_.make_array<uint32_t>(fields.size());
  Layout result{.field_offsets = offsets};

  // Fields without an offset of their own follow all that have one, except in Vulkan's `cbuffer`s and structs.
  uint32_t next = 0;
  const bool explicit_come_first = !traits.is_vulkan || declaration.name == "$Globals";
  for (const Field& field : fields) {
    const std::optional<uint32_t> offset = explicit_come_first ? explicit_offset(field, rules_) : std::nullopt;
    if (offset) next = std::max(next, end_of(*offset, of(field.type, field.row_major).size));
  }

  // In a Direct3D `cbuffer`, minimum precision shares no row with anything else. Arrays are exempt.
  const bool separates_precisions = rules_ == LayoutRules::ConstantBuffer && declaration.is_block;
  bool row_is_min_precision = false;
  for (size_t i = 0; i < fields.size(); ++i) {
    const Field& field = fields[i];
    const Layout layout = of(field.type, field.row_major);
    const std::optional<uint32_t> offset = explicit_offset(field, rules_);
    if (separates_precisions && !offset && layout.size != 0 && types_[field.type].kind != TypeKind::Array) {
      const bool is_low = counts_as_min_precision(types_[field.type]);
      if (is_low != row_is_min_precision) next = align_up(next, kRow);
      row_is_min_precision = is_low;
    }
    if (offset) {
      offsets[i] = *offset;
    } else if (rules_ == LayoutRules::ConstantBuffer) {
      offsets[i] = place_constant(field, layout, next, declaration.is_block);
    } else {
      offsets[i] = place(field, layout, next);
    }
    if (!offset || !explicit_come_first) next = end_of(offsets[i], layout.size);
    result.size = std::max(result.size, end_of(offsets[i], layout.size));
    result.alignment = std::max(result.alignment, layout.alignment);
  }
  if (traits.is_vulkan && std::ranges::any_of(fields, [](const Field& field) { return field.counted_times != 1; })) {
    result.size = std::max(result.size, counted_size(fields));
  }
  if (traits.rounds_to_rows) result.alignment = align_up(result.alignment, kRow);
  if (traits.pads_last_member) result.size = align_up(result.size, result.alignment);
  return result;
}

}  // namespace sheen::iface
