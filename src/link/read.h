#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "interface/binding.h"
#include "link/format.h"
#include "link/link.h"
#include "link/variables.h"

namespace sheen::link {

struct Library {
  std::string_view name;
  Settings settings;
  IdRange<ir::FunctionId> functions;
  ir::FunctionId initializer;      // None unless some code gives its statics their values.
  std::vector<ir::Entry> entries;  // Their signatures are not built yet.
};

// What a library says of a resource, besides its declaration.
struct ResourceClaim {
  IdRange<iface::ResourceId> group;  // A ConstantBuffer and the resources inside it, or the resource alone.
  // What the library's DXIL gave it.
  uint32_t space = iface::Binding::kUnassigned;
  uint32_t lower_bound = iface::Binding::kUnassigned;
};

// Libraries that lie side by side in one module. They share its types and constants, and nothing else.
struct Libraries {
  const Library& of(ir::FunctionId function) const { return all[owners[function.index]]; }

  std::vector<Library> all;
  std::vector<uint32_t> owners;           // By function: the position of its library.
  std::vector<Description> descriptions;  // By function.
  std::vector<ResourceClaim> claims;      // By resource.
};

// Fills an empty module. Data that is damaged, or of another version, is a fatal error.
Libraries read_libraries(std::span<const Input> inputs, ir::Module& module);

}  // namespace sheen::link
