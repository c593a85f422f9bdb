#pragma once

#include <cstdint>
#include <string_view>

namespace sheen::sema {

enum class AttributeKind : uint8_t {
  Ignored,
  Unsupported,
  Hint,      // `detail` is the ControlHint.
  Modifier,  // As in `[[precise]]`. `detail` is the Modifier.
  Shader,
  NumThreads,
  WaveSize,
  MaxVertexCount,
  Instance,
  OutputControlPoints,
  MaxTessFactor,
  Domain,
  Partitioning,
  OutputTopology,
  PatchConstantFunction,
  RootSignature,
  ClipPlanes,
  EarlyDepthStencil,
  WaveOpsIncludeHelperLanes,
  NoInline,
  VulkanMode,
  RayPayload,
  Node,  // One of a work graph. `detail` is the NodeAttribute.
  MaybeUnused,
  Binding,
  CounterBinding,
  Location,
  Index,
  Offset,
  ConstantId,
  InputAttachmentIndex,
  Builtin,
  ImageFormat,
  PushConstant,
  ShaderRecord,
  CombinedImageSampler,
  BuiltinInput,
  Capability,
  Extension,
  ExecutionMode,
};

enum class NodeAttribute : uint8_t {
  Launch,
  IsProgramEntry,
  Id,
  RootTableIndex,
  ShareInputOf,
  DispatchGrid,
  MaxDispatchGrid,
  MaxRecursionDepth,
  MaxRecords,
  MaxRecordsSharedWith,
  ArraySize,
  AllowSparseNodes,
  UnboundedSparseNodes,
  TrackInputSharing,
};

// What an attribute can stand on.
enum Subject : uint16_t {
  kLoop = 1 << 0,
  kIf = 1 << 1,
  kSwitch = 1 << 2,
  kFunction = 1 << 3,
  kGlobal = 1 << 4,
  kBuffer = 1 << 5,
  kField = 1 << 6,
  kParameter = 1 << 7,
  kLocal = 1 << 8,
  kRecord = 1 << 9,
  kOtherSubject = 1 << 10,
};

struct AttributeRule {
  std::string_view name;
  AttributeKind kind;
  uint16_t subjects;
  uint8_t min_arguments = 0;
  uint8_t max_arguments = 0;
  uint8_t detail = 0;
  bool is_vulkan = false;  // Written with `vk::`.

  constexpr bool is(NodeAttribute wanted) const {
    return kind == AttributeKind::Node && static_cast<NodeAttribute>(detail) == wanted;
  }
  // Whether it sets a field of ast::VulkanAnnotations, and not one of ast::EntryAttributes.
  constexpr bool is_vulkan_annotation() const { return is_vulkan && kind != AttributeKind::VulkanMode; }
};

// `space` is "vk" or empty. Letter case matters only with a space.
const AttributeRule* find_attribute(std::string_view space, std::string_view name);

}  // namespace sheen::sema
