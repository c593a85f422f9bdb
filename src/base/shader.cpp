#include "base/shader.h"

#include <iterator>

namespace sheen {
namespace {

constexpr std::string_view kStageNames[] = {
    "pixel",        "vertex", "geometry",   "hull", "domain",   "compute", "library",       "raygeneration",
    "intersection", "anyhit", "closesthit", "miss", "callable", "mesh",    "amplification", "node",
};
static_assert(std::size(kStageNames) == static_cast<size_t>(Stage::Node) + 1);

constexpr std::string_view kScalarNames[] = {
    "bool",       "int16_t",   "int",         "int64_t",       "min16int",       "uint16_t",        "uint",
    "uint64_t",   "min16uint", "half",        "float",         "double",         "min16float",      "half",
    "min10float", "min12int",  "literal int", "literal float", "int8_t4_packed", "uint8_t4_packed",
};
static_assert(std::size(kScalarNames) == static_cast<size_t>(Scalar::PackedUint8) + 1);

constexpr std::string_view kObjectNames[] = {
    "Texture1D",
    "Texture1DArray",
    "Texture2D",
    "Texture2DArray",
    "Texture2DMS",
    "Texture2DMSArray",
    "Texture3D",
    "TextureCube",
    "TextureCubeArray",
    "Buffer",
    "ByteAddressBuffer",
    "StructuredBuffer",
    "AppendStructuredBuffer",
    "ConsumeStructuredBuffer",
    "ConstantBuffer",
    "TextureBuffer",
    "SamplerState",
    "SamplerComparisonState",
    "RaytracingAccelerationStructure",
    "FeedbackTexture2D",
    "FeedbackTexture2DArray",
    "SubpassInput",
    "SubpassInputMS",
    "RayQuery",
    "InputPatch",
    "OutputPatch",
    "PointStream",
    "LineStream",
    "TriangleStream",
    "ResourceDescriptorHeap",
    "SamplerDescriptorHeap",
    "heap resource",
    "heap sampler",
    "texture slices",
    "texture slice",
    "subobject",
    "deprecated effect object",
};
static_assert(std::size(kObjectNames) == static_cast<size_t>(ObjectKind::Legacy) + 1);

}  // namespace

std::string_view name_of(Stage stage) { return kStageNames[static_cast<size_t>(stage)]; }

std::string_view name_of(Scalar scalar) { return kScalarNames[static_cast<size_t>(scalar)]; }

std::string object_name(ObjectKind kind, Access access) {
  std::string name;
  if (kind <= ObjectKind::StructuredBuffer && access != Access::Read) {
    name = access == Access::ReadWrite ? "RW" : "RasterizerOrdered";
  }
  return name.append(kObjectNames[static_cast<size_t>(kind)]);
}

}  // namespace sheen
