#include "spirv/execution_modes.h"

#include <algorithm>
#include <string_view>

#include "spirv/grammar.h"
#include "spirv/inline_spirv.h"
#include "spirv/nodes.h"

namespace sheen::spirv {
namespace {

using iface::SystemValue;

constexpr spv::ExecutionMode kNoMode = spv::ExecutionModeMax;

// Each of these is in the order of its enumeration.
constexpr spv::ExecutionMode kDomainModes[] = {kNoMode, spv::ExecutionModeIsolines, spv::ExecutionModeTriangles,
                                               spv::ExecutionModeQuads};
constexpr spv::ExecutionMode kPartitioningModes[] = {kNoMode, spv::ExecutionModeSpacingEqual, kNoMode,
                                                     spv::ExecutionModeSpacingFractionalOdd,
                                                     spv::ExecutionModeSpacingFractionalEven};
constexpr spv::ExecutionMode kHullTopologyModes[] = {
    kNoMode, spv::ExecutionModePointMode, kNoMode, spv::ExecutionModeVertexOrderCw, spv::ExecutionModeVertexOrderCcw,
    kNoMode};
constexpr spv::ExecutionMode kMeshTopologyModes[] = {
    kNoMode, spv::ExecutionModeOutputPoints,      spv::ExecutionModeOutputLinesEXT, kNoMode,
    kNoMode, spv::ExecutionModeOutputTrianglesEXT};
constexpr spv::ExecutionMode kPrimitiveModes[] = {kNoMode,
                                                  spv::ExecutionModeInputPoints,
                                                  spv::ExecutionModeInputLines,
                                                  spv::ExecutionModeTriangles,
                                                  spv::ExecutionModeInputLinesAdjacency,
                                                  spv::ExecutionModeInputTrianglesAdjacency};
constexpr spv::ExecutionMode kStreamModes[] = {spv::ExecutionModeOutputPoints, spv::ExecutionModeOutputPoints,
                                               spv::ExecutionModeOutputLineStrip,
                                               spv::ExecutionModeOutputTriangleStrip};

struct AttributeMode {
  std::string_view attribute;
  spv::ExecutionMode mode;
  spv::Capability capability = spv::CapabilityShader;
  bool is_from_amd = false;
};

constexpr spv::Capability kStencil = spv::CapabilityStencilExportEXT;
constexpr AttributeMode kAttributeModes[] = {
    {"post_depth_coverage", spv::ExecutionModePostDepthCoverage, spv::CapabilitySampleMaskPostDepthCoverage},
    {"early_and_late_tests", spv::ExecutionModeEarlyAndLateFragmentTestsAMD, spv::CapabilityShader, true},
    {"depth_unchanged", spv::ExecutionModeDepthUnchanged},
    {"stencil_ref_unchanged_front", spv::ExecutionModeStencilRefUnchangedFrontAMD, kStencil, true},
    {"stencil_ref_greater_equal_front", spv::ExecutionModeStencilRefGreaterFrontAMD, kStencil, true},
    {"stencil_ref_less_equal_front", spv::ExecutionModeStencilRefLessFrontAMD, kStencil, true},
    {"stencil_ref_unchanged_back", spv::ExecutionModeStencilRefUnchangedBackAMD, kStencil, true},
    {"stencil_ref_greater_equal_back", spv::ExecutionModeStencilRefGreaterBackAMD, kStencil, true},
    {"stencil_ref_less_equal_back", spv::ExecutionModeStencilRefLessBackAMD, kStencil, true},
};

struct ModeRange {
  spv::ExecutionMode first, last;
  uint32_t stages;
  std::string_view choice = {};  // What the modes decide, if they exclude each other.
};

constexpr uint32_t kPixelOnly = stage_bits({Stage::Pixel}), kTessellation = stage_bits({Stage::Hull, Stage::Domain});

// The modes that the source may add, by attribute or number, to those that Sheen derives.
constexpr ModeRange kOptionalModes[] = {
    {spv::ExecutionModeSpacingEqual, spv::ExecutionModeSpacingFractionalOdd, kTessellation, "partitioning"},
    {spv::ExecutionModeVertexOrderCw, spv::ExecutionModeVertexOrderCcw, kTessellation, "winding"},
    {spv::ExecutionModeOriginUpperLeft, spv::ExecutionModeOriginUpperLeft, kPixelOnly},
    {spv::ExecutionModeEarlyFragmentTests, spv::ExecutionModeEarlyFragmentTests, kPixelOnly},
    {spv::ExecutionModePointMode, spv::ExecutionModePointMode, kTessellation},
    {spv::ExecutionModeDepthReplacing, spv::ExecutionModeDepthReplacing, kPixelOnly},
    {spv::ExecutionModeDepthGreater, spv::ExecutionModeDepthUnchanged, kPixelOnly, "promise about its depth"},
    {spv::ExecutionModePostDepthCoverage, spv::ExecutionModePostDepthCoverage, kPixelOnly},
    {spv::ExecutionModeEarlyAndLateFragmentTestsAMD, spv::ExecutionModeEarlyAndLateFragmentTestsAMD, kPixelOnly},
    {spv::ExecutionModeStencilRefReplacingEXT, spv::ExecutionModeStencilRefReplacingEXT, kPixelOnly},
    {spv::ExecutionModeStencilRefUnchangedFrontAMD, spv::ExecutionModeStencilRefLessFrontAMD, kPixelOnly,
     "promise about the front faces' stencil value"},
    {spv::ExecutionModeStencilRefUnchangedBackAMD, spv::ExecutionModeStencilRefLessBackAMD, kPixelOnly,
     "promise about the back faces' stencil value"},
    {spv::ExecutionModePixelInterlockOrderedEXT, spv::ExecutionModeShadingRateInterlockUnorderedEXT, kPixelOnly,
     "kind of interlock"},
};

const ModeRange* range_of(spv::ExecutionMode mode) {
  const ModeRange* found =
      std::ranges::find_if(kOptionalModes, [&](const ModeRange& row) { return mode >= row.first && mode <= row.last; });
  return found != std::end(kOptionalModes) ? found : nullptr;
}

const Grammar::Entry* find_mode(uint32_t number) {
  return Grammar::shared().enumeration("ExecutionMode")->enumerants.find(number);
}

bool takes_operands(spv::ExecutionMode mode) {
  const Grammar::Entry* entry = find_mode(mode);
  return entry != nullptr && !entry->operands.empty();
}

struct Modes {
  Backend& backend;
  const iface::EntryPoint& entry;
  SpvId function;
  const CodeNeeds& needs;
  Environment& environment = backend.environment;
  const ast::EntryAttributes& attributes = *entry.attributes;
  SmallVector<spv::ExecutionMode> added;

