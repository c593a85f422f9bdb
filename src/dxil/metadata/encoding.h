#pragma once

// The numbers by which the metadata and the container's parts both describe an entry point.

#include <array>
#include <cstdint>

#include "dxil/summary.h"

namespace sheen::dxil {

// The tags of an entry point, a signature element and a resource.
enum PropertyTag : uint8_t {
  kFlagsTag = 0,
  kGeometryTag,
  kDomainTag,
  kHullTag,
  kThreadsTag,
  kAutoBindingSpaceTag,
  kPayloadSizeTag,
  kAttributeSizeTag,
  kStageTag,
  kMeshTag,
  kAmplificationTag,
  kWaveSizeTag,
  kRootSignatureTag,
  kNodeLaunchTag,
  kProgramEntryTag,
  kNodeIdTag,
  kRootTableIndexTag,
  kSharedInputTag,
  kDispatchGridTag,
  kRecursionDepthTag,
  kNodeInputsTag,
  kNodeOutputsTag,
  kMaxDispatchGridTag,
  kWaveSizeRangeTag,
};
// The tags of a node's input or output, and of its record.
enum NodePortTag : uint8_t {
  kOutputIdTag,
  kPortFlagsTag,
  kRecordTag,
  kMaxRecordsTag,
  kSharedRecordsTag,
  kOutputArraySizeTag,
  kSparseNodesTag,
};
enum RecordTag : uint8_t { kRecordSizeTag, kRecordGridTag, kRecordAlignmentTag };
enum ElementTag : uint8_t { kStreamTag = 0, kDynamicMaskTag = 2, kUsageMaskTag = 3 };
enum ResourceTag : uint8_t { kElementTypeTag, kStrideTag, kFeedbackTypeTag, kAtomic64Tag, kReorderCoherentTag };

// The tags of `dx.typeAnnotations` and of a field within it.
enum AnnotationKind : uint8_t { kStructAnnotations, kFunctionAnnotations };
enum FieldTag : uint8_t {
  kMatrixTag = 2,
  kOffsetTag,
  kSemanticTag,
  kNameTag = 6,
  kComponentTag,
  kUsedTag = 9,
  kBitFieldsTag = 11,
  kBitWidthTag,
  kVectorSizeTag,
};
inline constexpr uint32_t kRowMajorMatrix = 1, kColumnMajorMatrix = 2;

ComponentType component_of(Scalar scalar, Normalization normalization = Normalization::None);
ComponentType signature_component(const iface::SignatureElement& element);

// These give a D3D_REGISTER_COMPONENT_TYPE, a D3D_MIN_PRECISION and a D3D_NAME.
uint32_t register_component_type(ComponentType component);
uint32_t register_component_type(ComponentType component, Version validator);
uint32_t min_precision_of(ComponentType component);
uint32_t system_value_name(iface::SystemValue value, uint32_t row, ast::Domain domain);

// These two are what PSV0 says of a pixel shader with such an output, or such an input.
inline bool is_depth(iface::SystemValue value) {
  using enum iface::SystemValue;
  return value == Depth || value == DepthLessEqual || value == DepthGreaterEqual;
}
inline bool runs_per_sample(iface::SystemValue value, iface::InterpolationMode interpolation) {
  return value == iface::SystemValue::SampleIndex || interpolation >= iface::InterpolationMode::LinearSample;
}

// As `dx.shaderModel` spells it.
std::string_view profile_name(Stage stage);
uint32_t encode_input_primitive(const iface::EntryPoint& entry);
uint32_t encode(iface::StreamTopology topology);
uint32_t encode_mesh_topology(ast::OutputTopology topology);

// Input, output, and patch constant or primitive.
inline std::array<std::span<const uint32_t>, 3> signatures_of(const iface::EntryPoint& entry) {
  return {entry.inputs, entry.outputs, entry.patch_or_primitive};
}

// Zeros in a stage that has no thread groups.
inline std::array<uint32_t, 3> threads_of(const iface::EntryPoint& entry) {
  const bool has_groups = entry.has_group() || entry.stage == Stage::Node;
  return has_groups && entry.attributes->threads ? *entry.attributes->threads : std::array<uint32_t, 3>{};
}

inline Version validator_of(const Program& program) { return program.module.context.options.dxil.validator; }

inline bool validator_is_at_least(Version validator, uint8_t minor) {
  // Version 0.0 means that no validator will read the output, so the newest format is used.
  return validator == Version{} || validator >= Version{1, minor};
}
inline bool validator_is_at_least(const Program& program, uint8_t minor) {
  return validator_is_at_least(validator_of(program), minor);
}

inline bool is_library(const Program& program) { return program.module.context.options.stage == Stage::Library; }

}  // namespace sheen::dxil
