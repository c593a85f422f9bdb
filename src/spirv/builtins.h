#pragma once

// Which system values are Vulkan built-ins, and how those are declared.

#include <cstdint>
#include <optional>

#include "interface/entry_point.h"
#include "spirv/environment.h"

namespace sheen::spirv {

// Passed once for a patch, from a hull shader to a domain shader.
constexpr bool is_patch_constant(Stage stage, iface::Port port) {
  return port == iface::Port::PatchOutput || (stage == Stage::Domain && port == iface::Port::Input);
}

constexpr bool is_distance(std::optional<spv::BuiltIn> builtin) {
  return builtin == spv::BuiltInClipDistance || builtin == spv::BuiltInCullDistance;
}

inline uint32_t scalar_count(const iface::Types& types, iface::TypeId type) {
  return types.flat_length(type) * types[types.innermost(type)].components();
}

// None for an element that takes a location instead.
std::optional<spv::BuiltIn> builtin_of(Stage stage, const iface::SignatureElement& element, Environment& environment);

struct BuiltInShape {
  Scalar scalar = Scalar::Uint32;  // An integer may be signed as well.
  uint8_t components = 1;
  bool is_array = false;  // Of `components` scalars.
};

BuiltInShape shape_of(spv::BuiltIn builtin);
void require_capability(spv::BuiltIn builtin, Stage stage, Environment& environment);

}  // namespace sheen::spirv
