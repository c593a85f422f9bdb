#pragma once

// The names that reflection shows to applications. They are DXC's.

#include <string>
#include <string_view>

#include "interface/resource.h"
#include "spirv/environment.h"

namespace sheen::spirv {

// Without namespaces, enclosing types and template arguments.
std::string_view bare_name(std::string_view name);

// Of the struct that a buffer's variable holds.
std::string block_name(const iface::Types& types, const iface::Resource& resource, const iface::Type& object,
                       const Environment& environment);

// As SPV_GOOGLE_user_type spells a resource's type.
std::string user_type(const iface::Types& types, const iface::Resource& resource, const iface::Type& object);

}  // namespace sheen::spirv
