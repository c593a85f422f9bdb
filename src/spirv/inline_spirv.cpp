#include "spirv/inline_spirv.h"

#include <algorithm>

#include "spirv/builtins.h"
#include "spirv/types.h"

namespace sheen::spirv {
namespace {

struct CapabilityRange {
  uint32_t first, last;
  uint8_t least_minor = 0;
};

// The core capabilities that Vulkan has. The gaps are OpenCL's and OpenGL's.
constexpr CapabilityRange kVulkanCapabilities[] = {
    {spv::CapabilityMatrix, spv::CapabilityTessellation},
    {spv::CapabilityFloat16, spv::CapabilityInt64Atomics},
    {spv::CapabilityInt16, spv::CapabilityImageGatherExtended},
    {spv::CapabilityStorageImageMultisample, spv::CapabilitySampleRateShading},
    {spv::CapabilityInt8, spv::CapabilityMultiViewport},
    {spv::CapabilityGroupNonUniform, spv::CapabilityGroupNonUniformQuad, 3},
    {spv::CapabilityShaderLayer, spv::CapabilityShaderViewportIndex, 5},
};

void declare_capability(uint32_t number, Environment& environment) {
  const auto capability = static_cast<spv::Capability>(number & spv::CapabilityMax);
  if (capability == spv::CapabilityVulkanMemoryModel && !environment.options().vulkan_memory_model) {
    return environment.error("capability {} needs -fspv-use-vulkan-memory-model", number);
  }
  const bool is_core = std::ranges::any_of(kVulkanCapabilities, [&](const CapabilityRange& range) {
    return number >= range.first && number <= range.last && environment.at_least(range.least_minor);
  });
  if (is_core || extension_of(capability) || is_vouched_for(number, environment) ||
      (!environment.options().vulkan && capability == spv::CapabilityLinkage)) {
    return environment.require(capability);
  }
  environment.error("the target environment has no capability {}; one from an extension needs [[vk::ext_extension]]",
                    number);
}

struct InputRule {
  spv::BuiltIn first, last;
  uint32_t stages;
};

constexpr uint32_t kInGroups = stage_bits({Stage::Compute, Stage::Mesh, Stage::Amplification});
constexpr uint32_t kInPixels = stage_bits({Stage::Pixel});
constexpr uint32_t kInPatches = stage_bits({Stage::Hull, Stage::Domain});

// Each row is a run of consecutive built-ins, and the stages that may read them.
constexpr InputRule kInputRules[] = {
    {spv::BuiltInClipDistance, spv::BuiltInCullDistance, kInPixels},
    {spv::BuiltInInstanceId, spv::BuiltInInstanceId, kInHits},
    {spv::BuiltInPrimitiveId, spv::BuiltInPrimitiveId,
     kInHits | kInPatches | kInPixels | stage_bits({Stage::Geometry})},
    {spv::BuiltInInvocationId, spv::BuiltInInvocationId, stage_bits({Stage::Hull, Stage::Geometry})},
    {spv::BuiltInLayer, spv::BuiltInViewportIndex, kInPixels},
    {spv::BuiltInTessCoord, spv::BuiltInTessCoord, stage_bits({Stage::Domain})},
    {spv::BuiltInPatchVertices, spv::BuiltInPatchVertices, kInPatches},
    {spv::BuiltInFragCoord, spv::BuiltInSampleMask, kInPixels},
    {spv::BuiltInHelperInvocation, spv::BuiltInHelperInvocation, kInPixels},
    {spv::BuiltInNumWorkgroups, spv::BuiltInNumWorkgroups, kInGroups},
    {spv::BuiltInWorkgroupId, spv::BuiltInLocalInvocationIndex, kInGroups},
    {spv::BuiltInSubgroupSize, spv::BuiltInSubgroupSize, UINT32_MAX},
    {spv::BuiltInNumSubgroups, spv::BuiltInNumSubgroups, kInGroups},
    {spv::BuiltInSubgroupId, spv::BuiltInSubgroupId, kInGroups},
    {spv::BuiltInSubgroupLocalInvocationId, spv::BuiltInSubgroupLocalInvocationId, UINT32_MAX},
    {spv::BuiltInVertexIndex, spv::BuiltInInstanceIndex, stage_bits({Stage::Vertex})},
    {spv::BuiltInSubgroupEqMask, spv::BuiltInSubgroupLtMask, UINT32_MAX},
    {spv::BuiltInBaseVertex, spv::BuiltInBaseInstance, stage_bits({Stage::Vertex})},
    {spv::BuiltInDrawIndex, spv::BuiltInDrawIndex, stage_bits({Stage::Vertex, Stage::Mesh, Stage::Amplification})},
    {spv::BuiltInDeviceIndex, spv::BuiltInDeviceIndex, UINT32_MAX},
    {spv::BuiltInViewIndex, spv::BuiltInViewIndex, ~stage_bits({Stage::Compute})},
    {spv::BuiltInShadingRateKHR, spv::BuiltInShadingRateKHR, kInPixels},
    {spv::BuiltInFullyCoveredEXT, spv::BuiltInFullyCoveredEXT, kInPixels},
    {spv::BuiltInBaryCoordKHR, spv::BuiltInBaryCoordNoPerspKHR, kInPixels},
    {spv::BuiltInLaunchIdKHR, spv::BuiltInLaunchSizeKHR, kInRayStages},
    {spv::BuiltInWorldRayOriginKHR, spv::BuiltInWorldRayDirectionKHR, kOnRays},
    {spv::BuiltInObjectRayOriginKHR, spv::BuiltInObjectRayDirectionKHR, kInHits},
    {spv::BuiltInRayTminKHR, spv::BuiltInRayTmaxKHR, kOnRays},
};

}  // namespace

bool is_vouched_for(uint32_t number, const Environment& environment) {
  return !environment.checks_rules() ||
         (number >= kFirstVendorNumber && number <= kLastVendorNumber && environment.source_names_extensions());
}

void declare_extensions(const ast::SpirvRequirements* requirements, Environment& environment) {
  if (requirements == nullptr) return;
  for (const std::string_view name : requirements->extensions) environment.require_by_name(name);
}

void declare_capabilities(const ast::SpirvRequirements* requirements, Environment& environment) {
  if (requirements == nullptr) return;
  for (const uint32_t number : requirements->capabilities) declare_capability(number, environment);
}

void check_builtin_input(const Types& types, const ir::Global& global, Stage stage, Environment& environment) {
  if (!environment.checks_rules()) return;
  const uint32_t number = global.annotations->vk.builtin_input.value_or(0);
  const InputRule* rule = std::ranges::find_if(kInputRules, [&](const InputRule& row) {
    return number >= static_cast<uint32_t>(row.first) && number <= static_cast<uint32_t>(row.last);
  });
  if (rule == std::end(kInputRules)) {
    if (is_vouched_for(number, environment)) return;
    return environment.error("Vulkan has no built-in input {}; one from an extension needs [[vk::ext_extension]]",
                             number);
  }
  if ((rule->stages & stage_bits({stage})) == 0) {
    return environment.error("a {} shader cannot read '{}', which is built-in {}", name_of(stage), global.name, number);
  }
  const BuiltInShape shape = shape_of(static_cast<spv::BuiltIn>(number));
  const Type &whole = types[global.type], &leaf = shape.is_array && whole.element ? types[whole.element] : whole;
  const Scalar scalar = widened(leaf.scalar) == Scalar::Int32 ? Scalar::Uint32 : widened(leaf.scalar);
  if (shape.is_array != (whole.kind == TypeKind::Array) || !leaf.is_numeric() || is_true_matrix(leaf) ||
      scalar != shape.scalar || leaf.components() != shape.components) {
    environment.error("'{}' is built-in {}, so its type must be '{}{}{}'", global.name, number, name_of(shape.scalar),
                      shape.components > 1 ? std::to_string(shape.components) : "", shape.is_array ? "[n]" : "");
  }
}

}  // namespace sheen::spirv
