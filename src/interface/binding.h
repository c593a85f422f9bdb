#pragma once

// Direct3D's registers: which range of which space each resource occupies.

#include <cstdint>
#include <span>
#include <vector>

#include "base/context.h"
#include "interface/resource.h"

namespace sheen::iface {

// 'b', 's', 't' or 'u', for an object type.
char register_class_of(const Type& object);

struct Binding {
  static constexpr uint32_t kUnassigned = UINT32_MAX;

  ResourceId resource;
  char register_class = 0;
  uint32_t id = 0;               // Its position among the used resources of its class.
  uint32_t space = kUnassigned;  // Only a library leaves this or `lower_bound` unassigned.
  uint32_t lower_bound = kUnassigned;
  uint32_t count = 1;  // Or Type::kUnbounded.

  uint32_t upper_bound() const {
    return count == Type::kUnbounded || lower_bound == kUnassigned ? UINT32_MAX : lower_bound + (count - 1);
  }
};

// Gives each of the `used` resources, which may be listed in any order, the register that it names or else the first
// that is free; unused ones reserve nothing, except with -flegacy-resource-reservation. `heap_types` are those of the
// descriptors that the shader takes from a heap.
// Reports overlaps. The result is ordered by class (b, s, t, u) and id.
std::vector<Binding> allocate_registers(Context& context, const Types& types, std::span<const Resource> resources,
                                        std::span<const ResourceId> used, std::span<const TypeId> heap_types = {});

}  // namespace sheen::iface
