#include "interface/system_values.h"

#include <algorithm>
#include <iterator>

namespace sheen::iface {
namespace {

// In the order of SystemValue. Each letter is the Treatment at one SignaturePoint.
// clang-format off
constexpr SystemValueInfo kSystemValues[] = {
    {"",                          "aa..aaaaaaa.aa...aa.", 0, kAnyType, 1, 4},
    {"SV_VertexID",               "V...................", 0, kUints, 1, 1},
    {"SV_InstanceID",             "Va..aa..aaa.aa......", 0, kUints, 1, 1},
    {"SV_Position",               "aV..VVaaVVV.VV...V..", 0, kFloats, 4, 4},
    {"SV_RenderTargetArrayIndex", "aV..VVaaVVV.VV....V.", 0, kUints, 1, 1},
    {"SV_ViewportArrayIndex",     "aV..VVaaVVV.VV....V.", 0, kUints, 1, 1},
    {"SV_ClipDistance",           "aC..CCaaCCC.CC...C..", 0, kFloats, 1, 4},
    {"SV_CullDistance",           "aC..CCaaCCC.CC...C..", 0, kFloats, 1, 4},
    {"SV_OutputControlPointID",   "...o................", 0, kInts | kUints, 1, 1},
    {"SV_DomainLocation",         ".......o............", 0, kFloats, 1, 3},
    {"SV_PrimitiveID",            "..oo...o...sGG....V.", 0, kUints, 1, 1},
    {"SV_GSInstanceID",           "...........o........", 0, kInts | kUints, 1, 1},
    {"SV_SampleIndex",            ".............s......", 0, kUints, 1, 1},
    {"SV_IsFrontFace",            "............GG......", 0, kBools | kInts | kUints, 1, 1},
    {"SV_Coverage",               ".............ou.....", 0, kUints, 1, 1},
    {"SV_InnerCoverage",          ".............o......", 0, kInts | kUints, 1, 1},
    {"SV_Target",                 "..............T.....", 0, kAnyType, 1, 4},
    {"SV_Depth",                  "..............u.....", 0, kFloats, 1, 1},
    {"SV_DepthLessEqual",         "..............u.....", 0, kFloats, 1, 1},
    {"SV_DepthGreaterEqual",      "..............u.....", 0, kFloats, 1, 1},
    {"SV_StencilRef",             "..............u.....", 0, kUints, 1, 1},
    {"SV_DispatchThreadID",       "...............oo..o", 0, kInts | kUints, 1, 3},
    {"SV_GroupID",                "...............oo..o", 0, kInts | kUints, 1, 3},
    {"SV_GroupIndex",             "...............oo..o", 0, kInts | kUints, 1, 1},
    {"SV_GroupThreadID",          "...............oo..o", 0, kInts | kUints, 1, 3},
    {"SV_TessFactor",             "......FF............", 0, kFloats, 1, 1},
    {"SV_InsideTessFactor",       "......FF............", 0, kFloats, 1, 1},
    {"SV_ViewID",                 "o.oo...o...o.o..o...", 1, kInts | kUints, 1, 1},
    {"SV_Barycentrics",           ".............u......", 1, kFloats, 3, 3},
    {"SV_ShadingRate",            ".V..VV..VVV.VV....V.", 4, kUints, 1, 1},
    {"SV_CullPrimitive",          ".............o....u.", 0, kBools, 1, 1},
    {"SV_StartVertexLocation",    "o...................", 8, kInts | kUints, 1, 1},
    {"SV_StartInstanceLocation",  "o...................", 8, kInts | kUints, 1, 1},
};
// clang-format on
static_assert(std::size(kSystemValues) == size_t(SystemValue::StartInstanceLocation) + 1);

// In the order of SignaturePoint.
constexpr SignaturePointInfo kPoints[] = {
    {"a vertex shader's input", SignatureKind::Input, Packing::InputAssembler},
    {"a vertex shader's output", SignatureKind::Output, Packing::Vertex},
    {"a patch constant function's input"},
    {"a hull shader's input"},
    {"a hull shader's input patch", SignatureKind::Input, Packing::Vertex},
    {"a hull shader's output", SignatureKind::Output, Packing::Vertex},
    {"a patch constant function's output", SignatureKind::PatchOrPrimitive, Packing::PatchConstant},
    {"a domain shader's input", SignatureKind::PatchOrPrimitive, Packing::PatchConstant},
    {"a domain shader's input patch", SignatureKind::Input, Packing::Vertex},
    {"a domain shader's output", SignatureKind::Output, Packing::Vertex},
    {"a geometry shader's input vertex", SignatureKind::Input, Packing::Vertex},
    {"a geometry shader's input", SignatureKind::Input},
    {"a geometry shader's output", SignatureKind::Output, Packing::Vertex},
    {"a pixel shader's input", SignatureKind::Input, Packing::Vertex},
    {"a pixel shader's output", SignatureKind::Output, Packing::Target},
    {"a compute shader's input"},
    {"a mesh shader's input"},
    {"a mesh shader's vertex", SignatureKind::Output, Packing::Vertex},
    {"a mesh shader's primitive", SignatureKind::PatchOrPrimitive, Packing::Vertex},
    {"an amplification shader's input"},
};

struct PointRow {
  Stage stage;
  Port port;
  SignaturePoint point;
};

constexpr PointRow kPointRows[] = {
    {Stage::Pixel, Port::Input, SignaturePoint::PixelIn},
    {Stage::Pixel, Port::Output, SignaturePoint::PixelOut},
    {Stage::Vertex, Port::Input, SignaturePoint::VertexIn},
    {Stage::Vertex, Port::Output, SignaturePoint::VertexOut},
    {Stage::Compute, Port::Input, SignaturePoint::ComputeIn},
    {Stage::Node, Port::Input, SignaturePoint::ComputeIn},
    {Stage::Hull, Port::PatchInput, SignaturePoint::PatchFunctionIn},
    {Stage::Hull, Port::Input, SignaturePoint::HullIn},
    {Stage::Hull, Port::VertexInput, SignaturePoint::HullPatchIn},
    {Stage::Hull, Port::Output, SignaturePoint::HullOut},
    {Stage::Hull, Port::PatchOutput, SignaturePoint::PatchFunctionOut},
    {Stage::Domain, Port::Input, SignaturePoint::DomainIn},
    {Stage::Domain, Port::VertexInput, SignaturePoint::DomainPatchIn},
    {Stage::Domain, Port::Output, SignaturePoint::DomainOut},
    {Stage::Geometry, Port::VertexInput, SignaturePoint::GeometryVertexIn},
    {Stage::Geometry, Port::Input, SignaturePoint::GeometryIn},
    {Stage::Geometry, Port::Output, SignaturePoint::GeometryOut},
    {Stage::Mesh, Port::Input, SignaturePoint::MeshIn},
    {Stage::Mesh, Port::VertexOutput, SignaturePoint::MeshVertexOut},
    {Stage::Mesh, Port::PrimitiveOutput, SignaturePoint::MeshPrimitiveOut},
    {Stage::Amplification, Port::Input, SignaturePoint::AmplificationIn},
};

char to_lower(char c) { return c >= 'A' && c <= 'Z' ? char(c - 'A' + 'a') : c; }

}  // namespace

std::span<const SystemValueInfo> all_system_values() { return kSystemValues; }
const SystemValueInfo& info(SystemValue value) { return kSystemValues[size_t(value)]; }
const SignaturePointInfo& info(SignaturePoint point) { return kPoints[size_t(point)]; }

std::optional<SignaturePoint> signature_point(Stage stage, Port port) {
  for (const PointRow& row : kPointRows) {
    if (row.stage == stage && row.port == port) return row.point;
  }
  return std::nullopt;
}

std::optional<SystemValue> find_system_value(std::string_view name) {
  if (!same_name(name.substr(0, 3), "SV_")) return SystemValue::None;
  for (size_t i = 1; i < std::size(kSystemValues); ++i) {
    if (same_name(name, kSystemValues[i].name)) return SystemValue(i);
  }
  return std::nullopt;
}

bool same_name(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](char x, char y) { return to_lower(x) == to_lower(y); });
}

uint64_t hash_name(std::string_view name) {
  uint64_t hash = 1;
  for (const char c : name) hash = hash_mix(hash, uint8_t(to_lower(c)));
  return hash;
}

}  // namespace sheen::iface
