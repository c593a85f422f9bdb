// The table of attributes.

#include "sema/attributes.h"

#include <array>

#include "base/spelling.h"
#include "sema/syntax.h"

namespace sheen::sema {
namespace {

using ast::ControlHint;
using Kind = AttributeKind;

// As in DXC, any hint may have an argument, though only that of [unroll] means something.
constexpr AttributeRule hint(std::string_view name, ControlHint value, uint16_t subjects) {
  return {name, Kind::Hint, subjects, 0, 1, static_cast<uint8_t>(value)};
}

constexpr AttributeRule node(std::string_view name, NodeAttribute which, uint16_t subjects, uint8_t least = 0,
                             uint8_t most = 0) {
  return {name, Kind::Node, subjects, least, most, static_cast<uint8_t>(which)};
}

constexpr AttributeRule kRules[] = {
    hint("unroll", ControlHint::Unroll, kLoop),
    hint("branch", ControlHint::Branch, kIf | kSwitch),
    hint("loop", ControlHint::Loop, kLoop),
    hint("flatten", ControlHint::Flatten, kIf | kSwitch),
    hint("fastopt", ControlHint::FastOpt, kLoop),
    hint("forcecase", ControlHint::ForceCase, kSwitch),
    hint("call", ControlHint::Call, kSwitch),
    {"allow_uav_condition", Kind::Ignored, 0},
    {"experimental", Kind::Ignored, 0},
    {"maybe_unused", Kind::MaybeUnused, kParameter | kLocal | kGlobal},
    {"numthreads", Kind::NumThreads, kFunction, 3, 3},
    {"shader", Kind::Shader, kFunction, 1, 1},
    {"wavesize", Kind::WaveSize, kFunction, 1, 3},
    {"maxvertexcount", Kind::MaxVertexCount, kFunction, 1, 1},
    {"instance", Kind::Instance, kFunction, 1, 1},
    {"outputcontrolpoints", Kind::OutputControlPoints, kFunction, 1, 1},
    {"maxtessfactor", Kind::MaxTessFactor, kFunction, 1, 1},
    {"domain", Kind::Domain, kFunction, 1, 1},
    {"partitioning", Kind::Partitioning, kFunction, 1, 1},
    {"outputtopology", Kind::OutputTopology, kFunction, 1, 1},
    {"patchconstantfunc", Kind::PatchConstantFunction, kFunction, 1, 1},
    {"RootSignature", Kind::RootSignature, kFunction, 1, 1},
    {"clipplanes", Kind::ClipPlanes, kFunction, 0, 6},
    {"earlydepthstencil", Kind::EarlyDepthStencil, kFunction},
    {"waveopsincludehelperlanes", Kind::WaveOpsIncludeHelperLanes, kFunction},
    {"noinline", Kind::NoInline, kFunction},
    {"raypayload", Kind::RayPayload, kRecord},
    node("NodeLaunch", NodeAttribute::Launch, kFunction, 1, 1),
    node("NodeIsProgramEntry", NodeAttribute::IsProgramEntry, kFunction),
    node("NodeID", NodeAttribute::Id, kFunction | kParameter, 1, 2),
    node("NodeLocalRootArgumentsTableIndex", NodeAttribute::RootTableIndex, kFunction, 1, 1),
    node("NodeShareInputOf", NodeAttribute::ShareInputOf, kFunction, 1, 2),
    node("NodeDispatchGrid", NodeAttribute::DispatchGrid, kFunction, 3, 3),
    node("NodeMaxDispatchGrid", NodeAttribute::MaxDispatchGrid, kFunction, 3, 3),
    node("NodeMaxRecursionDepth", NodeAttribute::MaxRecursionDepth, kFunction, 1, 1),
    node("MaxRecords", NodeAttribute::MaxRecords, kParameter, 1, 1),
    node("MaxRecordsSharedWith", NodeAttribute::MaxRecordsSharedWith, kParameter, 1, 1),
    node("NodeArraySize", NodeAttribute::ArraySize, kParameter, 1, 1),
    node("AllowSparseNodes", NodeAttribute::AllowSparseNodes, kParameter),
    node("UnboundedSparseNodes", NodeAttribute::UnboundedSparseNodes, kParameter),
    node("NodeTrackRWInputSharing", NodeAttribute::TrackInputSharing, kRecord),
};

constexpr uint16_t kInterface = kFunction | kField | kParameter;

constexpr AttributeRule vulkan(std::string_view name, Kind kind, uint16_t subjects, uint8_t least = 0,
                               uint8_t most = 0) {
  return {name, kind, subjects, least, most, 0, true};
}

constexpr uint16_t kAnyDeclaration = kInterface | kGlobal | kLocal | kAlias;

constexpr AttributeRule decoration(std::string_view name, ast::Decoration::Form form) {
  return {name, Kind::Decoration, kAnyDeclaration, 1, UINT8_MAX, static_cast<uint8_t>(form), true};
}

constexpr AttributeRule kVulkanRules[] = {
    vulkan("binding", Kind::Binding, kGlobal | kBuffer, 1, 2),
    vulkan("counter_binding", Kind::CounterBinding, kGlobal, 1, 1),
    vulkan("location", Kind::Location, kInterface, 1, 1),
    vulkan("index", Kind::Index, kInterface, 1, 1),
    vulkan("builtin", Kind::Builtin, kInterface, 1, 1),
    vulkan("offset", Kind::Offset, kField | kGlobal, 1, 1),
    vulkan("constant_id", Kind::ConstantId, kGlobal, 1, 1),
    vulkan("input_attachment_index", Kind::InputAttachmentIndex, kGlobal, 1, 1),
    vulkan("image_format", Kind::ImageFormat, kGlobal | kField | kLocal | kParameter, 1, 1),
    vulkan("push_constant", Kind::PushConstant, kGlobal),
    vulkan("shader_record_nv", Kind::ShaderRecord, kGlobal | kBuffer),
    vulkan("shader_record_ext", Kind::ShaderRecord, kGlobal | kBuffer),
    vulkan("combinedImageSampler", Kind::CombinedImageSampler, kGlobal),
    vulkan("aliased_pointer", Kind::AliasedPointer, kGlobal | kField | kLocal | kParameter),
    vulkan("ext_builtin_input", Kind::BuiltinInput, kGlobal, 1, 1),
    vulkan("ext_builtin_output", Kind::BuiltinOutput, kGlobal, 1, 1),
    vulkan("ext_storage_class", Kind::StorageClass, kGlobal | kLocal | kParameter, 1, 1),
    vulkan("ext_capability", Kind::Capability, kAnyDeclaration, 1, 1),
    vulkan("ext_extension", Kind::Extension, kAnyDeclaration, 1, 1),
    decoration("ext_decorate", ast::Decoration::Form::Literals),
    decoration("ext_decorate_id", ast::Decoration::Form::Ids),
    decoration("ext_decorate_string", ast::Decoration::Form::Strings),
    vulkan("ext_instruction", Kind::Instruction, kFunction, 1, 2),
    vulkan("ext_type_def", Kind::TypeDefinition, kFunction, 2, 2),
    vulkan("ext_literal", Kind::Literal, kParameter),
    vulkan("ext_reference", Kind::Reference, kParameter),
    vulkan("spvexecutionmode", Kind::ExecutionMode, kFunction, 1, 1),
    vulkan("post_depth_coverage", Kind::VulkanMode, kFunction),
    vulkan("early_and_late_tests", Kind::VulkanMode, kFunction),
    vulkan("depth_unchanged", Kind::VulkanMode, kFunction),
    vulkan("stencil_ref_unchanged_front", Kind::VulkanMode, kFunction),
    vulkan("stencil_ref_greater_equal_front", Kind::VulkanMode, kFunction),
    vulkan("stencil_ref_less_equal_front", Kind::VulkanMode, kFunction),
    vulkan("stencil_ref_unchanged_back", Kind::VulkanMode, kFunction),
    vulkan("stencil_ref_greater_equal_back", Kind::VulkanMode, kFunction),
    vulkan("stencil_ref_less_equal_back", Kind::VulkanMode, kFunction),
};

constexpr Modifiers kNotAttributes =
    Modifier::Const | Modifier::Unsigned | Modifier::Static | Modifier::Extern | Modifier::Inline | Modifier::Typedef;

constexpr auto kModifierRules = [] {
  std::array<AttributeRule, static_cast<size_t>(Modifier::Count)> rules{};
  for (size_t i = 0; i < rules.size(); ++i) {
    rules[i] = {"modifier", Kind::Modifier, kInterface | kGlobal | kLocal, 0, 0, static_cast<uint8_t>(i)};
  }
  return rules;
}();

}  // namespace

const AttributeRule* find_attribute(std::string_view space, std::string_view name) {
  if (space.empty()) {
    for (const AttributeRule& rule : kRules) {
      if (equal_ignoring_case(rule.name, name)) return &rule;
    }
    for (const AttributeRule& rule : kModifierRules) {
      const auto modifier = static_cast<Modifier>(rule.detail);
      if (!kNotAttributes.has(modifier) && equal_ignoring_case(name_of(modifier), name)) return &rule;
    }
    return nullptr;
  }
  if (!equal_ignoring_case(space, "vk")) return nullptr;
  for (const AttributeRule& rule : kVulkanRules) {
    if (equal_ignoring_case(rule.name, name)) return &rule;
  }
  return nullptr;
}

std::span<const AttributeRule> attributes_in(std::string_view space) {
  if (space.empty()) return kRules;
  return equal_ignoring_case(space, "vk") ? std::span<const AttributeRule>(kVulkanRules)
                                          : std::span<const AttributeRule>();
}

Modifiers modifiers_among(std::span<const Attribute> attributes) {
  Modifiers modifiers;
  for (const Attribute& attribute : attributes) {
    if (attribute.rule->kind == Kind::Modifier) modifiers = modifiers | static_cast<Modifier>(attribute.rule->detail);
  }
  return modifiers;
}

}  // namespace sheen::sema