  void add(spv::ExecutionMode mode, Words operands = {}) {
    if (mode == kNoMode || std::ranges::count(added, mode) != 0) return;
    const ModeRange* range = range_of(mode);
    if (range != nullptr && !range->choice.empty() &&
        std::ranges::any_of(added, [&](spv::ExecutionMode other) { return range_of(other) == range; })) {
      environment.error("a shader can have only one {}", range->choice);
    }
    added.push_back(mode);
    WordList words{function, mode};
    words.append(operands);
    backend.writer.add_once(Section::ExecutionModes, spv::OpExecutionMode, words);
  }
  void add(spv::Capability capability, spv::ExecutionMode mode, Words operands = {}) {
    environment.require(capability);
    add(mode, operands);
  }
  void add(const AttributeMode& row) {
    if (row.is_from_amd) environment.require(Extension::EarlyAndLateTests);
    add(row.capability, row.mode);
  }
  void reconverge() {
    constexpr Warning kNoReconvergence{.name = "lost-reconvergence", .is_advice = true};
    if (needs.shader_call) {
      return backend.module.context.diags.warn(
          kNoReconvergence, needs.shader_call->source,
          "this may regroup the lanes, so Vulkan gives '{}' no maximal reconvergence", entry.name);
    }
    environment.require(Extension::MaximalReconvergence);
    add(kModeMaximallyReconverges);
  }
  // For `[[vk::spvexecutionmode]]`. What other modes need, the source must ask for itself.
  void add_numbered(uint32_t number) {
    const auto mode = static_cast<spv::ExecutionMode>(number & spv::ExecutionModeMax);
    if (std::ranges::count(added, mode) != 0) return;
    const ModeRange* range = range_of(mode);
    if (range != nullptr && (range->stages & stage_bits({entry.stage})) == 0) {
      return environment.error("a {} shader cannot have execution mode {}", name_of(entry.stage), number);
    }
    for (const AttributeMode& row : kAttributeModes) {
      if (row.mode == mode) return add(row);
    }
    if (mode == spv::ExecutionModeStencilRefReplacingEXT) return add(kStencil, mode);
    if (mode == kModeMaximallyReconverges) return reconverge();
    const bool is_core = range != nullptr && number < kFirstVendorNumber;
    if (!is_core && (!is_vouched_for(number, environment) || takes_operands(mode))) {
      return environment.error(
          "execution mode {} cannot be added by number: it must take no operands, and one from an extension needs "
          "[[vk::ext_extension]]",
          number);
    }
    add(mode);
  }
  void add_asked(const AskedMode& asked) {
    environment.set_location(asked.location);
    const uint32_t number = asked.words[0];
    if (asked.words.size() == 1) return add_numbered(number);
    const Grammar::Entry* known = find_mode(number);
    const bool suits = known != nullptr ? known->operands.size() + 1 == asked.words.size() &&
                                              known->operands[0].kind.starts_with("Id") == asked.takes_ids
                                        : is_vouched_for(number, environment);
    if (!suits && environment.checks_rules())
      return environment.error("the target environment has no execution mode {} with such operands", number);
    // Each width of float has its own controls.
    const bool may_repeat = number >= spv::ExecutionModeDenormPreserve && number <= spv::ExecutionModeRoundingModeRTZ;
    if (!may_repeat && std::ranges::count(added, number) != 0)
      return environment.error("the shader's attributes already give execution mode {}", number);
    if (asked.takes_ids && !environment.at_least(2))
      return environment.error("an execution mode with ids needs -fspv-target-env=vulkan1.1 or later");
    WordList words{function};
    words.append(asked.words);
    backend.writer.add_once(Section::ExecutionModes, asked.takes_ids ? spv::OpExecutionModeId : spv::OpExecutionMode,
                            words);
  }

