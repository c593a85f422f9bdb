#pragma once

#include <string>
#include <string_view>

#include "interface/resource.h"

namespace sheen::dxil {

// A type's name as a C++ compiler prints it, which is what reflection reports: `Box<uint2>` is
// `Box<vector<unsigned int, 2> >`, and a struct without a name is `anon`.
std::string cpp_type_name(std::string_view hlsl_name);

// Reflection names resources without their namespaces.
inline std::string_view unqualified(std::string_view name) {
  const size_t separator = name.rfind("::");
  return separator == std::string_view::npos ? name : name.substr(separator + 2);
}

// Those of a struct's resources keep them.
inline std::string_view reflected_name(const iface::Resource& resource) {
  return resource.name.find('.') == std::string_view::npos ? unqualified(resource.name) : resource.name;
}

}  // namespace sheen::dxil
