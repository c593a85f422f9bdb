#include "spirv/compile.h"

#include <algorithm>

#include "opt/pipeline.h"
#include "spirv/backend.h"
#include "spirv/checks.h"
#include "spirv/emitter.h"
#include "spirv/functions.h"
#include "spirv/inline_opcodes.h"

namespace sheen::spirv {
namespace {

// Everything is inlined, since SPIR-V restricts what a call may pass. Vulkan links nothing, so it has no exports.
void settle_linkage(ir::Module& module) {
  const bool links = !module.context.options.spirv.vulkan;
  bool has_export = false;
  for (ir::Function& function : module.functions) {
    function.is_noinline = false;
    if (function.linkage == ir::Linkage::Exported && !links) function.linkage = ir::Linkage::Internal;
    has_export |= function.linkage == ir::Linkage::Exported;
  }
  if (module.entries.empty() && !has_export) {
    module.context.diags.error({},
                               "a SPIR-V library needs an entry point, or exports and -fspv-target-env=universal1.5");
  }
}

void write_memory_model(Backend& backend) {
  Environment& environment = backend.environment;
  const bool is_vulkan_model = environment.options().vulkan_memory_model;
  // What concerns the whole module is reported at its first function.
  const auto first = std::ranges::find_if(backend.module.functions, [](const ir::Function& function) {
    return function.linkage == ir::Linkage::Entry || function.linkage == ir::Linkage::Exported;
  });
  environment.set_location(first != backend.module.functions.end() ? first->loc : SourceLoc());
  environment.check_limit(backend.writer.bound(), kMaxIds, "ids");
  environment.check_limit(backend.writer.global_variable_count(), kMaxGlobalVariables, "global variables");
  if (is_vulkan_model) environment.require(spv::CapabilityVulkanMemoryModel);
  backend.writer.add(
      Section::MemoryModel, spv::OpMemoryModel,
      {environment.has(spv::CapabilityPhysicalStorageBufferAddresses) ? spv::AddressingModelPhysicalStorageBuffer64
                                                                      : spv::AddressingModelLogical,
       is_vulkan_model ? spv::MemoryModelVulkan : spv::MemoryModelGLSL450});
}

void write_module(Backend& backend) {
  ir::Module& module = backend.module;
  const Diagnostics& diags = module.context.diags;
  settle_linkage(module);
  check_module(backend);
  mark_computed_offsets(module);
  mark_pure_instructions(module);
  for (const ir::GlobalId id : module.globals.ids()) {
    const ir::Global& global = module.globals[id];
    if (const auto number = global.annotations->vk.constant_id)
      backend.spec_constant_names.emplace(*number, global.name);
  }
  for (const auto step : {opt::prepare, opt::optimize, opt::legalize_resources}) {
    if (diags.has_errors()) return;
    step(module);
  }
  if (diags.has_errors()) return;
  backend.debug.write_sources();
  write_functions(backend);
  backend.descriptors.bind();
  write_memory_model(backend);
}

}  // namespace

std::vector<uint32_t> compile(ir::Module& module) {
  Backend backend(module);
  try {
    write_module(backend);
  } catch (const InstructionTooLong&) {
    backend.environment.error("this needs a SPIR-V instruction of more than {} words", kMaxInstructionWords);
  }
  if (module.context.diags.has_errors()) return {};
  return backend.writer.finish(module.context.options.spirv.version);
}

}  // namespace sheen::spirv