  bool asks_for(spv::ExecutionMode mode) const {
    return std::ranges::any_of(needs.modes,
                               [&](const AskedMode& asked) { return asked.words[0] == static_cast<uint32_t>(mode); });
  }

  template <typename Choice>
  void pick(std::span<const spv::ExecutionMode> table, Choice choice) {
    add(table[static_cast<size_t>(choice)]);
  }
  bool has(SystemValue value) const {
    return std::any_of(entry.elements.begin(), entry.elements.end(),
                       [&](const iface::SignatureElement& element) { return element.system_value == value; });
  }

  void pixel() {
    add(spv::ExecutionModeOriginUpperLeft);
    if (attributes.early_depth_stencil) add(spv::ExecutionModeEarlyFragmentTests);
    if (has(SystemValue::Depth) || has(SystemValue::DepthGreaterEqual) || has(SystemValue::DepthLessEqual)) {
      add(spv::ExecutionModeDepthReplacing);
    }
    if (has(SystemValue::DepthGreaterEqual)) add(spv::ExecutionModeDepthGreater);
    if (has(SystemValue::DepthLessEqual)) add(spv::ExecutionModeDepthLess);
    for (const AttributeMode& row : kAttributeModes) {
      if (std::count(attributes.vk_modes.begin(), attributes.vk_modes.end(), row.attribute) == 0) continue;
      add(row);
    }
    if (attributes.wave_ops_include_helper_lanes) add(kCapabilityQuadControl, kModeRequireFullQuads);
    if (!needs.interlock) return;
    if (has(SystemValue::SampleIndex)) {
      add(spv::CapabilityFragmentShaderSampleInterlockEXT, spv::ExecutionModeSampleInterlockOrderedEXT);
    } else if (has(SystemValue::ShadingRate)) {
      add(spv::CapabilityFragmentShaderShadingRateInterlockEXT, spv::ExecutionModeShadingRateInterlockOrderedEXT);
    } else {
      add(spv::CapabilityFragmentShaderPixelInterlockEXT, spv::ExecutionModePixelInterlockOrderedEXT);
    }
  }

