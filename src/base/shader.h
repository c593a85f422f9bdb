#pragma once

// The vocabulary of shaders that every phase shares.

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

namespace sheen {

enum class Target : uint8_t { Dxil, Spirv };

// Numbered as DXIL numbers them.
enum class Stage : uint8_t {
  Pixel,
  Vertex,
  Geometry,
  Hull,
  Domain,
  Compute,
  Library,
  RayGeneration,
  Intersection,
  AnyHit,
  ClosestHit,
  Miss,
  Callable,
  Mesh,
  Amplification,
  Node,
};

constexpr bool is_ray_tracing(Stage stage) { return stage >= Stage::RayGeneration && stage <= Stage::Callable; }

// As `[shader("...")]` spells it.
std::string_view name_of(Stage stage);

struct Version {
  uint8_t major = 0;
  uint8_t minor = 0;
  constexpr auto operator<=>(const Version&) const = default;
};

enum class Scalar : uint8_t {
  Bool,
  Int16,
  Int32,
  Int64,
  MinInt16,
  Uint16,
  Uint32,
  Uint64,
  MinUint16,
  Float16,
  Float32,
  Float64,
  MinFloat16,
  // Only the AST has the kinds below; lowering maps each to one above.
  Half,  // `half` without -enable-16bit-types: a 32-bit float that overloads apart from `float`.
  MinFloat10,
  MinInt12,
  LiteralInt,
  LiteralFloat,
  PackedInt8,
  PackedUint8,
};

constexpr bool is_float(Scalar s) {
  return (s >= Scalar::Float16 && s <= Scalar::MinFloat10) || s == Scalar::LiteralFloat;
}
constexpr bool is_signed(Scalar s) {
  return (s >= Scalar::Int16 && s <= Scalar::MinInt16) || s == Scalar::MinInt12 || s == Scalar::LiteralInt;
}
constexpr bool is_unsigned(Scalar s) {
  return (s >= Scalar::Uint16 && s <= Scalar::MinUint16) || s >= Scalar::PackedInt8;
}
constexpr bool is_integer(Scalar s) { return is_signed(s) || is_unsigned(s); }
constexpr bool is_literal(Scalar s) { return s == Scalar::LiteralInt || s == Scalar::LiteralFloat; }
constexpr bool is_min_precision(Scalar s) {
  return s == Scalar::MinInt16 || s == Scalar::MinUint16 || s == Scalar::MinFloat16 || s == Scalar::MinFloat10 ||
         s == Scalar::MinInt12;
}

// The width in memory and in constants. Booleans and minimum precision take 32 bits there.
constexpr uint32_t storage_bits(Scalar s) {
  if (s == Scalar::Int16 || s == Scalar::Uint16 || s == Scalar::Float16) return 16;
  return s == Scalar::Int64 || s == Scalar::Uint64 || s == Scalar::Float64 || is_literal(s) ? 64 : 32;
}

// As HLSL spells it.
std::string_view name_of(Scalar scalar);

enum class Normalization : uint8_t { None, Snorm, Unorm };

// The built-in object types. `Access` tells Texture2D from RWTexture2D and RasterizerOrderedTexture2D.
enum class ObjectKind : uint8_t {
  Texture1D,
  Texture1DArray,
  Texture2D,
  Texture2DArray,
  Texture2DMS,
  Texture2DMSArray,
  Texture3D,
  TextureCube,
  TextureCubeArray,
  TypedBuffer,
  RawBuffer,
  StructuredBuffer,
  AppendBuffer,
  ConsumeBuffer,
  ConstantBuffer,
  TextureBuffer,
  Sampler,
  ComparisonSampler,
  AccelerationStructure,
  FeedbackTexture2D,
  FeedbackTexture2DArray,
  SubpassInput,
  SubpassInputMS,
  RayQuery,
  // Only the AST has the kinds below.
  InputPatch,
  OutputPatch,
  PointStream,
  LineStream,
  TriangleStream,
  ResourceHeap,
  SamplerHeap,  // The types of ResourceDescriptorHeap and SamplerDescriptorHeap.
  HeapResource,
  HeapSampler,  // Their elements, which convert to any resource or sampler.
  Slices,       // `texture.mips` or `texture.sample`; `element` is the texture's type.
  Slice,        // `texture.mips[level]` or `texture.sample[index]`; likewise.
  Subobject,    // `count` is the SubobjectKind.
  Legacy,       // Effect and Direct3D 9 types, which may be declared but not used.
};

enum class Access : uint8_t { Read, ReadWrite, RasterizerOrdered };

constexpr bool is_texture(ObjectKind kind) { return kind <= ObjectKind::TextureCubeArray; }
constexpr bool is_multisampled(ObjectKind kind) {
  return kind == ObjectKind::Texture2DMS || kind == ObjectKind::Texture2DMSArray;
}
constexpr bool is_structured(ObjectKind kind) {
  return kind >= ObjectKind::StructuredBuffer && kind <= ObjectKind::ConsumeBuffer;
}
constexpr bool is_sampler(ObjectKind kind) {
  return kind == ObjectKind::Sampler || kind == ObjectKind::ComparisonSampler;
}
constexpr bool is_stream(ObjectKind kind) {
  return kind >= ObjectKind::PointStream && kind <= ObjectKind::TriangleStream;
}
constexpr bool is_patch(ObjectKind kind) { return kind == ObjectKind::InputPatch || kind == ObjectKind::OutputPatch; }
// Whether a global of this kind is bound to a register or descriptor.
constexpr bool is_resource(ObjectKind kind) { return kind < ObjectKind::RayQuery; }

// As HLSL spells it, without template arguments.
std::string object_name(ObjectKind kind, Access access);

// Numbered as DXIL's runtime data numbers them.
enum class SubobjectKind : uint8_t {
  StateObjectConfig = 0,
  GlobalRootSignature = 1,
  LocalRootSignature = 2,
  SubobjectToExportsAssociation = 8,
  RaytracingShaderConfig = 9,
  RaytracingPipelineConfig = 10,
  TriangleHitGroup = 11,
  RaytracingPipelineConfig1 = 12,
  ProceduralPrimitiveHitGroup = 13,  // Stored as a hit group.
};

}  // namespace sheen
