#include "dxil/flag_rules.h"

#include <algorithm>
#include <array>

#include "dxil/resources.h"

namespace sheen::dxil {
namespace {

struct OpFlag {
  DxOp op;
  ShaderFlag flag;
};

// The flags that an operation sets whatever its arguments are.
constexpr OpFlag kOpFlags[] = {
    {DxOp::Msad, ShaderFlag::Msad},
    {DxOp::CheckAccessFullyMapped, ShaderFlag::TiledResources},
    {DxOp::InnerCoverage, ShaderFlag::InnerCoverage},
    {DxOp::ViewID, ShaderFlag::ViewId},
    {DxOp::AllocateRayQuery, ShaderFlag::RaytracingTier11},
    {DxOp::AllocateRayQuery2, ShaderFlag::RaytracingTier11},
    {DxOp::GeometryIndex, ShaderFlag::RaytracingTier11},
    {DxOp::TextureGatherRaw, ShaderFlag::AdvancedTextureOperations},
    {DxOp::SampleCmpLevel, ShaderFlag::AdvancedTextureOperations},
    {DxOp::TextureStoreSample, ShaderFlag::AdvancedTextureOperations},
    {DxOp::TextureStoreSample, ShaderFlag::WritableMultisampledTextures},
    {DxOp::SampleCmpGrad, ShaderFlag::SampleCmpGradientOrBias},
    {DxOp::SampleCmpBias, ShaderFlag::SampleCmpGradientOrBias},
    {DxOp::StartVertexLocation, ShaderFlag::ExtendedCommandInfo},
    {DxOp::StartInstanceLocation, ShaderFlag::ExtendedCommandInfo},
};

constexpr auto kFlagsOfOp = [] {
  std::array<uint64_t, kDxOpLimit> bits{};
  for (const OpFlag& row : kOpFlags)
    bits[static_cast<size_t>(row.op)] |= uint64_t{1} << static_cast<uint32_t>(row.flag);
  return bits;
}();

std::span<const bc::Value> texel_offsets(DxOp op, std::span<const bc::Value> arguments) {
  if (op == DxOp::TextureLoad) return arguments.subspan(5, 3);
  const bool samples = takes_level_clamp(op) || op == DxOp::SampleLevel || op == DxOp::SampleCmpLevelZero;
  return samples ? arguments.subspan(6, 3) : std::span<const bc::Value>();
}

// An undefined clamp, or a zero of either sign, is none.
bool clamps_level(const bc::Module& module, bc::Value clamp) {
  constexpr uint64_t kSignBit = 0x8000'0000;
  return !clamp.is(bc::ValueKind::Constant) || (module.constant(clamp).bits & ~kSignBit) != 0;
}

}  // namespace

bool takes_level_clamp(DxOp op) {
  return op == DxOp::Sample || op == DxOp::SampleBias || op == DxOp::SampleGrad || op == DxOp::SampleCmp ||
         op == DxOp::SampleCmpBias || op == DxOp::SampleCmpGrad;
}

ShaderFlags flags_of_operation(const OpRecord& record, Version validator) {
  ShaderFlags flags{kFlagsOfOp[static_cast<size_t>(record.op)]};
  if ((record.traits & kWaveOp) != 0) flags.set(ShaderFlag::WaveOperations);
  if ((record.traits & kFeedbackOp) != 0 && validator >= Version{1, 9}) flags.set(ShaderFlag::SamplerFeedback);
  if ((record.traits & (kNeedsDerivatives | kFeedbackOp)) == kNeedsDerivatives) flags.set(ShaderFlag::UsesDerivatives);
  if (record.op == DxOp::AttributeAtVertex && validator >= Version{1, 6}) flags.set(ShaderFlag::Barycentrics);
  return flags;
}

ShaderFlags flags_of_call(const bc::Module& module, const OpRecord& record, bc::TypeRef result,
                          std::span<const bc::Value> arguments, Version validator) {
  ShaderFlags flags = flags_of_operation(record, validator);
  if (record.op == DxOp::Fma && result == bc::Module::kDouble) flags.set(ShaderFlag::DoubleExtensions);
  for (const bc::Value offset : texel_offsets(record.op, arguments)) {
    if (!offset.is(bc::ValueKind::Constant)) flags.set(ShaderFlag::AdvancedTextureOperations);
  }
  if (takes_level_clamp(record.op) && validator >= Version{1, 8} && clamps_level(module, arguments.back()))
    flags.set(ShaderFlag::TiledResources);
  return flags;
}

ShaderFlags flags_of_load(const ResourceShape& shape, uint32_t component_count, Version validator) {
  ShaderFlags flags;
  const bool has_other_formats = validator < Version{1, 1} || (is_typed(shape.kind) && component_count > 1);
  if (shape.resource_class == ResourceClass::Uav && has_other_formats) flags.set(ShaderFlag::TypedUavLoadFormats);
  return flags;
}

ShaderFlags flags_of_element(Stage stage, iface::SignatureKind signature, iface::SystemValue value, Version validator) {
  using iface::SystemValue;
  const bool feeds_rasterizer = stage == Stage::Vertex || stage == Stage::Hull || stage == Stage::Domain;
  ShaderFlags flags;
  if (value == SystemValue::ViewportArrayIndex || value == SystemValue::RenderTargetArrayIndex) {
    const bool counts_as_input = stage == Stage::Geometry || (feeds_rasterizer && validator >= Version{1, 4});
    if (signature == iface::SignatureKind::Input ? counts_as_input : feeds_rasterizer)
      flags.set(ShaderFlag::ArrayIndexFromAnyStage);
  }
  if (value == SystemValue::ShadingRate && signature != iface::SignatureKind::PatchOrPrimitive)
    flags.set(ShaderFlag::ShadingRate);
  if (value == SystemValue::Barycentrics && validator >= Version{1, 6}) flags.set(ShaderFlag::Barycentrics);
  if (value == SystemValue::StencilRef) flags.set(ShaderFlag::StencilRef);
  return flags;
}

bool is_writable_multisampled(const ResourceShape& shape) {
  return shape.resource_class == ResourceClass::Uav &&
         (shape.kind == ResourceKind::Texture2DMS || shape.kind == ResourceKind::Texture2DMSArray);
}

ShaderFlags DeclarationFlags::add(const UsedResource& resource) {
  constexpr uint32_t kFewUavs = 8;
  const ResourceShape& shape = resource.shape;
  ShaderFlags flags;
  if (shape.kind == ResourceKind::RawBuffer || shape.kind == ResourceKind::StructuredBuffer)
    flags.set(ShaderFlag::RawAndStructuredBuffers);
  if (shape.resource_class != ResourceClass::Uav) return flags;
  uavs_ += validator_ >= Version{1, 6} ? std::min(resource.count, kFewUavs + 1) : 1;
  if (uavs_ > kFewUavs) flags.set(ShaderFlag::ManyUavs);
  if (shape.is_rasterizer_ordered) flags.set(ShaderFlag::RasterizerOrderedViews);
  if (stage_ != Stage::Pixel && stage_ != Stage::Compute && (processes_vertices(stage_) || validator_ < Version{1, 8}))
    flags.set(ShaderFlag::UavsAtEveryStage);
  return flags;
}

}  // namespace sheen::dxil
