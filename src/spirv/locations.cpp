#include "spirv/locations.h"

#include <algorithm>
#include <utility>

#include "spirv/builtins.h"
#include "spirv/types.h"

namespace sheen::spirv {
namespace {

constexpr uint32_t kComponentsInLocation = 4;

struct Extent {
  uint32_t locations;
  uint32_t components;  // Of 32 bits, in each location.
  uint32_t alignment;
};

// The inputs or the outputs of one entry point.
struct Side {
  ir::Module& module;
  const iface::EntryPoint& entry;
  Environment& environment;
  std::vector<Placement>& placements;
  bool outputs;
  std::vector<uint32_t> members;
  bool packs = module.context.options.pack_optimized;

  const ast::VulkanAnnotations& vk(uint32_t i) const { return entry.elements[i].field->annotations->vk; }
  bool is_target(uint32_t i) const { return entry.elements[i].system_value == iface::SystemValue::Target; }
  const char* noun() const { return outputs ? "output" : "input"; }

  Extent extent(uint32_t i) const {
    const Rows rows = rows_of(module.types, entry.elements[i].type);
    const Type& row = module.types[rows.row];
    const uint32_t width = storage_bits(row.scalar) == 64 ? 2 : 1, components = row.components() * width;
    if (components > kComponentsInLocation) return {rows.count * 2, kComponentsInLocation, width};
    return {rows.count, components, width};
  }

  void check_blend_index(uint32_t i) {
    const std::optional<uint32_t> index = vk(i).index;
    if (!index) return;
    environment.set_location(vk(i).index_loc);
    if (entry.stage != Stage::Pixel || !outputs) {
      environment.error("[[vk::index]] applies only to a pixel shader's outputs");
    } else if (vk(i).location != 0U) {
      environment.error("dual-source blending needs [[vk::location(0)]]");
    } else if (*index > 1) {
      environment.error("the index of dual-source blending must be 0 or 1");
    }
  }

  void report_overlaps() {
    const auto start = [&](uint32_t i) {
      return uint64_t{placements[i].blend_index.value_or(0)} << 32 | placements[i].location;
    };
    std::stable_sort(members.begin(), members.end(), [&](uint32_t a, uint32_t b) { return start(a) < start(b); });
    for (size_t at = 1; at < members.size(); ++at) {
      const uint32_t low = members[at - 1], high = members[at];
      if (start(low) + extent(low).locations <= start(high)) continue;
      environment.set_location(entry.elements[std::max(low, high)].loc);
      environment.error("stage {} location {} is already taken by '{}'", noun(), placements[high].location,
                        entry.elements[std::min(low, high)].vulkan_semantic);
    }
  }

  void place_explicitly() {
    for (const uint32_t i : members) {
      const std::optional<uint32_t> location = vk(i).location;
      if (!location && !is_target(i)) {
        environment.set_location(entry.elements[i].loc);
        return environment.error("once one stage {} has a [[vk::location]], all need one", noun());
      }
      placements[i].location = location ? *location : entry.elements[i].indices[0];
      placements[i].blend_index = vk(i).index;
    }
    report_overlaps();
  }

  // Hull shaders and domain shaders declare their control points and patch constants in any order.
  void sort_by_semantic() {
    std::vector<std::pair<std::string_view, uint32_t>> keyed;
    keyed.reserve(members.size());
    for (const uint32_t i : members) keyed.emplace_back(entry.elements[i].vulkan_semantic, i);
    std::sort(keyed.begin(), keyed.end());
    for (size_t at = 0; at < keyed.size(); ++at) members[at] = keyed[at].second;
  }

  // Takes the first free components of locations already in use. Returns false if there are none.
  bool share_locations(uint32_t i, std::vector<uint32_t>& used) {
    const Extent size = extent(i);
    for (uint32_t first = 0; first + size.locations <= used.size(); ++first) {
      const auto begin = used.begin() + first, end = begin + size.locations;
      const uint32_t component = iface::align_up(*std::max_element(begin, end), size.alignment);
      if (component + size.components > kComponentsInLocation) continue;
      std::fill(begin, end, component + size.components);
      placements[i].location = first;
      placements[i].component = component;
      return true;
    }
    return false;
  }

  void place_in_order() {
    std::vector<uint32_t> used;  // The components taken in each location.
    for (const uint32_t i : members) {
      placements[i].is_packed = packs;
      if (packs && share_locations(i, used)) continue;
      placements[i].location = static_cast<uint32_t>(used.size());
      const Extent size = extent(i);
      used.insert(used.end(), size.locations, size.components);
    }
  }

  // The fields of an array of structs take their locations as they take their semantic indices: in memory order.
  void interleave(std::span<const uint32_t> fields) {
    std::vector<std::pair<uint32_t, uint32_t>> rows;  // The semantic index of its leaf, and its element.
    for (const uint32_t i : fields) {
      const iface::SignatureElement& element = entry.elements[i];
      const size_t leaves = module.types.flat_length(element.type);
      for (size_t leaf = 0; leaf < leaves; ++leaf) {
        rows.insert(rows.end(), rows_of(module.types, element.type).count / leaves,
                    {element.indices[leaf * element.indices.size() / leaves], i});
      }
    }
    if (std::ranges::is_sorted(rows)) return;
    std::ranges::sort(rows);
    uint32_t next = placements[fields.front()].location;
    for (const auto& [index, i] : rows) {
      placements[i].row_locations.push_back(next);
      placements[i].location = placements[i].row_locations.front();
      next += extent(i).locations / rows_of(module.types, entry.elements[i].type).count;
    }
  }

  void interleave_under_each_semantic() {
    for (auto first = members.begin(); first != members.end();) {
      const auto end = std::find_if(first + 1, members.end(),
                                    [&](uint32_t i) { return entry.elements[i].loc != entry.elements[*first].loc; });
      if (end - first > 1) interleave({first, end});
      first = end;
    }
  }

  void run() {
    bool is_explicit = false;
    for (uint32_t i = 0; i < entry.elements.size(); ++i) {
      if (placements[i].builtin || is_output(entry.elements[i].port) != outputs) continue;
      members.push_back(i);
      check_blend_index(i);
      is_explicit |= vk(i).location.has_value() || is_target(i);
    }
    if (is_explicit) return place_explicitly();
    if (packs) {
      std::stable_partition(members.begin(), members.end(),
                            [&](uint32_t i) { return is_patch_constant(entry.stage, entry.elements[i].port); });
    } else if (environment.options().alphabetical_locations || entry.stage == (outputs ? Stage::Hull : Stage::Domain)) {
      sort_by_semantic();
    }
    place_in_order();
    if (!packs) interleave_under_each_semantic();
  }
};

}  // namespace

Rows rows_of(Types& types, TypeId type) {
  const TypeId innermost = types.innermost(type);
  const Type& shape = types[innermost];
  const uint32_t length = types.flat_length(type);
  if (is_true_matrix(shape)) return {types.vector(shape.scalar, shape.columns), length * shape.rows};
  return {types.vector(shape.scalar, shape.components()), length};
}

std::vector<Placement> place_elements(ir::Module& module, const iface::EntryPoint& entry, Environment& environment) {
  std::vector<Placement> placements(entry.elements.size());
  for (size_t i = 0; i < placements.size(); ++i) {
    environment.set_location(entry.elements[i].loc);
    placements[i].builtin = builtin_of(entry.stage, entry.elements[i], environment);
  }
  for (const bool outputs : {false, true}) Side{module, entry, environment, placements, outputs}.run();
  return placements;
}

}  // namespace sheen::spirv
