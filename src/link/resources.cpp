#include "link/resources.h"

#include <tuple>

namespace sheen::link {
namespace {

constexpr uint32_t kUnassigned = iface::Binding::kUnassigned;

char register_class(const ir::Types& types, const iface::Resource& resource) {
  return iface::register_class_of(types[types.innermost(resource.type)]);
}

}  // namespace

iface::ResourceId ResourceMerger::take(iface::ResourceId id) {
  if (!merged_[id.index]) {
    for (const iface::ResourceId member : claims_[id.index].group) merge(member);
  }
  return merged_[id.index];
}

// The library's DXIL has the last word. It says nothing of a resource whose every use was optimised away.
ResourceMerger::Stance ResourceMerger::stance_of(iface::ResourceId id) const {
  const iface::Resource& resource = module_.resources[id.index];
  const ResourceClaim& claim = claims_[id.index];
  Stance stance;
  for (const ast::Register& written : resource.annotations->registers) {
    const bool has_number = written.register_class == register_class(module_.types, resource);
    if (!has_number && (written.register_class != 0 || stance.names_register)) continue;
    stance.space = written.space.value_or(0);
    stance.names_space = true;
    // The register of a struct is that of its first member only.
    stance.names_register =
        has_number && (!resource.is_struct_member || resource.has_own_register || claim.lower_bound != kUnassigned);
    if (stance.names_register) stance.lower_bound = written.number;
  }
  if (claim.space != kUnassigned) stance.space = claim.space;
  if (claim.lower_bound != kUnassigned) stance.lower_bound = claim.lower_bound;
  return stance;
}

bool ResourceMerger::agree(iface::ResourceId first, iface::ResourceId second) const {
  const auto shape = [&](iface::ResourceId id) {
    const iface::Resource& resource = module_.resources[id.index];
    return std::tuple(resource.type, resource.origin, resource.row_major, resource.normalization);
  };
  const Stance& a = stances_[first.index];
  const Stance& b = stances_[second.index];
  return shape(first) == shape(second) && (!a.names_space || !b.names_space || a.space == b.space) &&
         (!a.names_register || !b.names_register || a.lower_bound == b.lower_bound);
}

// From here on the resource looks as if its declaration named that register.
void ResourceMerger::adopt(iface::ResourceId id, const Stance& stance) {
  Arena& arena = module_.context.arena;
  iface::Resource& resource = module_.resources[id.index];
  ast::Register given{.loc = resource.loc, .space = stance.space};
  if (stance.lower_bound != kUnassigned) {
    given.register_class = register_class(module_.types, resource);
    given.number = stance.lower_bound;
  }
  resource.annotations = stance.space == kUnassigned
                             ? &ast::kNoAnnotations
                             : arena.make(ast::Annotations{.registers = {arena.make(given), 1}});
  resource.has_own_register = true;
  stances_[id.index] = stance;
}

void ResourceMerger::merge(iface::ResourceId id) {
  const iface::Resource& added = module_.resources[id.index];
  const Stance stance = stance_of(id);
  adopt(id, stance);
  merged_[id.index] = id;
  for (auto [known, end] = by_name_.equal_range(added.name); known != end; ++known) {
    const iface::ResourceId earlier = known->second;
    if (!agree(earlier, id)) continue;
    const auto weight = [](const Stance& each) {
      return std::tuple(each.names_register, each.names_space, each.lower_bound != kUnassigned,
                        each.space != kUnassigned);
    };
    if (weight(stance) > weight(stances_[earlier.index])) adopt(earlier, stance);
    module_.resources[earlier.index].globally_coherent |= added.globally_coherent;
    module_.resources[earlier.index].reorder_coherent |= added.reorder_coherent;
    merged_[id.index] = earlier;
    return;
  }
  by_name_.emplace(added.name, id);
}

}  // namespace sheen::link
