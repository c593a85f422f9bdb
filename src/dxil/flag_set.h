#pragma once

// The flags that tell a runtime and driver which optional features a shader needs.

#include <cstdint>
#include <string_view>

namespace sheen::dxil {

// Each is the position of its bit in the metadata.
enum class ShaderFlag : uint8_t {
  DisableOptimizations = 0,
  Doubles = 2,
  EarlyDepthStencil,
  RawAndStructuredBuffers,
  LowPrecision,
  DoubleExtensions,
  Msad,
  AllResourcesBound,
  ArrayIndexFromAnyStage,
  InnerCoverage,
  StencilRef,
  TiledResources,
  TypedUavLoadFormats,
  Level9ComparisonFiltering,
  ManyUavs,
  UavsAtEveryStage,
  RawAndStructuredInModel4,
  RasterizerOrderedViews,
  WaveOperations,
  Int64,
  ViewId,
  Barycentrics,
  NativeLowPrecision,
  ShadingRate,
  RaytracingTier11,
  SamplerFeedback,
  Atomic64OnTyped,
  Atomic64OnGroupShared,
  DerivativesInMeshStages,
  ResourceHeapIndexing,
  SamplerHeapIndexing,
  Atomic64OnHeapResource,
  ResourcesMayNotAlias,
  AdvancedTextureOperations,
  WritableMultisampledTextures,
  SampleCmpGradientOrBias = 37,
  ExtendedCommandInfo,
  // A function has the last two, and a module does not.
  UsesDerivatives,
  RequiresGroup,
};
inline constexpr uint32_t kShaderFlagCount = static_cast<uint32_t>(ShaderFlag::RequiresGroup) + 1;

struct FlagInfo {
  std::string_view description;  // As a disassembly words it.
  uint64_t feature = 0;          // Its bit in SFI0, if it has one.
  uint8_t first_minor = 0;       // That feature needs model 6.first_minor.
};
const FlagInfo& info_of(ShaderFlag flag);

struct ShaderFlags {
  uint64_t bits = 0;  // As the metadata holds them.

  bool has(ShaderFlag flag) const { return (bits >> static_cast<uint32_t>(flag) & 1) != 0; }
  void set(ShaderFlag flag) { bits |= uint64_t{1} << static_cast<uint32_t>(flag); }
  void clear(ShaderFlag flag) { bits &= ~(uint64_t{1} << static_cast<uint32_t>(flag)); }
  // As SFI0 and the runtime data hold them.
  uint64_t features() const;
};

}  // namespace sheen::dxil
