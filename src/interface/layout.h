#pragma once

// Where data lies in buffers, under each of Direct3D's and Vulkan's rule sets.

#include <cstdint>
#include <span>
#include <vector>

#include "base/arena.h"
#include "base/options.h"
#include "interface/types.h"

namespace sheen::iface {

enum class LayoutRules : uint8_t {
  ConstantBuffer,  // Direct3D's rows of 16 bytes.
  Structured,      // Direct3D's natural alignment: structured and raw buffers.
  Std140,
  Std430,
  RelaxedStd140,
  RelaxedStd430,  // DXC's defaults for Vulkan.
  VulkanConstantBuffer,
  VulkanStructured,  // -fvk-use-dx-layout
  Scalar,
};

constexpr LayoutRules vulkan_storage_rules(VulkanLayout choice) {
  switch (choice) {
    case VulkanLayout::Gl: return LayoutRules::Std430;
    case VulkanLayout::Dx: return LayoutRules::VulkanStructured;
    case VulkanLayout::Scalar: return LayoutRules::Scalar;
    default: return LayoutRules::RelaxedStd430;
  }
}

constexpr uint32_t align_up(uint32_t offset, uint32_t alignment) {
  return (offset + alignment - 1) / alignment * alignment;
}

// An unbounded array has the size of no elements, and most objects have none.
struct Layout {
  static constexpr uint32_t kTooLarge = 1U << 31;  // Sizes stop growing here.

  uint32_t size = 0;
  uint32_t alignment = 1;
  uint32_t array_stride = 0;
  uint32_t matrix_stride = 0;  // Between rows if row-major, else between columns; also under arrays.
  std::span<const uint32_t> field_offsets;
};

// What the command line decides. Only Direct3D's constant buffers depend on it.
struct LayoutDefaults {
  bool row_major = false;
  bool native_16bit = false;
};

// Honours `packoffset` and `[[vk::offset]]`, and remembers the layout of each struct.
class LayoutEngine {
 public:
  LayoutEngine(const Types& types, Arena& arena, LayoutRules rules, LayoutDefaults defaults = {})
      : types_(types), arena_(arena), rules_(rules), defaults_(defaults) {}

  // `row_major` is that of the field or resource which holds the type.
  Layout of(TypeId type, bool row_major = false);

 private:
  Layout of_vector(Scalar scalar, uint32_t length) const;
  Layout of_matrix(const Type& matrix, bool row_major) const;
  Layout repeat(Layout element, uint32_t count) const;
  Layout of_struct(const Struct& declaration);
  uint32_t counted_size(std::span<const Field> fields);
  uint32_t place_constant_matrix(const Field& field, const Layout& layout, uint32_t offset, bool is_in_block) const;
  uint32_t place_constant(const Field& field, const Layout& layout, uint32_t offset, bool is_in_block) const;
  bool counts_as_min_precision(const Type& type) const;
  uint32_t place(const Field& field, const Layout& layout, uint32_t offset) const;

  const Types& types_;
  Arena& arena_;
  LayoutRules rules_;
  LayoutDefaults defaults_;
  std::vector<const Layout*> structs_;
};

}  // namespace sheen::iface
