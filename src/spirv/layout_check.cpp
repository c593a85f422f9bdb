#include "spirv/layout_check.h"

#include <algorithm>
#include <numeric>

namespace sheen::spirv {
namespace {

using iface::align_up;
using iface::Field;

constexpr uint32_t kRowBytes = 16;

}  // namespace

bool LayoutCheck::needs_only_scalar_alignment() const {
  const SpirvOptions& options = environment_.options();
  return options.layout == VulkanLayout::Dx || options.layout == VulkanLayout::Scalar || !options.vulkan;
}

// Vulkan 1.1 took in VK_KHR_relaxed_block_layout, on which DXC's default layout relies in any version.
bool LayoutCheck::relaxes_vectors() const {
  return environment_.options().layout != VulkanLayout::Gl || environment_.at_least(3);
}

LayoutCheck::KnownStruct& LayoutCheck::known(TypeId type, Memory memory) {
  std::vector<KnownStruct>& structs = structs_[static_cast<size_t>(memory)];
  const uint32_t index = module_.types[type].count;
  if (index >= structs.size()) structs.resize(index + 1);
  return structs[index];
}

bool LayoutCheck::is_vector(const Field& field, Memory memory) {
  const Type& type = module_.types[field.type];
  return type.is_numeric() && !is_true_matrix(type) && !map_.is_spread(field.type, memory, field.row_major);
}

LayoutCheck::Extent LayoutCheck::extent(TypeId id, Memory memory, bool row_major) {
  const Type& type = module_.types[id];
  if (type.kind == TypeKind::Struct) return struct_extent(id, memory);
  const iface::Layout layout = map_.layout(id, memory, row_major);
  Extent result;
  if (type.kind == TypeKind::Array) {
    result = extent(type.element, memory, row_major);
    result.size = type.count == Type::kUnbounded ? 0 : result.size + (type.count - 1) * layout.array_stride;
  } else if (type.kind == TypeKind::Opaque) {
    return {layout.size, layout.alignment};
  } else if (type.is_numeric()) {
    const bool is_matrix = is_true_matrix(type);
    const uint32_t length = is_matrix ? (row_major ? type.columns : type.rows) : type.components();
    const uint32_t bytes = storage_bits(type.scalar) / 8;
    result = {layout.size, needs_only_scalar_alignment() ? bytes : bytes * (length == 3 ? 4 : length)};
    if (!is_matrix) return result;
    // SPIR-V's column-major matrices, which are HLSL's row-major ones, count their last stride in full.
    const bool is_padded = row_major && !map_.is_array_of_vectors(id, memory, row_major);
    result.size =
        (type.components() / length - 1) * layout.matrix_stride + (is_padded ? layout.matrix_stride : length * bytes);
  }
  if (memory == Memory::ConstantBuffer && !needs_only_scalar_alignment()) {
    result.alignment = align_up(result.alignment, kRowBytes);
  }
  return result;
}

LayoutCheck::Extent LayoutCheck::member_extent(const Field& field, Memory memory) {
  const Type& type = module_.types[field.type];
  const uint32_t bytes = storage_bits(type.scalar) / 8;
  if (type.kind == TypeKind::Scalar || (type.kind == TypeKind::Vector && relaxes_vectors()))
    return {type.columns * bytes, bytes};
  Extent result = extent(field.type, memory, field.row_major);
  if (relaxes_vectors() && is_vector(field, memory)) result.alignment = bytes;
  return result;
}

LayoutCheck::Extent LayoutCheck::struct_extent(TypeId type, Memory memory) {
  if (const std::optional<Extent> found = known(type, memory).extent) return *found;
  const std::span<const Field> fields = module_.types.fields(type);
  const std::span<const uint32_t> offsets = map_.layout(type, memory, false).field_offsets;
  Extent result;
  for (size_t i = 0; i < fields.size(); ++i) {
    const Extent member = member_extent(fields[i], memory);
    result = {std::max(result.size, offsets[i] + member.size), std::max(result.alignment, member.alignment)};
  }
  if (memory == Memory::ConstantBuffer && !needs_only_scalar_alignment() && !fields.empty()) {
    result.alignment = align_up(result.alignment, kRowBytes);
  }
  known(type, memory).extent = result;
  return result;
}

// `start` is the offset in the buffer, of which only the place within a row matters.
std::optional<LayoutCheck::Fault> LayoutCheck::find_fault(TypeId id, Memory memory, uint32_t start) {
  const TypeId inner = module_.types.innermost(id);
  if (module_.types[inner].kind != TypeKind::Struct) return std::nullopt;
  if (inner == id) return find_fault_in_struct(id, memory, start % kRowBytes);
  const uint32_t stride = map_.layout(module_.types.array(inner, 1), memory, false).array_stride;
  // Of a buffer's own elements the validator looks only at the first, and shaders that DXC compiles depend on that.
  const uint32_t length = module_.types[id].count == Type::kUnbounded ? 1 : module_.types.flat_length(id);
  for (uint32_t i = 0; i < std::min(length, kRowBytes); ++i) {
    if (auto fault = find_fault_in_struct(inner, memory, (start + i * stride) % kRowBytes)) return fault;
  }
  return std::nullopt;
}

std::optional<LayoutCheck::Fault> LayoutCheck::find_fault_in_member(const Field& field, Extent size, Memory memory,
                                                                    uint32_t start, uint32_t offset) {
  if (offset % size.alignment != 0) {
    return Fault{field.loc, fmt::format("'{}' is at offset {}, which is not a multiple of {}", field.name, offset,
                                        size.alignment)};
  }
  const uint32_t in_row = (start + offset) % kRowBytes;
  if (in_row != 0 && in_row + size.size > kRowBytes && !needs_only_scalar_alignment() && is_vector(field, memory)) {
    return Fault{field.loc, fmt::format("'{}' comes to lie across a 16-byte boundary of its buffer; pad or reorder the "
                                        "members, or use -fvk-use-scalar-layout",
                                        field.name)};
  }
  if (!module_.types[field.type].is_aggregate()) return std::nullopt;
  return find_fault(field.type, memory, start + offset);
}

std::optional<LayoutCheck::Fault> LayoutCheck::find_fault_in_struct(TypeId type, Memory memory, uint32_t start) {
  const auto start_bit = static_cast<uint16_t>(1U << start);
  if ((known(type, memory).valid_starts & start_bit) != 0) return std::nullopt;
  const std::span<const Field> fields = module_.types.fields(type);
  const std::span<const uint32_t> offsets = map_.layout(type, memory, false).field_offsets;
  SmallVector<uint32_t> order(fields.size(), 0);
  std::iota(order.begin(), order.end(), 0);
  if (!std::is_sorted(offsets.begin(), offsets.end())) {
    std::stable_sort(order.begin(), order.end(), [&](uint32_t a, uint32_t b) { return offsets[a] < offsets[b]; });
  }
  uint32_t first_free = 0;
  std::string_view previous;
  for (const uint32_t i : order) {
    const Field& field = fields[i];
    if (offsets[i] < first_free) {
      return Fault{field.loc, fmt::format("'{}' at offset {} overlaps '{}', which in Vulkan reaches to offset {}",
                                          field.name, offsets[i], previous, first_free)};
    }
    const Extent size = member_extent(field, memory);
    if (auto fault = find_fault_in_member(field, size, memory, start, offsets[i])) return fault;
    first_free = offsets[i] + size.size;
    const bool owns_its_padding =
        module_.types[field.type].is_aggregate() || map_.is_array_of_vectors(field.type, memory, field.row_major);
    if (owns_its_padding && !needs_only_scalar_alignment()) first_free = align_up(first_free, size.alignment);
    previous = field.name;
  }
  known(type, memory).valid_starts |= start_bit;
  return std::nullopt;
}

Memory LayoutCheck::check(TypeId type, Memory memory) {
  if (!environment_.checks_rules() || map_.layout(type, memory, false).size >= iface::Layout::kTooLarge) return memory;
  std::optional<Fault> fault = find_fault(type, memory, 0);
  if (fault && memory != Memory::StorageBuffer && environment_.options().layout == VulkanLayout::Dx) {
    memory = Memory::TightRows;
    fault = find_fault(type, memory, 0);
  }
  if (fault) module_.context.diags.error(fault->loc, "{}", fault->text);
  return memory;
}

}  // namespace sheen::spirv
