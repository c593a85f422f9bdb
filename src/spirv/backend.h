#pragma once

#include <vector>

#include "ir/module.h"
#include "spirv/debug_info.h"
#include "spirv/descriptors.h"
#include "spirv/environment.h"
#include "spirv/types.h"
#include "spirv/writer.h"

namespace sheen::spirv {

// What all the functions of a module share while it is written.
struct Backend {
  explicit Backend(ir::Module& source)
      : module(source),
        environment(source, writer),
        types(source, writer, environment),
        descriptors(source, writer, environment, types),
        debug(source, writer, environment) {}

  ir::Module& module;
  Writer writer;
  Environment environment;
  TypeMap types;
  Descriptors descriptors;
  DebugInfo debug;

  struct SpecConstant {
    uint32_t number;
    ir::Value fallback;
    SpvId id;
  };
  std::vector<SpecConstant> spec_constants;
};

}  // namespace sheen::spirv
