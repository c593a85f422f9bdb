#include "interface/binding.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>
#include <tuple>

namespace sheen::iface {
namespace {

constexpr uint64_t kRegisterCount = uint64_t{1} << 32;

// In place of the id of a resource that is not used.
constexpr uint32_t kReserved = UINT32_MAX;

// The registers [first, end) of a space, which nothing occupies yet.
struct Gap {
  uint64_t first;
  uint64_t end;
};

// For each member of a struct, how far it lies from the struct's `register`. As in DXC, a member takes up registers
// only if the shader uses some resource of its type.
std::vector<uint32_t> offsets_in_structs(const Types& types, std::span<const Resource> resources,
                                         std::span<const ResourceId> used, std::span<const TypeId> heap_types) {
  std::vector<bool> is_used_type(types.size());
  for (const ResourceId id : used) is_used_type[types.innermost(resources[id.index].type).index] = true;
  for (const TypeId type : heap_types) is_used_type[type.index] = true;
  constexpr std::string_view kClasses = "bstu";
  std::array<uint32_t, kClasses.size()> taken{};
  std::vector<uint32_t> offsets(resources.size());
  for (size_t i = 0; i < resources.size(); ++i) {
    if (!resources[i].is_struct_member) continue;
    if (resources[i].member_index == 0) taken = {};
    const TypeId type = types.innermost(resources[i].type);
    uint32_t& next = taken[kClasses.find(register_class_of(types[type]))];
    if (!resources[i].has_own_register) offsets[i] = next;
    if (is_used_type[type.index]) next += types.flat_length(resources[i].type);
  }
  return offsets;
}

struct Allocator {
  Context& context;
  const Types& types;
  std::span<const Resource> resources;
  std::vector<uint32_t> member_offsets;  // By resource.

  const Resource& source(const Binding& binding) const { return resources[binding.resource.index]; }

  Binding declared_binding(ResourceId id) const {
    const Resource& resource = resources[id.index];
    Binding binding{.resource = id,
                    .register_class = register_class_of(types[types.innermost(resource.type)]),
                    .count = types.flat_length(resource.type)};
    for (const ast::Register& written : resource.annotations->registers) {
      if (written.register_class == 0) {
        if (binding.lower_bound == Binding::kUnassigned) binding.space = written.space.value_or(0);
      } else if (written.register_class == binding.register_class) {
        const uint64_t first = uint64_t{written.number} + member_offsets[id.index];
        if (first + (binding.count == Type::kUnbounded ? 1 : binding.count) > kRegisterCount) {
          context.diags.error(resource.loc, "resource '{}' extends past the last register", resource.name);
        }
        binding.space = written.space.value_or(0);
        binding.lower_bound = uint32_t(first);
      }
    }
    return binding;
  }

  std::vector<Binding> unused_registers(std::span<const ResourceId> used) const {
    std::vector<bool> is_used(resources.size());
    for (const ResourceId id : used) is_used[id.index] = true;
    std::vector<Binding> unused;
    for (uint32_t i = 0; i < resources.size(); ++i) {
      if (resources[i].is_struct_member) continue;
      Binding binding = declared_binding(ResourceId(i));
      binding.id = kReserved;
      if (!is_used[i] && binding.lower_bound != Binding::kUnassigned) unused.push_back(binding);
    }
    return unused;
  }

  void report_overlap(const Binding& one, const Binding& other) const {
    const bool one_is_later = one.id > other.id;
    const Binding& later = one_is_later ? one : other;
    const Binding& earlier = one_is_later ? other : one;
    context.diags.error(source(later).loc,
                        "resource '{}' at register {}{} overlaps with '{}' at register {}{}, space {}",
                        source(later).name, later.register_class, later.lower_bound, source(earlier).name,
                        earlier.register_class, earlier.lower_bound, later.space);
    context.diags.note(source(earlier).loc, "'{}' is declared here", source(earlier).name);
  }

  // As in DXC, what was linked is ordered by name. A name that comes twice is one on which libraries disagree.
  void order_by_name(std::vector<Binding>& bindings) const {
    std::ranges::sort(bindings, {},
                      [&](const Binding& each) { return std::pair(source(each).name, each.resource.index); });
    const auto twice = std::ranges::adjacent_find(bindings, {}, [&](const Binding& each) { return source(each).name; });
    if (twice != bindings.end()) report_disagreement(twice[0], twice[1]);
    std::ranges::stable_sort(bindings, {}, &Binding::register_class);
  }

  [[noreturn]] void report_disagreement(const Binding& one, const Binding& other) const {
    const auto describe = [&](const Binding& binding) {
      const std::string type = types.name(source(binding).type);
      if (binding.lower_bound == Binding::kUnassigned) return fmt::format("{} in space {}", type, binding.space);
      return fmt::format("{} at {}{}, space {}", type, binding.register_class, binding.lower_bound, binding.space);
    };
    const Resource& first = source(one);
    const Resource& second = source(other);
    context.diags.error({}, "resource '{}' is declared in one way in '{}' and in another in '{}'", first.name,
                        first.library, second.library);
    if (types.name(first.type) != types.name(second.type)) {
      context.diags.note({}, "one is {}, and the other {}", types.name(first.type), types.name(second.type));
    } else if (first.type != second.type || (one.space == other.space && one.lower_bound == other.lower_bound)) {
      context.diags.note({}, "what they hold differs in name, type, orientation or annotations");
    } else {
      context.diags.note({}, "one is {}, and the other {}", describe(one), describe(other));
    }
    throw CompileAborted{};
  }

