#include "spirv/bindings.h"

#include <algorithm>
#include <optional>
#include <string_view>
#include <utility>

#include "interface/binding.h"

namespace sheen::spirv {
namespace {

using iface::Resource;
using iface::Type;

class TakenSlots {
 public:
  void take(DescriptorSlot slot, uint32_t count) {
    Range range{key(slot), key(slot) + count};
    const auto first = first_reaching(range.first);
    auto last = first;
    for (; last != ranges_.end() && last->first <= range.last; ++last) {
      range = {std::min(range.first, last->first), std::max(range.last, last->last)};
    }
    ranges_.insert(ranges_.erase(first, last), range);
  }

  // The first `count` free bindings in a row, from `from` on.
  DescriptorSlot take_next(DescriptorSlot from, uint32_t count) {
    uint64_t at = key(from);
    for (auto range = first_reaching(at); range != ranges_.end() && range->first < at + count; ++range)
      at = range->last;
    const DescriptorSlot slot{static_cast<uint32_t>(at), from.set};
    take(slot, count);
    return slot;
  }

 private:
  struct Range {
    uint64_t first, last;
  };

  static uint64_t key(DescriptorSlot slot) { return uint64_t{slot.set} << 32 | slot.binding; }
  std::vector<Range>::iterator first_reaching(uint64_t at) {
    return std::partition_point(ranges_.begin(), ranges_.end(), [&](const Range& range) { return range.last < at; });
  }

  std::vector<Range> ranges_;  // Sorted, and never touching.
};

// A resource, all the resources of one struct variable, or a counter.
struct Request {
  uint32_t first = 0;
  uint32_t last = 0;
  bool is_counter = false;
  bool is_placed = false;
};

constexpr std::string_view kHeapOptions[] = {"-fvk-bind-resource-heap", "-fvk-bind-sampler-heap",
                                             "-fvk-bind-counter-heap"};

struct Assignment {
  const ir::Module& module;
  const BindingDemand& demand;
  const SpirvOptions& options = module.context.options.spirv;
  uint32_t default_set = module.context.options.auto_binding_space.value_or(0);
  bool arrays_are_wide = options.flatten_resource_arrays ||
                         std::ranges::any_of(module.resources, [&](const Resource& r) { return widens_arrays(r); });
  std::vector<Request> requests;
  TakenSlots taken;
  Bindings result;

  const Resource& resource_of(const Request& request) const { return module.resources[request.first]; }
  const Type& object_of(const Resource& resource) const { return module.types[module.types.innermost(resource.type)]; }

  // In DXC, one struct of resources anywhere makes every array reserve a binding for each element. It takes a sampled
  // cube for such a struct.
  bool widens_arrays(const Resource& resource) const {
    const Type& object = object_of(resource);
    const bool is_cube = object.object == ObjectKind::TextureCube || object.object == ObjectKind::TextureCubeArray;
    return resource.is_struct_member || (is_cube && object.has_sampler);
  }

  static const ast::Register* register_of(const Resource& resource) {
    for (const ast::Register& declared : resource.annotations->registers) {
      if (declared.register_class != 'c') return &declared;
    }
    return nullptr;
  }

  uint32_t set_of(const Resource& resource) const {
    const ast::VulkanAnnotations& vk = resource.annotations->vk;
    if (vk.binding) return vk.set.value_or(default_set);
    const ast::Register* declared = register_of(resource);
    return declared != nullptr ? declared->space.value_or(default_set) : default_set;
  }

  uint32_t shifted(const Resource& resource, uint32_t number, char register_class, uint32_t space) const {
    int32_t amount = 0;
    for (const SpirvOptions::Shift& option : options.shifts) {
      if (option.register_class == register_class && option.space.value_or(space) == space) amount = option.amount;
    }
    const int64_t binding = int64_t{number} + amount;
    if (std::in_range<uint32_t>(binding)) return static_cast<uint32_t>(binding);
    module.context.diags.error(resource.loc, "-fvk-{}-shift moves '{}' to binding {}, which cannot exist",
                               register_class, resource.name, binding);
    return number;
  }

  uint32_t width(const Resource& resource) const {
    if (!arrays_are_wide) return 1;
    const uint32_t length = module.types.flat_length(resource.type);
    return length == Type::kUnbounded ? 1 : length;
  }

  uint32_t width(const Request& request) const {
    // DXC reserves one binding for an array's counters, even where flattening then runs over the next ones.
    if (request.is_counter) {
      const auto last = demand.last_counter.find(request.first);
      return last != demand.last_counter.end() ? last->second + 1 : 1;
    }
    uint32_t total = 0;
    for (uint32_t i = request.first; i < request.last; ++i) total += width(module.resources[i]);
    return total;
  }

  void place(Request& request, DescriptorSlot slot) {
    request.is_placed = true;
    taken.take(slot, width(request));
    for (uint32_t i = request.first; i < request.last; ++i) {
      (request.is_counter ? result.counters : result.resources)[i] = slot;
      slot.binding += width(module.resources[i]);
    }
  }

