#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string_view>
#include <utility>

#include "ir/module.h"
#include "spirv/debug_info.h"
#include "spirv/descriptors.h"
#include "spirv/environment.h"
#include "spirv/layout_check.h"
#include "spirv/types.h"
#include "spirv/writer.h"

namespace sheen::spirv {

// What all the functions of a module share while it is written.
struct Backend {
  explicit Backend(ir::Module& source)
      : module(source),
        environment(source, writer),
        types(source, writer, environment),
        layouts(source, types, environment),
        descriptors(source, writer, environment, types, layouts),
        debug(source, writer, environment) {}

  ir::Module& module;
  Writer writer;
  Environment environment;
  TypeMap types;
  LayoutCheck layouts;
  Descriptors descriptors;
  DebugInfo debug;

  std::map<std::pair<uint32_t, uint32_t>, SpvId> spec_constants;  // By number, then the constant that is the default.
  std::map<uint32_t, std::string_view> spec_constant_names;       // By number.
  std::set<uint32_t> globals_with_homes;  // The DebugVariableIds of those whose memory a debugger may read.
  uint64_t flattened_copies = 0;
};

}  // namespace sheen::spirv
