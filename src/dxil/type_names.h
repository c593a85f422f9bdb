#pragma once

#include <string>
#include <string_view>

namespace sheen::dxil {

// A type's name as a C++ compiler prints it, which is what reflection reports: `Box<uint2>` is
// `Box<vector<unsigned int, 2> >`, and a struct without a name is `anon`.
std::string cpp_type_name(std::string_view hlsl_name);

// Reflection names variables without their namespaces.
inline std::string_view unqualified(std::string_view name) {
  const size_t separator = name.rfind("::");
  return separator == std::string_view::npos ? name : name.substr(separator + 2);
}

}  // namespace sheen::dxil
