#pragma once

// Which descriptor set and binding each resource gets. Resources that the shader does not use take theirs too.

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "base/options.h"
#include "ir/module.h"

namespace sheen::spirv {

enum class Heap : uint8_t { Resources, Samplers, Counters };
inline constexpr size_t kHeapCount = 3;

// What takes a binding only when the code uses it.
struct BindingDemand {
  std::vector<iface::ResourceId> counters;  // In the order of their first use.
  // By resource: the last element of a flattened array whose counter is used.
  std::map<uint32_t, uint32_t> last_counter;
  std::array<bool, kHeapCount> heaps{};
};

struct Bindings {
  std::vector<DescriptorSlot> resources, counters;  // By resource.
  std::array<DescriptorSlot, kHeapCount> heaps;
};

Bindings assign_bindings(const ir::Module& module, const BindingDemand& demand);

// Push constants and shader records are not descriptors.
inline bool takes_binding(const iface::Resource& resource) {
  return !resource.annotations->vk.push_constant && !resource.annotations->vk.shader_record;
}

}  // namespace sheen::spirv