  void hull() {
    pick(kDomainModes, attributes.domain);
    pick(kPartitioningModes, attributes.partitioning);
    pick(kHullTopologyModes, attributes.topology);
    add(spv::ExecutionModeOutputVertices, {attributes.output_control_points.value_or(1)});
  }

  void geometry() {
    if (entry.input_primitive == ast::InputPrimitive::None)
      environment.error("in Vulkan, a geometry shader needs an input of points, lines or triangles");
    add(spv::ExecutionModeOutputVertices, {attributes.max_vertex_count.value_or(1)});
    add(spv::ExecutionModeInvocations, {attributes.instance_count.value_or(1)});
    pick(kPrimitiveModes, entry.input_primitive);
    pick(kStreamModes, entry.stream_topology);
  }

  void mesh() {
    if (entry.max_vertices == 0 || entry.max_primitives == 0)
      environment.error("in Vulkan, a mesh shader needs both 'out vertices' and 'out indices'");
    if (kMeshTopologyModes[static_cast<size_t>(attributes.topology)] == kNoMode)
      environment.error("a mesh shader needs an [outputtopology] of point, line or triangle");
    pick(kMeshTopologyModes, attributes.topology);
    add(spv::ExecutionModeOutputVertices, {entry.max_vertices});
    add(spv::ExecutionModeOutputPrimitivesEXT, {entry.max_primitives});
  }

  void workgroup() {
    const auto [x, y, z] = attributes.threads.value_or(std::array<uint32_t, 3>{1, 1, 1});
    if (!asks_for(spv::ExecutionModeLocalSizeId)) add(spv::ExecutionModeLocalSize, {x, y, z});
    if (!needs.derivatives) return;
    environment.set_location(*needs.derivatives);
    if (entry.stage != Stage::Compute && entry.stage != Stage::Node && environment.uses_nv_mesh()) {
      return environment.error(
          "quads of threads need SPV_EXT_mesh_shader, and so -fspv-target-env=vulkan1.1spirv1.4 or later");
    }
    if (x % 4 == 0 && y == 1 && z == 1) {
      add(spv::CapabilityComputeDerivativeGroupLinearNV, spv::ExecutionModeDerivativeGroupLinearNV);
    } else if (x % 2 == 0 && y % 2 == 0) {
      add(spv::CapabilityComputeDerivativeGroupQuadsNV, spv::ExecutionModeDerivativeGroupQuadsNV);
    } else {
      environment.error("this works on quads of threads, so it needs numthreads(4n, 1, 1) or numthreads(2m, 2n, z)");
    }
    const bool only_nv = !environment.allows(Extension::ComputeDerivatives) &&
                         environment.allows(Extension::NvComputeDerivatives) && entry.stage == Stage::Compute;
    environment.require(only_nv ? Extension::NvComputeDerivatives : Extension::ComputeDerivatives);
  }

  void arithmetic() {
    const Options& options = backend.module.context.options;
    if (options.ieee_strict) {
      add(spv::CapabilitySignedZeroInfNanPreserve, spv::ExecutionModeSignedZeroInfNanPreserve, {32});
    }
    if (options.denormals == Denormals::Preserve) {
      add(spv::CapabilityDenormPreserve, spv::ExecutionModeDenormPreserve, {32});
    } else if (options.denormals == Denormals::FlushToZero) {
      add(spv::CapabilityDenormFlushToZero, spv::ExecutionModeDenormFlushToZero, {32});
    }
  }

