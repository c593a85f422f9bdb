#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "link/read.h"

namespace sheen::link {

// Makes one resource of those that libraries declare alike under one name. Those that disagree stay apart, and
// `iface::allocate_registers` reports them if the final code uses both.
class ResourceMerger {
 public:
  ResourceMerger(ir::Module& module, std::span<const ResourceClaim> claims)
      : module_(module), claims_(claims), merged_(claims.size()), stances_(claims.size()) {}

  // The resource that stands for this one. Only those that are asked for have a say in its register.
  iface::ResourceId take(iface::ResourceId id);

 private:
  // Where a library wants a resource, and whether its source says so or the compiler chose.
  struct Stance {
    uint32_t space = iface::Binding::kUnassigned;
    uint32_t lower_bound = iface::Binding::kUnassigned;
    bool names_space = false;
    bool names_register = false;
  };

  Stance stance_of(iface::ResourceId id) const;
  bool agree(iface::ResourceId first, iface::ResourceId second) const;
  void adopt(iface::ResourceId id, const Stance& stance);
  void merge(iface::ResourceId id);

  ir::Module& module_;
  std::span<const ResourceClaim> claims_;
  std::vector<iface::ResourceId> merged_;  // By resource.
  std::vector<Stance> stances_;            // Likewise.
  std::multimap<std::string_view, iface::ResourceId> by_name_;
};

}  // namespace sheen::link
