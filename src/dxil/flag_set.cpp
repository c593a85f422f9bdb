#include "dxil/flag_set.h"

#include <array>

namespace sheen::dxil {
namespace {

constexpr auto kFlagTable = [] {
  std::array<FlagInfo, kShaderFlagCount> table{};
  const auto row = [&](ShaderFlag flag, uint64_t feature, uint8_t minor, std::string_view description) {
    table[static_cast<size_t>(flag)] = {description, feature, minor};
  };
  using enum ShaderFlag;
  row(DisableOptimizations, 0, 0, "Optimisations disabled");
  row(Doubles, 0x1, 0, "Double-precision floating point");
  row(EarlyDepthStencil, 0, 0, "Early depth-stencil");
  row(RawAndStructuredBuffers, 0, 0, "Raw and structured buffers");
  row(LowPrecision, 0x10, 0, "Minimum-precision data types");
  row(DoubleExtensions, 0x20, 0, "Double-precision extensions for 11.1");
  row(Msad, 0x40, 0, "Shader extensions for 11.1");
  row(AllResourcesBound, 0, 0, "All resources bound");
  row(ArrayIndexFromAnyStage, 0x2000, 0,
      "SV_RenderTargetArrayIndex or SV_ViewportArrayIndex from any shader feeding rasterizer");
  row(InnerCoverage, 0x400, 0, "PS Inner Coverage");
  row(StencilRef, 0x200, 0, "PS Output Stencil Ref");
  row(TiledResources, 0x100, 0, "Tiled resources");
  row(TypedUavLoadFormats, 0x800, 0, "Typed UAV Load Additional Formats");
  row(Level9ComparisonFiltering, 0x80, 0, "Comparison filtering for feature level 9");
  row(ManyUavs, 0x8, 0, "64 UAV slots");
  row(UavsAtEveryStage, 0x4, 0, "UAVs at every shader stage");
  row(RawAndStructuredInModel4, 0x2, 0, "Raw and Structured buffers");
  row(RasterizerOrderedViews, 0x1000, 0, "Raster Ordered UAVs");
  row(WaveOperations, 0x4000, 0, "Wave level operations");
  row(Int64, 0x8000, 0, "64-Bit integer");
  row(ViewId, 0x10000, 1, "View Instancing");
  row(Barycentrics, 0x20000, 1, "Barycentrics");
  row(NativeLowPrecision, 0x40000, 2, "Use native low precision");
  row(ShadingRate, 0x80000, 4, "Shading Rate");
  row(RaytracingTier11, 0x100000, 5, "Raytracing tier 1.1 features");
  row(SamplerFeedback, 0x200000, 5, "Sampler feedback");
  row(Atomic64OnTyped, 0x400000, 6, "64-bit Atomics on Typed Resources");
  row(Atomic64OnGroupShared, 0x800000, 6, "64-bit Atomics on Group Shared");
  row(DerivativesInMeshStages, 0x1000000, 6, "Derivatives in mesh and amplification shaders");
  row(ResourceHeapIndexing, 0x2000000, 6, "Resource descriptor heap indexing");
  row(SamplerHeapIndexing, 0x4000000, 6, "Sampler descriptor heap indexing");
  row(Atomic64OnHeapResource, 0x10000000, 6, "64-bit Atomics on Heap Resources");
  row(ResourcesMayNotAlias, 0, 0, "Resources may not alias");
  row(AdvancedTextureOperations, 0x20000000, 7, "Advanced Texture Ops");
  row(WritableMultisampledTextures, 0x40000000, 7, "Writeable MSAA Textures");
  row(SampleCmpGradientOrBias, 0x80000000, 8, "SampleCmp with gradient or bias");
  row(ExtendedCommandInfo, 0x100000000, 8, "Extended command info");
  row(UsesDerivatives, 0x10000000000, 0, "Function uses derivatives");
  row(RequiresGroup, 0x20000000000, 0, "Function requires visible group");
  return table;
}();

}  // namespace

const FlagInfo& info_of(ShaderFlag flag) { return kFlagTable[static_cast<size_t>(flag)]; }

uint64_t ShaderFlags::features() const {
  // One flag says that 16-bit values are present, and another of which kind they are.
  ShaderFlags own = *this;
  own.clear(has(ShaderFlag::LowPrecision) && has(ShaderFlag::NativeLowPrecision) ? ShaderFlag::LowPrecision
                                                                                 : ShaderFlag::NativeLowPrecision);
  uint64_t result = 0;
  for (uint32_t bit = 0; bit < kShaderFlagCount; ++bit) {
    if ((own.bits >> bit & 1) != 0) result |= kFlagTable[bit].feature;
  }
  return result;
}

}  // namespace sheen::dxil
