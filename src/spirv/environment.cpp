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
};

constexpr CapabilitySource kCapabilitySources[] = {
    {spv::CapabilityStorageBuffer16BitAccess, Extension::Storage16Bit},
    {spv::CapabilityUniformAndStorageBuffer16BitAccess, Extension::Storage16Bit},
    {spv::CapabilityStoragePushConstant16, Extension::Storage16Bit},
    {spv::CapabilityStorageInputOutput16, Extension::Storage16Bit},
    {spv::CapabilityDeviceGroup, Extension::DeviceGroup},
    {spv::CapabilityDenormPreserve, Extension::FloatControls},
    {spv::CapabilityDenormFlushToZero, Extension::FloatControls},
    {spv::CapabilitySignedZeroInfNanPreserve, Extension::FloatControls},
    {spv::CapabilityFragmentBarycentricKHR, Extension::Barycentric},
    {spv::CapabilityFragmentShadingRateKHR, Extension::ShadingRate},
    {spv::CapabilityDotProduct, Extension::IntegerDotProduct},
    {spv::CapabilityMultiView, Extension::Multiview},
    {spv::CapabilityPhysicalStorageBufferAddresses, Extension::PhysicalStorageBuffer},
    {spv::CapabilitySampleMaskPostDepthCoverage, Extension::PostDepthCoverage},
    {kCapabilityQuadControl, Extension::QuadControl},
    {spv::CapabilityRayQueryKHR, Extension::RayQuery},
    {spv::CapabilityRayTracingKHR, Extension::RayTracing},
    {spv::CapabilityShaderClockKHR, Extension::ShaderClock},
    {spv::CapabilityDrawParameters, Extension::DrawParameters},
    {spv::CapabilityVulkanMemoryModel, Extension::VulkanMemoryModel},
    {spv::CapabilityDemoteToHelperInvocation, Extension::DemoteToHelper},
    {spv::CapabilityShaderNonUniform, Extension::DescriptorIndexing},
    {spv::CapabilityRuntimeDescriptorArray, Extension::DescriptorIndexing},
    {spv::CapabilityFragmentFullyCoveredEXT, Extension::FullyCovered},
    {spv::CapabilityFragmentShaderPixelInterlockEXT, Extension::Interlock},
    {spv::CapabilityFragmentShaderSampleInterlockEXT, Extension::Interlock},
    {spv::CapabilityFragmentShaderShadingRateInterlockEXT, Extension::Interlock},
    {spv::CapabilityMeshShadingEXT, Extension::MeshShader},
    {spv::CapabilityInt64ImageEXT, Extension::ImageInt64},
    {spv::CapabilityStencilExportEXT, Extension::StencilExport},
    {spv::CapabilityShaderViewportIndexLayerEXT, Extension::ViewportIndexLayer},
    {spv::CapabilityMeshShadingNV, Extension::NvMeshShader},
    {spv::CapabilityRayTracingNV, Extension::NvRayTracing},
    {spv::CapabilityGroupNonUniformPartitionedNV, Extension::NvPartitioned},
};

const ExtensionInfo& info(Extension extension) { return kExtensions[static_cast<size_t>(extension)]; }
uint64_t bit(Extension extension) { return uint64_t{1} << static_cast<uint32_t>(extension); }

void declare_extension(Writer& writer, std::string_view name) {
  WordList words;
  append_text(words, name);
  writer.add_once(Section::Extensions, spv::OpExtension, words);
}

uint64_t extensions_named(std::string_view name) {
  uint64_t bits = 0;
  for (size_t i = 0; i < std::size(kExtensions); ++i) {
    const std::string_view text = kExtensions[i].text;
    if (name == text || (name == "KHR" && text.starts_with("SPV_KHR_"))) bits |= uint64_t{1} << i;
  }
  return bits;
}

}  // namespace

Environment::Environment(ir::Module& module, Writer& writer) : module_(module), writer_(writer) {
  for (const std::string& name : options().extensions) {
    const uint64_t bits = extensions_named(name);
    if (bits == 0) error("unknown SPIR-V extension '{}'", name);
    named_ |= bits;
  }
  if (named_ != 0 && options().vulkan_memory_model) named_ |= bit(Extension::VulkanMemoryModel);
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
  declare_extension(writer_, text);
}

void Environment::require(const ast::SpirvRequirements* requirements) {
  if (requirements == nullptr) return;
  for (const std::string_view name : requirements->extensions) {
    declared_ |= extensions_named(name);
    declare_extension(writer_, name);
  }
  for (const uint32_t number : requirements->capabilities)
    require(static_cast<spv::Capability>(number & spv::CapabilityMax));
}

bool Environment::has(spv::Capability capability) const {
  return std::find(capabilities_.begin(), capabilities_.end(), capability) != capabilities_.end();
}

void Environment::require(spv::Capability capability) {
  if (has(capability)) return;
  capabilities_.push_back(capability);
  writer_.add(Section::Capabilities, spv::OpCapability, {capability});
  for (const CapabilitySource& source : kCapabilitySources) {
    if (source.capability == capability) require(source.extension);
  }
}

}  // namespace sheen::spirv