  void collect() {
    const auto count = static_cast<uint32_t>(module.resources.size());
    std::vector<bool> has_counter(count);
    for (uint32_t first = 0, last = 1; first < count; first = last++) {
      const Resource& resource = module.resources[first];
      if (!takes_binding(resource) || resource.is_empty) continue;
      while (last < count && module.resources[last].is_struct_member && module.resources[last].member_index != 0)
        ++last;
      requests.push_back({first, last});
      const ObjectKind kind = object_of(resource).object;
      has_counter[first] = kind == ObjectKind::AppendBuffer || kind == ObjectKind::ConsumeBuffer;
      if (has_counter[first]) requests.push_back({first, first + 1, true});
    }
    for (const iface::ResourceId id : demand.counters) {
      if (!has_counter[id.index]) requests.push_back({id.index, id.index + 1, true});
    }
  }

  void place_by_attribute(Request& request) {
    const Resource& resource = resource_of(request);
    const ast::VulkanAnnotations& vk = resource.annotations->vk;
    if (const auto binding = request.is_counter ? vk.counter_binding : vk.binding) {
      place(request, {*binding, set_of(resource)});
    }
  }

  void place_by_register(Request& request) {
    const Resource& resource = resource_of(request);
    const ast::Register* declared = register_of(resource);
    if (request.is_counter || declared == nullptr || declared->register_class == 0) return;
    const uint32_t set = set_of(resource);
    const char letter = resource.annotations->vk.combined_image_sampler ? 't' : declared->register_class;
    place(request, {shifted(resource, declared->number, letter, set), set});
  }

  // The class of register by which -fvk-auto-shift-bindings shifts it; zero for what DXC leaves unshifted.
  char implied_register_class(const Request& request) const {
    const Resource& resource = resource_of(request);
    const Type& object = object_of(resource);
    const bool is_shifted =
        options.auto_shift_bindings && !request.is_counter && !resource.is_struct_member &&
        object.object != ObjectKind::AccelerationStructure && !is_subpass_input(object.object) &&
        (object.object != ObjectKind::TextureBuffer || resource.origin == iface::ResourceOrigin::Block);
    return is_shifted ? iface::register_class_of(object) : '\0';
  }

  void place_anywhere(Request& request) {
    const Resource& resource = resource_of(request);
    const char letter = implied_register_class(request);
    if (resource.origin == iface::ResourceOrigin::Globals && options.globals) {
      // As in DXC, this does not keep the binding from other resources.
      const auto [binding, set] = *options.globals;
      result.resources[request.first] = {shifted(resource, binding, letter, set), set};
      return;
    }
    const uint32_t set = set_of(resource);
    place(request, taken.take_next({shifted(resource, 0, letter, set), set}, width(request)));
  }

  // With -fvk-bind-register, the command line must place everything.
  void place_by_option(Request& request) {
    const Resource& resource = resource_of(request);
    Diagnostics& diags = module.context.diags;
    request.is_placed = true;
    if (resource.origin == iface::ResourceOrigin::Globals) {
      if (options.globals) return place(request, *options.globals);
      return diags.error(resource.loc, "with -fvk-bind-register, loose uniforms need -fvk-bind-globals");
    }
    if (request.is_counter) {
      if (resource.annotations->vk.counter_binding) return place_by_attribute(request);
      return diags.error(resource.loc, "with -fvk-bind-register, the counter of '{}' needs [[vk::counter_binding]]",
                         resource.name);
    }
    const ast::Register* declared = register_of(resource);
    if (declared == nullptr || declared->register_class == 0) {
      return diags.error(resource.loc, "with -fvk-bind-register, '{}' needs a register", resource.name);
    }
    const char register_class = declared->register_class;
    const uint32_t space = declared->space.value_or(default_set);
    for (const SpirvOptions::BoundRegister& bound : options.bound_registers) {
      if (bound.register_class == register_class && bound.number == declared->number && bound.space == space) {
        return place(request, bound.slot);
      }
    }
    diags.error(resource.loc, "no -fvk-bind-register option names register {}{} of space {}", register_class,
                declared->number, space);
  }

  void place_remaining(void (Assignment::*rule)(Request&)) {
    for (Request& request : requests) {
      if (!request.is_placed) (this->*rule)(request);
    }
  }

  void run() {
    result.resources.resize(module.resources.size());
    result.counters.resize(module.resources.size());
    collect();
    const std::array<std::optional<DescriptorSlot>, kHeapCount> heaps{options.resource_heap, options.sampler_heap,
                                                                      options.counter_heap};
    for (const std::optional<DescriptorSlot>& slot : heaps) {
      if (slot) taken.take(*slot, 1);
    }
    if (!options.bound_registers.empty()) place_remaining(&Assignment::place_by_option);
    place_remaining(&Assignment::place_by_attribute);
    place_remaining(&Assignment::place_by_register);
    place_remaining(&Assignment::place_anywhere);
    for (size_t i = 0; i < kHeapCount; ++i) {
      if (!demand.heaps[i]) continue;
      if (!heaps[i] && !options.bound_registers.empty()) {
        module.context.diags.error({}, "with -fvk-bind-register, a descriptor heap needs {}", kHeapOptions[i]);
      }
      const std::optional<DescriptorSlot>& chosen = heaps[i];
      result.heaps[i] = chosen ? *chosen : taken.take_next({0, default_set}, 1);
    }
  }
};

}  // namespace

Bindings assign_bindings(const ir::Module& module, const BindingDemand& demand) {
  Assignment assignment{.module = module, .demand = demand};
  assignment.run();
  return std::move(assignment.result);
}

}  // namespace sheen::spirv
