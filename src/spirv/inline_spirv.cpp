#include "spirv/inline_spirv.h"

#include <algorithm>
#include <vector>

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

// Each is declared with the first type that needs it, whatever the source asks.
constexpr spv::Capability kCapabilitiesOfTypes[] = {spv::CapabilityFloat16, spv::CapabilityFloat64,
                                                    spv::CapabilityInt16, spv::CapabilityInt64,
                                                    spv::CapabilityPhysicalStorageBufferAddresses};

constexpr std::pair<spv::Decoration, spv::Capability> kDecorationCapabilities[] = {
    {spv::DecorationSample, spv::CapabilitySampleRateShading},
    {spv::DecorationNonUniform, spv::CapabilityShaderNonUniform},
    {spv::DecorationPerVertexKHR, spv::CapabilityFragmentBarycentricKHR},
    {spv::DecorationRestrictPointer, spv::CapabilityPhysicalStorageBufferAddresses},
    {spv::DecorationAliasedPointer, spv::CapabilityPhysicalStorageBufferAddresses},
};

void declare_capability(uint32_t number, Environment& environment) {
  const auto capability = static_cast<spv::Capability>(number & spv::CapabilityMax);
  if (std::ranges::count(kCapabilitiesOfTypes, capability) != 0) return;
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

constexpr uint32_t kInGroups = stage_bits({Stage::Compute, Stage::Mesh, Stage::Amplification, Stage::Node});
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
    {spv::BuiltInViewIndex, spv::BuiltInViewIndex, ~stage_bits({Stage::Compute, Stage::Node})},
    {spv::BuiltInShadingRateKHR, spv::BuiltInShadingRateKHR, kInPixels},
    {spv::BuiltInFullyCoveredEXT, spv::BuiltInFullyCoveredEXT, kInPixels},
    {spv::BuiltInBaryCoordKHR, spv::BuiltInBaryCoordNoPerspKHR, kInPixels},
    {spv::BuiltInLaunchIdKHR, spv::BuiltInLaunchSizeKHR, kInRayStages},
    {spv::BuiltInWorldRayOriginKHR, spv::BuiltInWorldRayDirectionKHR, kOnRays},
    {spv::BuiltInObjectRayOriginKHR, spv::BuiltInObjectRayDirectionKHR, kInHits},
    {spv::BuiltInRayTminKHR, spv::BuiltInRayTmaxKHR, kOnRays},
    {spv::BuiltInInstanceCustomIndexKHR, spv::BuiltInInstanceCustomIndexKHR, kInHits},
    {spv::BuiltInObjectToWorldKHR, spv::BuiltInWorldToObjectKHR, kInHits},
    {spv::BuiltInHitKindKHR, spv::BuiltInHitKindKHR, stage_bits({Stage::AnyHit, Stage::ClosestHit})},
    {spv::BuiltInIncomingRayFlagsKHR, spv::BuiltInIncomingRayFlagsKHR, kOnRays},
    {spv::BuiltInRayGeometryIndexKHR, spv::BuiltInRayGeometryIndexKHR, kInHits},
};

}  // namespace

bool is_vouched_for(uint32_t number, const Environment& environment) {
  return !environment.checks_rules() ||
         (number >= kFirstVendorNumber && number <= kLastVendorNumber && environment.source_names_extensions());
}

void declare_requirements(const ast::InlineSpirv& asked, Environment& environment) {
  for (const std::string_view name : asked.extensions) environment.require_by_name(name);
  for (const uint32_t number : asked.capabilities) declare_capability(number, environment);
}

void declare_source_requirements(const ir::Module& module, Environment& environment) {
  const auto expect = [&](const ast::InlineSpirv& asked) {
    if (!asked.extensions.empty()) environment.expect_extensions();
    if (std::ranges::count(asked.capabilities, spv::CapabilityVulkanMemoryModel) != 0)
      environment.use_vulkan_memory_model();
  };
  std::vector<const ast::InlineSpirv*> in_use = module.requirements;
  for (const ir::Function& function : module.functions) {
    if (function.annotations->vk.spirv->has_requirements()) in_use.push_back(function.annotations->vk.spirv);
  }
  for (const ast::InlineSpirv* asked : in_use) expect(*asked);
  // What these ask for is declared only if they outlive the optimiser.
  for (const ir::InlineInstruction& instruction : module.inline_instructions) expect(*instruction.spirv);
  for (const ir::GlobalId id : module.globals.ids()) expect(*module.globals[id].annotations->vk.spirv);
  for (const ast::InlineSpirv* asked : in_use) {
    environment.set_location(asked->loc);
    declare_requirements(*asked, environment);
  }
}

void decorate_as_asked(SpvId id, const ast::Annotations& annotations, Writer& writer, Environment& environment,
                       std::optional<uint32_t> member) {
  using Form = ast::Decoration::Form;
  for (const ast::Decoration& decoration : annotations.vk.spirv->decorations) {
    WordList words{id};
    if (member) words.push_back(*member);
    words.push_back(decoration.number);
    for (const uint32_t number : decoration.numbers)
      words.push_back(decoration.form == Form::Ids ? writer.uint(number) : number);
    for (const std::string_view text : decoration.strings) append_text(words, text);

    spv::Op opcode = member ? spv::OpMemberDecorate : spv::OpDecorate;
    if (decoration.form == Form::Strings) {
      opcode = member ? spv::OpMemberDecorateString : spv::OpDecorateString;
      environment.require(Extension::HlslFunctionality);
    } else if (decoration.form == Form::Ids) {
      if (member) continue;  // SPIR-V has no such instruction.
      opcode = spv::OpDecorateId;
      if (!environment.at_least(2)) environment.require(Extension::HlslFunctionality);
    }
    for (const auto& [needing, capability] : kDecorationCapabilities) {
      if (decoration.number == static_cast<uint32_t>(needing)) environment.require(capability);
    }
    writer.add_once(Section::Decorations, opcode, words);
  }
}

std::optional<spv::BuiltIn> decorated_builtin(const ast::Annotations& annotations) {
  for (const ast::Decoration& decoration : annotations.vk.spirv->decorations) {
    if (decoration.number == spv::DecorationBuiltIn && decoration.numbers.size() == 1)
      return static_cast<spv::BuiltIn>(decoration.numbers[0] & spv::BuiltInMax);
  }
  return std::nullopt;
}

void check_builtin_input(const Types& types, const ir::Global& global, Stage stage, Environment& environment) {
  if (!environment.checks_rules()) return;
  const uint32_t number = global.annotations->vk.spirv->builtin_input.value_or(0);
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
  if (rule->first == spv::BuiltInObjectToWorldKHR) {
    if (types.name(global.type) == "float4x3") return;
    return environment.error("'{}' is built-in {}, so its type must be '{}'", global.name, number, "float4x3");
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
