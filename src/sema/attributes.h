#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace sheen::sema {

enum class AttributeKind : uint8_t {
  Ignored,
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
  AliasedPointer,
  // Those of inline SPIR-V.
  BuiltinInput,
  BuiltinOutput,
  StorageClass,
  Capability,
  Extension,
  ExecutionMode,
  Decoration,  // `detail` is its Form.
  Instruction,
  TypeDefinition,
  Literal,
  Reference,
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
  kAlias = 1 << 10,
  kOtherSubject = 1 << 11,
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
  // DXC knows these few only by this spelling.
  constexpr bool needs_exact_case() const {
    return kind == AttributeKind::RootSignature || kind == AttributeKind::CombinedImageSampler ||
           is(NodeAttribute::MaxRecords) || is(NodeAttribute::ArraySize);
  }
  constexpr bool is_inline_spirv() const { return name.starts_with("ext_") || kind == AttributeKind::ExecutionMode; }
  // Whether it sets a field of ast::VulkanAnnotations, and not one of ast::EntryAttributes.
  constexpr bool is_vulkan_annotation() const { return is_vulkan && kind != AttributeKind::VulkanMode; }
};

// `space` is "vk" or empty. Letter case does not matter here.
const AttributeRule* find_attribute(std::string_view space, std::string_view name);
std::span<const AttributeRule> attributes_in(std::string_view space);

}  // namespace sheen::sema
