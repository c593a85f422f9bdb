#include "dxil/metadata/encoding.h"

namespace sheen::dxil {
namespace {

using iface::SystemValue;

struct NameRow {
  SystemValue value;
  uint8_t name;  // A D3D_NAME.
};

constexpr NameRow kNames[] = {
    {SystemValue::Position, 1},
    {SystemValue::ClipDistance, 2},
    {SystemValue::CullDistance, 3},
    {SystemValue::RenderTargetArrayIndex, 4},
    {SystemValue::ViewportArrayIndex, 5},
    {SystemValue::VertexID, 6},
    {SystemValue::PrimitiveID, 7},
    {SystemValue::InstanceID, 8},
    {SystemValue::IsFrontFace, 9},
    {SystemValue::SampleIndex, 10},
    {SystemValue::Barycentrics, 23},
    {SystemValue::ShadingRate, 24},
    {SystemValue::CullPrimitive, 25},
    {SystemValue::Target, 64},
    {SystemValue::Depth, 65},
    {SystemValue::Coverage, 66},
    {SystemValue::DepthGreaterEqual, 67},
    {SystemValue::DepthLessEqual, 68},
    {SystemValue::StencilRef, 69},
};

}  // namespace

ComponentType component_of(Scalar scalar, Normalization normalization) {
  using enum ComponentType;
  // In the order of Scalar.
  constexpr ComponentType kComponents[] = {I1, I16, I32, I64, I16, U16, U32, U64, U16, F16, F32, F64, F16};
  const ComponentType component = kComponents[size_t(scalar)];
  if (normalization == Normalization::None || !is_float(scalar)) return component;
  return ComponentType(uint32_t(SnormF16) + 2 * (uint32_t(component) - uint32_t(F16)) +
                       (normalization == Normalization::Unorm ? 1 : 0));
}

ComponentType signature_component(const iface::SignatureElement& element) {
  const bool widens = element.scalar == Scalar::Bool && element.system_value == iface::SystemValue::IsFrontFace;
  return widens ? ComponentType::U32 : component_of(element.scalar, element.field->normalization);
}

uint32_t register_component_type(ComponentType component) {
  // In the order of ComponentType.
  constexpr uint8_t kTypes[] = {0, 1, 5, 4, 2, 1, 8, 7, 6, 3, 9};
  return size_t(component) < std::size(kTypes) ? kTypes[size_t(component)] : 0;
}

uint32_t register_component_type(ComponentType component, Version validator) {
  return component == ComponentType::I1 && !validator_is_at_least(validator, 5) ? 0
                                                                                : register_component_type(component);
}

uint32_t min_precision_of(ComponentType component) {
  if (component == ComponentType::F16) return 1;
  if (component == ComponentType::I16) return 4;
  return component == ComponentType::U16 ? 5 : 0;
}

uint32_t system_value_name(SystemValue value, uint32_t row, ast::Domain domain) {
  constexpr uint32_t kQuadEdge = 11, kTriangleEdge = 13, kLineDetail = 15, kLineDensity = 16;
  const bool is_inside = value == SystemValue::InsideTessFactor;
  if (is_inside || value == SystemValue::TessFactor) {
    if (domain == ast::Domain::Isoline) return row == 1 ? kLineDetail : kLineDensity;
    return (domain == ast::Domain::Quad ? kQuadEdge : kTriangleEdge) + (is_inside ? 1 : 0);
  }
  for (const NameRow& known : kNames) {
    if (known.value == value) return known.name;
  }
  return 0;
}

std::string_view profile_name(Stage stage) {
  constexpr std::string_view kProfiles[] = {"ps", "vs", "gs", "hs", "ds", "cs", "lib"};
  if (stage == Stage::Mesh) return "ms";
  return stage == Stage::Amplification ? "as" : kProfiles[size_t(stage)];
}

uint32_t encode_input_primitive(const iface::EntryPoint& entry) {
  constexpr uint8_t kPrimitives[] = {0, 1, 2, 3, 6, 7};
  constexpr uint32_t kPatchOfOne = 8;
  if (entry.input_control_points != 0) return kPatchOfOne + entry.input_control_points - 1;
  return kPrimitives[size_t(entry.input_primitive)];
}

uint32_t encode(iface::StreamTopology topology) {
  constexpr uint8_t kTopologies[] = {0, 1, 3, 5};
  return kTopologies[size_t(topology)];
}

uint32_t encode_mesh_topology(ast::OutputTopology topology) { return topology == ast::OutputTopology::Line ? 1 : 2; }

}  // namespace sheen::dxil
