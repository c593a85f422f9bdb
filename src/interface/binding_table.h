#pragma once

// A binding table gives registers to resources that name none. It is comma-separated text, whose rows end at a new
// line or a semicolon:
//
//   ResourceName, Binding, Space
//   albedo,       t3,      0x10

#include <span>
#include <string_view>

#include "base/context.h"
#include "interface/resource.h"

namespace sheen::iface {

struct BindingTable {
  std::string_view text;
  SourceLoc loc;         // None if there is no table.
  bool is_file = false;  // Then `loc` is that of the text's first byte; else that of a macro.
};

void apply_binding_table(Context& context, const Types& types, const BindingTable& table,
                         std::span<Resource> resources);

}  // namespace sheen::iface
