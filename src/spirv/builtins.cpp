#include "spirv/builtins.h"

#include <string_view>

#include "spirv/inline_spirv.h"

namespace sheen::spirv {
namespace {

using iface::Port;
using iface::SystemValue;

// The places in the pipeline where a system value may stand.
enum Places : uint8_t {
  kVertexIn = 1,
  kPixelIn = 2,
  kPerVertexIn = 4,  // Of hull, domain and geometry shaders.
  kOtherIn = 8,
  kControlPointOut = 16,
  kPatchOut = 32,
  kOtherOut = 64,
  kAnywhere = 127,
  kBetweenStages = kPerVertexIn | kControlPointOut | kOtherOut,
};

Places place_of(Stage stage, Port port) {
  if (port == Port::VertexInput) return kPerVertexIn;
  if (port == Port::PatchOutput) return kPatchOut;
  if (is_output(port)) return stage == Stage::Hull ? kControlPointOut : kOtherOut;
  if (stage == Stage::Vertex) return kVertexIn;
  return stage == Stage::Pixel ? kPixelIn : kOtherIn;
}

struct NamedBuiltIn {
  std::string_view name;
  spv::BuiltIn builtin;
  uint8_t places;
  uint32_t stages = UINT32_MAX;
};

constexpr NamedBuiltIn kNamedBuiltIns[] = {
    {"PointSize", spv::BuiltInPointSize, kBetweenStages | kPixelIn},
    {"HelperInvocation", spv::BuiltInHelperInvocation, kPixelIn},
    {"BaseVertex", spv::BuiltInBaseVertex, kVertexIn},
    {"BaseInstance", spv::BuiltInBaseInstance, kVertexIn},
    {"DrawIndex", spv::BuiltInDrawIndex, kVertexIn | kOtherIn,
     stage_bits({Stage::Vertex, Stage::Mesh, Stage::Amplification})},
    {"DeviceIndex", spv::BuiltInDeviceIndex, kVertexIn | kPixelIn | kOtherIn},
    {"ViewportMaskNV", spv::BuiltInViewportMaskNV, kOtherOut, stage_bits({Stage::Mesh})},
};

struct Mapping {
  SystemValue value;
  uint8_t places;
  spv::BuiltIn builtin;
};

constexpr Mapping kMappings[] = {
    {SystemValue::Position, kPixelIn, spv::BuiltInFragCoord},
    {SystemValue::Position, kBetweenStages, spv::BuiltInPosition},
    {SystemValue::VertexID, kVertexIn, spv::BuiltInVertexIndex},
    {SystemValue::InstanceID, kVertexIn, spv::BuiltInInstanceIndex},
    {SystemValue::StartVertexLocation, kVertexIn, spv::BuiltInBaseVertex},
    {SystemValue::StartInstanceLocation, kVertexIn, spv::BuiltInBaseInstance},
    {SystemValue::RenderTargetArrayIndex, kPixelIn | kOtherOut, spv::BuiltInLayer},
    {SystemValue::ViewportArrayIndex, kPixelIn | kOtherOut, spv::BuiltInViewportIndex},
    {SystemValue::ClipDistance, kPixelIn | kBetweenStages, spv::BuiltInClipDistance},
    {SystemValue::CullDistance, kPixelIn | kBetweenStages, spv::BuiltInCullDistance},
    {SystemValue::OutputControlPointID, kOtherIn, spv::BuiltInInvocationId},
    {SystemValue::GSInstanceID, kOtherIn, spv::BuiltInInvocationId},
    {SystemValue::DomainLocation, kOtherIn, spv::BuiltInTessCoord},
    {SystemValue::PrimitiveID, kPixelIn | kOtherIn | kOtherOut, spv::BuiltInPrimitiveId},
    {SystemValue::SampleIndex, kPixelIn, spv::BuiltInSampleId},
    {SystemValue::IsFrontFace, kPixelIn, spv::BuiltInFrontFacing},
    {SystemValue::Coverage, kAnywhere, spv::BuiltInSampleMask},
    {SystemValue::InnerCoverage, kPixelIn, spv::BuiltInFullyCoveredEXT},
    {SystemValue::Depth, kOtherOut, spv::BuiltInFragDepth},
    {SystemValue::DepthLessEqual, kOtherOut, spv::BuiltInFragDepth},
    {SystemValue::DepthGreaterEqual, kOtherOut, spv::BuiltInFragDepth},
    {SystemValue::StencilRef, kOtherOut, spv::BuiltInFragStencilRefEXT},
    {SystemValue::DispatchThreadID, kOtherIn, spv::BuiltInGlobalInvocationId},
    {SystemValue::GroupID, kOtherIn, spv::BuiltInWorkgroupId},
    {SystemValue::GroupIndex, kOtherIn, spv::BuiltInLocalInvocationIndex},
    {SystemValue::GroupThreadID, kOtherIn, spv::BuiltInLocalInvocationId},
    {SystemValue::TessFactor, kPatchOut | kOtherIn, spv::BuiltInTessLevelOuter},
    {SystemValue::InsideTessFactor, kPatchOut | kOtherIn, spv::BuiltInTessLevelInner},
    {SystemValue::ViewID, kVertexIn | kPixelIn | kOtherIn, spv::BuiltInViewIndex},
    {SystemValue::Barycentrics, kPixelIn, spv::BuiltInBaryCoordKHR},
    {SystemValue::ShadingRate, kPixelIn, spv::BuiltInShadingRateKHR},
    {SystemValue::ShadingRate, kOtherOut, spv::BuiltInPrimitiveShadingRateKHR},
    {SystemValue::CullPrimitive, kOtherOut, spv::BuiltInCullPrimitiveEXT},
};

struct Declaration {
  spv::BuiltIn builtin;
  BuiltInShape shape;
  spv::Capability capability = spv::CapabilityMax;
};

constexpr Scalar kF = Scalar::Float32, kU = Scalar::Uint32, kB = Scalar::Bool;

// Any other built-in is one integer, and needs no capability beyond its stage's.
constexpr Declaration kDeclarations[] = {
    {spv::BuiltInPosition, {kF, 4}},
    {spv::BuiltInFragCoord, {kF, 4}},
    {spv::BuiltInPointSize, {kF}},
    {spv::BuiltInFragDepth, {kF}},
    {spv::BuiltInClipDistance, {kF, 1, true}, spv::CapabilityClipDistance},
    {spv::BuiltInCullDistance, {kF, 1, true}, spv::CapabilityCullDistance},
    {spv::BuiltInTessCoord, {kF, 3}},
    {spv::BuiltInTessLevelOuter, {kF, 4, true}},
    {spv::BuiltInTessLevelInner, {kF, 2, true}},
    {spv::BuiltInFrontFacing, {kB}},
    {spv::BuiltInHelperInvocation, {kB}},
    {spv::BuiltInCullPrimitiveEXT, {kB}},
    {spv::BuiltInFullyCoveredEXT, {kB}, spv::CapabilityFragmentFullyCoveredEXT},
    {spv::BuiltInSampleMask, {kU, 1, true}},
    {spv::BuiltInViewportMaskNV, {kU, 1, true}},
    {spv::BuiltInSampleId, {}, spv::CapabilitySampleRateShading},
    {spv::BuiltInFragStencilRefEXT, {}, spv::CapabilityStencilExportEXT},
    {spv::BuiltInPointCoord, {kF, 2}},
    {spv::BuiltInSamplePosition, {kF, 2}, spv::CapabilitySampleRateShading},
    {spv::BuiltInNumWorkgroups, {kU, 3}},
    {spv::BuiltInGlobalInvocationId, {kU, 3}},
    {spv::BuiltInWorkgroupId, {kU, 3}},
    {spv::BuiltInLocalInvocationId, {kU, 3}},
    {spv::BuiltInViewIndex, {}, spv::CapabilityMultiView},
    {spv::BuiltInBaryCoordKHR, {kF, 3}, spv::CapabilityFragmentBarycentricKHR},
    {spv::BuiltInBaryCoordNoPerspKHR, {kF, 3}, spv::CapabilityFragmentBarycentricKHR},
    {spv::BuiltInShadingRateKHR, {}, spv::CapabilityFragmentShadingRateKHR},
    {spv::BuiltInPrimitiveShadingRateKHR, {}, spv::CapabilityFragmentShadingRateKHR},
    {spv::BuiltInBaseVertex, {}, spv::CapabilityDrawParameters},
    {spv::BuiltInBaseInstance, {}, spv::CapabilityDrawParameters},
    {spv::BuiltInDrawIndex, {}, spv::CapabilityDrawParameters},
    {spv::BuiltInDeviceIndex, {}, spv::CapabilityDeviceGroup},
    {spv::BuiltInSubgroupSize, {}, spv::CapabilityGroupNonUniform},
    {spv::BuiltInSubgroupLocalInvocationId, {}, spv::CapabilityGroupNonUniform},
    {spv::BuiltInNumSubgroups, {}, spv::CapabilityGroupNonUniform},
    {spv::BuiltInSubgroupId, {}, spv::CapabilityGroupNonUniform},
    {spv::BuiltInSubgroupEqMask, {kU, 4}, spv::CapabilityGroupNonUniformBallot},
    {spv::BuiltInSubgroupGeMask, {kU, 4}, spv::CapabilityGroupNonUniformBallot},
    {spv::BuiltInSubgroupGtMask, {kU, 4}, spv::CapabilityGroupNonUniformBallot},
    {spv::BuiltInSubgroupLeMask, {kU, 4}, spv::CapabilityGroupNonUniformBallot},
    {spv::BuiltInSubgroupLtMask, {kU, 4}, spv::CapabilityGroupNonUniformBallot},
    {spv::BuiltInLaunchIdKHR, {kU, 3}},
    {spv::BuiltInLaunchSizeKHR, {kU, 3}},
    {spv::BuiltInWorldRayOriginKHR, {kF, 3}},
    {spv::BuiltInWorldRayDirectionKHR, {kF, 3}},
    {spv::BuiltInObjectRayOriginKHR, {kF, 3}},
    {spv::BuiltInObjectRayDirectionKHR, {kF, 3}},
    {spv::BuiltInRayTminKHR, {kF}},
    {spv::BuiltInRayTmaxKHR, {kF}},
    {spv::BuiltInPrimitiveLineIndicesEXT, {kU, 2}},
    {spv::BuiltInPrimitiveTriangleIndicesEXT, {kU, 3}},
};

Declaration declaration_of(spv::BuiltIn builtin) {
  for (const Declaration& declaration : kDeclarations) {
    if (declaration.builtin == builtin) return declaration;
  }
  return {builtin};
}

void check_availability(spv::BuiltIn builtin, Stage stage, Environment& environment) {
  const bool is_rate = builtin == spv::BuiltInPrimitiveShadingRateKHR;
  const spv::Capability capability = declaration_of(builtin).capability;
  if (is_rate && stage == Stage::Domain) {
    environment.error("in Vulkan, a domain shader cannot set the shading rate");
  } else if (stage == Stage::Mesh && environment.uses_nv_mesh() &&
             (is_rate || builtin == spv::BuiltInCullPrimitiveEXT)) {
    environment.error("this output needs SPV_EXT_mesh_shader, and so -fspv-target-env=vulkan1.1spirv1.4 or later");
  } else if (builtin == spv::BuiltInViewportMaskNV && !environment.uses_nv_mesh()) {
    environment.error("the viewport mask needs NVIDIA's mesh shaders; add -fspv-extension=SPV_NV_mesh_shader");
  } else if ((capability == spv::CapabilityGroupNonUniform || capability == spv::CapabilityGroupNonUniformBallot) &&
             !environment.at_least(3)) {
    environment.error("a subgroup's built-ins need -fspv-target-env=vulkan1.1 or later");
  }
}

}  // namespace

std::optional<spv::BuiltIn> builtin_of(Stage stage, const iface::SignatureElement& element, Environment& environment) {
  if (const std::optional<spv::BuiltIn> given = decorated_builtin(*element.field->annotations)) return given;
  const Places place = place_of(stage, element.port);
  if (const std::string_view name = element.field->annotations->vk.builtin; !name.empty()) {
    for (const NamedBuiltIn& named : kNamedBuiltIns) {
      if (named.name != name) continue;
      if ((named.places & place) == 0 || (named.stages & stage_bits({stage})) == 0) {
        environment.error("a {} shader cannot have the built-in '{}' as an {}", name_of(stage), name,
                          is_output(element.port) ? "output" : "input");
      }
      return named.builtin;
    }
    environment.error("unknown Vulkan built-in '{}'", name);
    return std::nullopt;
  }
  if (element.system_value == SystemValue::Barycentrics && element.declared_interpolation.noperspective) {
    return spv::BuiltInBaryCoordNoPerspKHR;
  }
  for (const Mapping& mapping : kMappings) {
    if (mapping.value == element.system_value && (mapping.places & place) != 0) return mapping.builtin;
  }
  return std::nullopt;
}

BuiltInShape shape_of(spv::BuiltIn builtin) { return declaration_of(builtin).shape; }

void require_capability(spv::BuiltIn builtin, Stage stage, Environment& environment) {
  spv::Capability capability = declaration_of(builtin).capability;
  check_availability(builtin, stage, environment);
  const bool is_layer = builtin == spv::BuiltInLayer, is_viewport = builtin == spv::BuiltInViewportIndex;
  if ((is_layer || is_viewport) && (stage == Stage::Vertex || stage == Stage::Domain)) {
    const spv::Capability core = is_layer ? spv::CapabilityShaderLayer : spv::CapabilityShaderViewportIndex;
    capability = environment.at_least(5) ? core : spv::CapabilityShaderViewportIndexLayerEXT;
  } else if (is_viewport && stage != Stage::Mesh) {
    capability = spv::CapabilityMultiViewport;
  } else if ((is_layer || builtin == spv::BuiltInPrimitiveId) && stage == Stage::Pixel) {
    capability = spv::CapabilityGeometry;
  }
  if (capability != spv::CapabilityMax) environment.require(capability);
}

}  // namespace sheen::spirv
