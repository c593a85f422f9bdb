#pragma once

#include <optional>

#include "interface/entry_point.h"
#include "spirv/backend.h"

namespace sheen::spirv {

// The model that a stage has in SPIR-V. It also requires that model's capability.
spv::ExecutionModel execution_model(Stage stage, Environment& environment);

// A call of `vk::ext_execution_mode` or `vk::ext_execution_mode_id`.
struct AskedMode {
  WordList words;  // The mode, then its operands.
  bool takes_ids = false;
  ir::Location location;
};

// What the code of an entry point turned out to need.
struct CodeNeeds {
  std::optional<ir::Location> derivatives;  // The first operation that works on quads.
  std::optional<ir::Location> shader_call;  // A TraceRay or the like, after which a wave may have other lanes.
  bool interlock = false;
  std::vector<AskedMode> modes;
};

void write_execution_modes(Backend& backend, const ir::Entry& entry, SpvId function, const CodeNeeds& needs);

}  // namespace sheen::spirv
