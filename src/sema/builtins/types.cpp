// The built-in types that take no template arguments.

#include "sema/builtins.h"
#include "sema/builtins/name_index.h"
#include "sema/conversions.h"

namespace sheen::sema {
namespace {

using ast::Type;
using ast::TypeId;
using ast::TypeKind;

constexpr Warning kPromotedType{"conversion"};

enum class Needs : uint8_t { Nothing, Hlsl2018, Native16Bit };

struct ScalarName {
  std::string_view name;
  Scalar scalar;
  Needs needs = Needs::Nothing;
};

constexpr ScalarName kScalarNames[] = {
    {"bool", Scalar::Bool},
    {"int", Scalar::Int32},
    {"uint", Scalar::Uint32},
    {"dword", Scalar::Uint32},
    {"half", Scalar::Half},
    {"float", Scalar::Float32},
    {"double", Scalar::Float64},
    {"min10float", Scalar::MinFloat10},
    {"min16float", Scalar::MinFloat16},
    {"min12int", Scalar::MinInt12},
    {"min16int", Scalar::MinInt16},
    {"min16uint", Scalar::MinUint16},
    {"int64_t", Scalar::Int64},
    {"uint64_t", Scalar::Uint64},
    {"int32_t", Scalar::Int32, Needs::Hlsl2018},
    {"uint32_t", Scalar::Uint32, Needs::Hlsl2018},
    {"float32_t", Scalar::Float32, Needs::Hlsl2018},
    {"float64_t", Scalar::Float64, Needs::Hlsl2018},
    {"int16_t", Scalar::Int16, Needs::Native16Bit},
    {"uint16_t", Scalar::Uint16, Needs::Native16Bit},
    {"float16_t", Scalar::Float16, Needs::Native16Bit},
    {"int8_t4_packed", Scalar::PackedInt8},
    {"uint8_t4_packed", Scalar::PackedUint8},
};
constexpr NameIndex kScalarIndex(kScalarNames);

struct TypeName {
  std::string_view name;
  Type type;
};

constexpr Type object(ObjectKind kind, Access access = Access::Read) {
  return {.kind = TypeKind::Object, .object = kind, .access = access};
}
constexpr Type subobject(SubobjectKind kind) {
  return {.kind = TypeKind::Object, .object = ObjectKind::Subobject, .count = static_cast<uint32_t>(kind)};
}
constexpr Type kFlags{.kind = TypeKind::Scalar, .scalar = Scalar::Uint32};
constexpr Type kLegacy = object(ObjectKind::Legacy);

constexpr TypeName kTypeNames[] = {
    {"string", {.kind = TypeKind::String}},
    {"sampler", object(ObjectKind::Sampler)},
    {"SamplerState", object(ObjectKind::Sampler)},
    {"SamplerComparisonState", object(ObjectKind::ComparisonSampler)},
    {"ByteAddressBuffer", object(ObjectKind::RawBuffer)},
    {"RWByteAddressBuffer", object(ObjectKind::RawBuffer, Access::ReadWrite)},
    {"RasterizerOrderedByteAddressBuffer", object(ObjectKind::RawBuffer, Access::RasterizerOrdered)},
    {"RaytracingAccelerationStructure", object(ObjectKind::AccelerationStructure)},
    {"dx::HitObject", object(ObjectKind::HitObject)},
    {"EmptyNodeInput", object(ObjectKind::EmptyInput)},
    {"EmptyNodeOutput", object(ObjectKind::EmptyOutput)},
    {"EmptyNodeOutputArray", object(ObjectKind::EmptyOutputArray)},
    {"StateObjectConfig", subobject(SubobjectKind::StateObjectConfig)},
    {"GlobalRootSignature", subobject(SubobjectKind::GlobalRootSignature)},
    {"LocalRootSignature", subobject(SubobjectKind::LocalRootSignature)},
    {"SubobjectToExportsAssociation", subobject(SubobjectKind::SubobjectToExportsAssociation)},
    {"RaytracingShaderConfig", subobject(SubobjectKind::RaytracingShaderConfig)},
    {"RaytracingPipelineConfig", subobject(SubobjectKind::RaytracingPipelineConfig)},
    {"RaytracingPipelineConfig1", subobject(SubobjectKind::RaytracingPipelineConfig1)},
    {"TriangleHitGroup", subobject(SubobjectKind::TriangleHitGroup)},
    {"ProceduralPrimitiveHitGroup", subobject(SubobjectKind::ProceduralPrimitiveHitGroup)},
    {"RAY_FLAG", kFlags},
    {"RAYQUERY_FLAG", kFlags},
    {"COMMITTED_STATUS", kFlags},
    {"CANDIDATE_TYPE", kFlags},
    {"MEMORY_TYPE_FLAG", kFlags},
    {"BARRIER_SEMANTIC_FLAG", kFlags},
    {"sampler1D", kLegacy},
    {"sampler2D", kLegacy},
    {"sampler3D", kLegacy},
    {"samplerCUBE", kLegacy},
    {"texture", kLegacy},
    {"Texture", kLegacy},
    {"texture1D", kLegacy},
    {"texture2D", kLegacy},
    {"texture3D", kLegacy},
    {"textureCUBE", kLegacy},
    {"BlendState", kLegacy},
    {"DepthStencilState", kLegacy},
    {"DepthStencilView", kLegacy},
    {"RasterizerState", kLegacy},
    {"RenderTargetView", kLegacy},
    {"ComputeShader", kLegacy},
    {"DomainShader", kLegacy},
    {"GeometryShader", kLegacy},
    {"HullShader", kLegacy},
    {"PixelShader", kLegacy},
    {"VertexShader", kLegacy},
    {"pixelshader", kLegacy},
    {"vertexshader", kLegacy},
    {"pixelfragment", kLegacy},
    {"vertexfragment", kLegacy},
    {"StateBlock", kLegacy},
};
constexpr NameIndex kTypeIndex(kTypeNames);

// Every field of a built-in struct is made of floats.
struct FloatField {
  std::string_view name;
  uint32_t length;
};

constexpr FloatField kRayFields[] = {{"Origin", 3}, {"TMin", 1}, {"Direction", 3}, {"TMax", 1}};
constexpr FloatField kTriangleFields[] = {{"barycentrics", 2}};
constexpr FloatField kPositionFields[] = {{"p0", 3}, {"p1", 3}, {"p2", 3}};

struct Struct {
  std::string_view name;
  std::span<const FloatField> fields;
};

constexpr Struct kStructs[] = {
    {"RayDesc", kRayFields},
    {"BuiltInTriangleIntersectionAttributes", kTriangleFields},
    {"BuiltInTrianglePositions", kPositionFields},
};

TypeId make_struct(ast::Ast& ast, std::string_view name, std::span<const FloatField> declared) {
  const std::span<ast::Field> fields = ast.arena.make_array<ast::Field>(declared.size());
  for (size_t i = 0; i < fields.size(); ++i) {
    fields[i].name = ast.symbols.intern(declared[i].name);
    fields[i].type = declared[i].length == 1 ? ast.types.scalar(Scalar::Float32)
                                             : ast.types.vector(Scalar::Float32, declared[i].length);
  }
  const ast::RecordId record = ast.records.add({.name = ast.symbols.intern(name),
                                                .is_complete = true,
                                                .fields = fields,
                                                .extent = measure_fields(ast, fields, false)});
  return ast.types.intern({.kind = TypeKind::Record, .count = record.index});
}

bool is_size(char digit) { return digit >= '1' && digit <= '4'; }

// Removes a suffix such as `3` or `2x4`, and gives the shape that it stands for.
Type take_shape(std::string_view& name) {
  Type type{.kind = TypeKind::Scalar};
  const size_t length = name.size();
  if (length < 4 || !is_size(name.back())) return type;
  const bool is_matrix = name[length - 2] == 'x' && is_size(name[length - 3]);
  type.kind = is_matrix ? TypeKind::Matrix : TypeKind::Vector;
  type.rows = static_cast<uint8_t>(is_matrix ? name[length - 3] - '0' : 1);
  type.columns = static_cast<uint8_t>(name.back() - '0');
  name.remove_suffix(is_matrix ? 3 : 1);
  return type;
}

bool is_available(const ScalarName& row, const LanguageOptions& language) {
  return row.needs == Needs::Nothing ||
         (row.needs == Needs::Hlsl2018 ? language.version >= 2018 : language.native_16bit);
}

// The type that stands in for one which the target does not have.
Scalar promoted(Scalar scalar, bool native_16bit) {
  switch (scalar) {
    case Scalar::MinFloat10:
    case Scalar::MinFloat16: return native_16bit ? Scalar::Float16 : Scalar::MinFloat16;
    case Scalar::MinInt12:
    case Scalar::MinInt16: return native_16bit ? Scalar::Int16 : Scalar::MinInt16;
    case Scalar::MinUint16: return native_16bit ? Scalar::Uint16 : scalar;
    default: return scalar;
  }
}

TypeId find_number(ast::Ast& ast, const LanguageOptions& language, std::string_view name) {
  Type type = take_shape(name);
  const ScalarName* row = kScalarIndex.find(name);
  if (row == nullptr || !is_available(*row, language)) return {};
  type.scalar = row->scalar;
  // The minimum-precision types keep their identity, since functions overload on them.
  if (language.native_16bit && type.scalar == Scalar::Half) type.scalar = Scalar::Float16;
  return ast.types.intern(type);
}

}  // namespace

bool Builtins::is_namespace(std::string_view name) const {
  return (name == "vk" && context_.target.has_vulkan_syntax) || (name == "dx" && context_.target.has_hit_objects);
}

TypeId Builtins::find_type(std::string_view name, SourceLoc loc) {
  const LanguageOptions& language = context_.options.language;
  if (const TypeId number = find_number(ast_, language, name)) {
    const Scalar written = ast_.types[number].scalar;
    if (const Scalar wider = promoted(written, language.native_16bit); wider != written) {
      ++promoted_names_;
      take_shape(name);
      context_.diags.warn(kPromotedType, loc, "'{}' is compiled as '{}'", name, name_of(wider));
    }
    return number;
  }
  if (const TypeName* row = kTypeIndex.find(name)) return ast_.types.intern(row->type);
  static_assert(std::size(kStructs) == std::tuple_size_v<decltype(tables_.structs)>);
  for (size_t i = 0; i < std::size(kStructs); ++i) {
    if (kStructs[i].name != name) continue;
    if (!tables_.structs[i]) tables_.structs[i] = make_struct(ast_, name, kStructs[i].fields);
    return tables_.structs[i];
  }
  return {};
}

std::vector<std::string_view> Builtins::scalar_names() { return names_of(kScalarNames); }

std::vector<std::string_view> Builtins::type_names() {
  std::vector<std::string_view> names = names_of(kStructs);
  for (const TypeName& row : kTypeNames) {
    if (row.type != kLegacy) names.push_back(row.name);
  }
  return names;
}

void Builtins::declare_structs() {
  for (const Struct& row : kStructs) find_type(row.name, {});
}

}  // namespace sheen::sema