  void run() {
    environment.set_location(entry.loc);
    arithmetic();
    if (environment.options().maximal_reconvergence ||
        (attributes.wave_ops_include_helper_lanes && entry.stage == Stage::Pixel)) {
      reconverge();
    }
    switch (entry.stage) {
      case Stage::Pixel: return pixel();
      case Stage::Hull: return hull();
      case Stage::Domain: return pick(kDomainModes, attributes.domain);
      case Stage::Geometry: return geometry();
      case Stage::Mesh: mesh(); [[fallthrough]];
      case Stage::Compute:
      case Stage::Node:
      case Stage::Amplification: return workgroup();
      default: return;
    }
  }
};

struct Model {
  spv::ExecutionModel model;
  spv::Capability capability;
};

// In the order of Stage.
constexpr Model kModels[] = {
    {spv::ExecutionModelFragment, spv::CapabilityShader},
    {spv::ExecutionModelVertex, spv::CapabilityShader},
    {spv::ExecutionModelGeometry, spv::CapabilityGeometry},
    {spv::ExecutionModelTessellationControl, spv::CapabilityTessellation},
    {spv::ExecutionModelTessellationEvaluation, spv::CapabilityTessellation},
    {spv::ExecutionModelGLCompute, spv::CapabilityShader},
    {spv::ExecutionModelMax, spv::CapabilityShader},
    {spv::ExecutionModelRayGenerationKHR, spv::CapabilityRayTracingKHR},
    {spv::ExecutionModelIntersectionKHR, spv::CapabilityRayTracingKHR},
    {spv::ExecutionModelAnyHitKHR, spv::CapabilityRayTracingKHR},
    {spv::ExecutionModelClosestHitKHR, spv::CapabilityRayTracingKHR},
    {spv::ExecutionModelMissKHR, spv::CapabilityRayTracingKHR},
    {spv::ExecutionModelCallableKHR, spv::CapabilityRayTracingKHR},
    {spv::ExecutionModelMeshEXT, spv::CapabilityMeshShadingEXT},
    {spv::ExecutionModelTaskEXT, spv::CapabilityMeshShadingEXT},
    {spv::ExecutionModelGLCompute, amdx::kCapability},
};

}  // namespace

spv::ExecutionModel execution_model(Stage stage, Environment& environment) {
  Model chosen = kModels[static_cast<size_t>(stage)];
  if (chosen.capability == spv::CapabilityMeshShadingEXT && environment.uses_nv_mesh()) {
    chosen = {stage == Stage::Mesh ? spv::ExecutionModelMeshNV : spv::ExecutionModelTaskNV,
              spv::CapabilityMeshShadingNV};
  } else if (is_ray_tracing(stage) && environment.uses_nv_ray_tracing()) {
    chosen.capability = spv::CapabilityRayTracingNV;
  } else if (is_ray_tracing(stage) && !environment.at_least(4)) {
    environment.error("ray tracing needs -fspv-target-env=vulkan1.1spirv1.4 or later");
  } else if (stage == Stage::Node && !environment.at_least(6)) {
    environment.error("work graphs need -fspv-target-env=vulkan1.3");
  }
  environment.require(chosen.capability);
  return chosen.model;
}

void write_execution_modes(Backend& backend, const ir::Entry& entry, SpvId function, const CodeNeeds& needs) {
  Modes modes{backend, entry.interface_data, function, needs};
  modes.run();
  if (entry.interface_data.stage == Stage::Node) write_node_modes(backend, entry.interface_data, function);
  for (const uint32_t number : backend.module[entry.function].annotations->vk.spirv->execution_modes)
    modes.add_numbered(number);
  for (const AskedMode& asked : needs.modes) modes.add_asked(asked);
}

}  // namespace sheen::spirv
