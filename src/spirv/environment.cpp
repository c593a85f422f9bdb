#include "spirv/environment.h"

#include <algorithm>
#include <iterator>

namespace sheen::spirv {
namespace {

struct ExtensionInfo {
  std::string_view text;
  uint8_t core_minor;
};

constexpr ExtensionInfo kExtensions[] = {
#define SHEEN_EXTENSION(name, text, core_minor) {text, core_minor},
#include "spirv/extensions.def"
#undef SHEEN_EXTENSION
};
static_assert(std::size(kExtensions) <= 64);

struct CapabilitySource {
  spv::Capability capability;
  Extension extension;
  spv::Capability last = capability;  // Of a run of consecutive ones.
};

constexpr CapabilitySource kCapabilitySources[] = {
    {spv::CapabilityStorageBuffer16BitAccess, Extension::Storage16Bit, spv::CapabilityStorageInputOutput16},
    {spv::CapabilityStorageBuffer8BitAccess, Extension::Storage8Bit, spv::CapabilityStoragePushConstant8},
    {spv::CapabilityVariablePointersStorageBuffer, Extension::VariablePointers, spv::CapabilityVariablePointers},
    {spv::CapabilityDeviceGroup, Extension::DeviceGroup},
    {spv::CapabilityDenormPreserve, Extension::FloatControls, spv::CapabilityRoundingModeRTZ},
    {spv::CapabilityFragmentBarycentricKHR, Extension::Barycentric},
    {spv::CapabilityFragmentShadingRateKHR, Extension::ShadingRate},
    {spv::CapabilityDotProductInputAll, Extension::IntegerDotProduct, spv::CapabilityDotProduct},
    {spv::CapabilityMultiView, Extension::Multiview},
    {spv::CapabilityPhysicalStorageBufferAddresses, Extension::PhysicalStorageBuffer},
    {spv::CapabilitySampleMaskPostDepthCoverage, Extension::PostDepthCoverage},
    {kCapabilityUntypedPointers, Extension::UntypedPointers},
    {kCapabilityDescriptorHeap, Extension::DescriptorHeap},
    {kCapabilityQuadControl, Extension::QuadControl},
    {spv::CapabilityRayQueryKHR, Extension::RayQuery},
    {spv::CapabilityRayTracingKHR, Extension::RayTracing},
    {spv::CapabilityShaderClockKHR, Extension::ShaderClock},
    {spv::CapabilityDrawParameters, Extension::DrawParameters},
    {spv::CapabilityVulkanMemoryModel, Extension::VulkanMemoryModel, spv::CapabilityVulkanMemoryModelDeviceScope},
    {spv::CapabilityDemoteToHelperInvocation, Extension::DemoteToHelper},
    {spv::CapabilityShaderNonUniform, Extension::DescriptorIndexing,
     spv::CapabilityStorageTexelBufferArrayNonUniformIndexing},
    {spv::CapabilityFragmentFullyCoveredEXT, Extension::FullyCovered},
    {spv::CapabilityFragmentShaderPixelInterlockEXT, Extension::Interlock},
    {spv::CapabilityFragmentShaderSampleInterlockEXT, Extension::Interlock},
    {spv::CapabilityFragmentShaderShadingRateInterlockEXT, Extension::Interlock},
    {spv::CapabilityMeshShadingEXT, Extension::MeshShader},
    {spv::CapabilityRayTracingOpacityMicromapEXT, Extension::OpacityMicromap},
    {spv::CapabilityInt64ImageEXT, Extension::ImageInt64},
    {spv::CapabilityStencilExportEXT, Extension::StencilExport},
    {spv::CapabilityShaderViewportIndexLayerEXT, Extension::ViewportIndexLayer},
    {amdx::kCapability, Extension::ShaderEnqueue},
    {spv::CapabilityMeshShadingNV, Extension::NvMeshShader},
    {spv::CapabilityRayTracingNV, Extension::NvRayTracing},
    {spv::CapabilityGroupNonUniformPartitionedNV, Extension::NvPartitioned},
};

const ExtensionInfo& info(Extension extension) { return kExtensions[static_cast<size_t>(extension)]; }
uint64_t bit(Extension extension) { return uint64_t{1} << static_cast<uint32_t>(extension); }

struct LateExtension {
  std::string_view text;
  uint8_t least_minor;
};

// These build on a later SPIR-V than 1.0.
constexpr LateExtension kLateExtensions[] = {
    {"SPV_KHR_vulkan_memory_model", 3},
    {"SPV_QCOM_cooperative_matrix_conversion", 3},
    {"SPV_EXT_mesh_shader", 4},
    {"SPV_EXT_shader_invocation_reorder", 4},
    {"SPV_KHR_opacity_micromap", 4},
    {"SPV_KHR_workgroup_memory_explicit_layout", 4},
    {"SPV_NV_cluster_acceleration_structure", 4},
    {"SPV_NV_linear_swept_spheres", 4},
    {"SPV_NV_shader_invocation_reorder", 4},
    {"SPV_QCOM_image_processing", 4},
    {"SPV_QCOM_image_processing2", 4},
};

uint64_t extensions_named(std::string_view name) {
  uint64_t bits = 0;
  for (size_t i = 0; i < std::size(kExtensions); ++i) {
    const std::string_view text = kExtensions[i].text;
    if (name == text || (name == "KHR" && text.starts_with("SPV_KHR_"))) bits |= uint64_t{1} << i;
  }
  return bits;
}

}  // namespace

std::optional<Extension> extension_of(spv::Capability capability) {
  for (const CapabilitySource& source : kCapabilitySources) {
    if (capability >= source.capability && capability <= source.last) return source.extension;
  }
  return std::nullopt;
}

Environment::Environment(ir::Module& module, Writer& writer)
    : module_(module), writer_(writer), options_(module.context.options.spirv) {
  for (const std::string& name : options().extensions) {
    const uint64_t bits = extensions_named(name);
    if (bits == 0) error("-fspv-extension names '{}', which Sheen does not know; check its spelling", name);
    named_ |= bits;
  }
  if (options_.vulkan_memory_model) use_vulkan_memory_model();
}

void Environment::use_vulkan_memory_model() {
  options_.vulkan_memory_model = true;
  if (named_ != 0) named_ |= bit(Extension::VulkanMemoryModel);
}

bool Environment::is_chosen(Extension extension) const {
  const uint8_t core_minor = info(extension).core_minor;
  return (named_ & bit(extension)) != 0 || (core_minor != 0 && at_least(core_minor));
}

bool Environment::allows(Extension extension) const { return named_ == 0 || is_chosen(extension); }

void Environment::require(Extension extension) {
  const auto [text, core_minor] = info(extension);
  if ((declared_ & bit(extension)) != 0 || (core_minor != 0 && at_least(core_minor))) return;
  declared_ |= bit(extension);
  if (!allows(extension)) error("this needs the SPIR-V extension {0}; add -fspv-extension={0}", text);
  declare_extension(text);
}

void Environment::require_by_name(std::string_view extension) {
  declared_ |= extensions_named(extension);
  declare_extension(extension);
}

void Environment::declare_extension(std::string_view name) {
  for (const auto& [text, least_minor] : kLateExtensions) {
    if (text != name || at_least(least_minor)) continue;
    error("{} needs -fspv-target-env=vulkan1.1{} or later", name, least_minor == 4 ? "spirv1.4" : "");
  }
  WordList words;
  append_text(words, name);
  writer_.add_once(Section::Extensions, spv::OpExtension, words);
}

void Environment::check_limit(size_t count, uint32_t limit, std::string_view what) {
  if (count > limit && checks_rules()) error("this needs {} {}, and SPIR-V allows {}", count, what, limit);
}

bool Environment::has(spv::Capability capability) const {
  return std::find(capabilities_.begin(), capabilities_.end(), capability) != capabilities_.end();
}

void Environment::require(spv::Capability capability) {
  if (has(capability)) return;
  capabilities_.push_back(capability);
  writer_.add(Section::Capabilities, spv::OpCapability, {capability});
  if (const std::optional<Extension> extension = extension_of(capability)) require(*extension);
}

}  // namespace sheen::spirv