  std::vector<Gap> gaps_between(std::span<Binding* const> assigned) const {
    std::vector<Gap> gaps;
    uint64_t next = 0;
    const Binding* highest = nullptr;
    for (const Binding* binding : assigned) {
      if (binding->lower_bound < next && binding->id != kReserved && highest->id != kReserved) {
        report_overlap(*binding, *highest);
      }
      if (binding->lower_bound > next) gaps.push_back({next, binding->lower_bound});
      if (binding->upper_bound() >= next) {
        next = uint64_t{binding->upper_bound()} + 1;
        highest = binding;
      }
    }
    gaps.push_back({next, kRegisterCount});
    return gaps;
  }

  // An unbounded array takes all that follows the highest register in use.
  void place(Binding& binding, std::span<Gap> gaps) const {
    const bool is_unbounded = binding.count == Type::kUnbounded;
    for (Gap& gap : is_unbounded ? gaps.last(1) : gaps) {
      if (gap.end - gap.first < (is_unbounded ? 1 : binding.count)) continue;
      binding.lower_bound = uint32_t(gap.first);
      gap.first = is_unbounded ? gap.end : gap.first + binding.count;
      return;
    }
    context.diags.error(source(binding).loc, "no '{}' registers are left in space {} for resource '{}'",
                        binding.register_class, binding.space, source(binding).name);
  }

  // `members` share a class and a space. Those with a register come first, ascending; the others follow by id.
  void allocate_space(std::span<Binding* const> members, bool assigns_registers) const {
    const auto is_assigned = [](const Binding* binding) { return binding->lower_bound != Binding::kUnassigned; };
    const auto assigned = size_t(std::partition_point(members.begin(), members.end(), is_assigned) - members.begin());
    std::vector<Gap> gaps = gaps_between(members.first(assigned));
    if (!assigns_registers) return;
    std::span<Gap> open = gaps;
    for (Binding* binding : members.subspan(assigned)) {
      while (open.size() > 1 && open.front().first == open.front().end) open = open.subspan(1);
      place(*binding, open);
    }
  }
};

}  // namespace

char register_class_of(const Type& object) { return sheen::register_class_of(object.object, object.access); }

std::vector<Binding> allocate_registers(Context& context, const Types& types, std::span<const Resource> resources,
                                        std::span<const ResourceId> used, std::span<const TypeId> heap_types) {
  const Allocator allocator{context, types, resources, offsets_in_structs(types, resources, used, heap_types)};
  const Options& options = context.options;
  const bool assigns_registers = options.stage != Stage::Library || options.auto_binding_space;

  std::vector<Binding> bindings;
  bindings.reserve(used.size());
  for (const ResourceId id : used) {
    Binding binding = allocator.declared_binding(id);
    const Resource& source = resources[id.index];
    if (binding.space == Binding::kUnassigned) {
      // As in DXC, $Globals and the resources inside structs ignore -auto-binding-space.
      if (source.origin == ResourceOrigin::Globals || source.is_struct_member) {
        binding.space = 0;
      } else if (assigns_registers) {
        binding.space = options.auto_binding_space.value_or(0);
      }
    }
    bindings.push_back(binding);
  }

  // $Globals is the first constant buffer, and members of structs and then texture buffers come last.
  const auto rank = [&](const Binding& binding) {
    const Resource& resource = allocator.source(binding);
    const bool is_texture_buffer = types[types.innermost(resource.type)].object == ObjectKind::TextureBuffer;
    return std::tuple(binding.register_class, resource.origin != ResourceOrigin::Globals, is_texture_buffer,
                      resource.is_struct_member, resource.buffer_order, resource.use_order, binding.resource.index);
  };
  if (!resources.empty() && !resources[0].library.empty()) {
    allocator.order_by_name(bindings);
  } else {
    std::sort(bindings.begin(), bindings.end(), [&](const Binding& a, const Binding& b) { return rank(a) < rank(b); });
  }

  std::vector<Binding*> by_space;
  by_space.reserve(bindings.size());
  for (size_t i = 0; i < bindings.size(); ++i) {
    if (i > 0 && bindings[i - 1].register_class == bindings[i].register_class) bindings[i].id = bindings[i - 1].id + 1;
    by_space.push_back(&bindings[i]);
  }
  std::vector<Binding> reserved;
  if (options.legacy_resource_reservation) reserved = allocator.unused_registers(used);
  for (Binding& binding : reserved) by_space.push_back(&binding);
  std::sort(by_space.begin(), by_space.end(), [](const Binding* a, const Binding* b) {
    return std::tie(a->register_class, a->space, a->lower_bound, a->id) <
           std::tie(b->register_class, b->space, b->lower_bound, b->id);
  });
  for (auto first = by_space.begin(); first != by_space.end();) {
    const auto end = std::find_if(first, by_space.end(), [&](const Binding* binding) {
      return binding->register_class != (*first)->register_class || binding->space != (*first)->space;
    });
    allocator.allocate_space({first, end}, assigns_registers);
    first = end;
  }
  return bindings;
}

}  // namespace sheen::iface
