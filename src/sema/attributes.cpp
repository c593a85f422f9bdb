// The table of attributes, and applying them and modifiers to variables and statements.

#include "sema/attributes.h"

#include <algorithm>
#include <array>
#include <bit>

#include "base/spelling.h"
#include "sema/attribute_rules.h"
#include "sema/conversions.h"
#include "sema/sema.h"

namespace sheen::sema {
namespace {

using ast::ControlHint;
using Kind = AttributeKind;

constexpr Warning kAttributeStatement{"attribute-statement"};
constexpr Warning kFractionalCount{"attribute-type"};
constexpr Warning kSpecifierOverride{"specifier-override"};
constexpr Warning kIgnoredAttributes{"ignored-attributes"};

// As in DXC, any hint may have an argument, though only that of [unroll] means something.
constexpr AttributeRule hint(std::string_view name, ControlHint value, uint16_t subjects) {
  return {name, Kind::Hint, subjects, 0, 1, static_cast<uint8_t>(value)};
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
    {"rootsignature", Kind::RootSignature, kFunction, 1, 1},
    {"clipplanes", Kind::ClipPlanes, kFunction, 0, 6},
    {"earlydepthstencil", Kind::EarlyDepthStencil, kFunction},
    {"waveopsincludehelperlanes", Kind::WaveOpsIncludeHelperLanes, kFunction},
    {"noinline", Kind::NoInline, kFunction},
    {"raypayload", Kind::RayPayload, kRecord},
};

constexpr uint16_t kInterface = kFunction | kField | kParameter;

constexpr AttributeRule vulkan(std::string_view name, Kind kind, uint16_t subjects, uint8_t least = 0,
                               uint8_t most = 0) {
  return {name, kind, subjects, least, most, 0, true};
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
    vulkan("ext_builtin_input", Kind::BuiltinInput, kGlobal, 1, 1),
    vulkan("ext_capability", Kind::Capability, kGlobal | kInterface, 1, 1),
    vulkan("ext_extension", Kind::Extension, kGlobal | kInterface, 1, 1),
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

constexpr AttributeRule kIgnored{"", Kind::Ignored, 0};
constexpr AttributeRule kUnsupported{"", Kind::Unsupported, 0};

template <typename T>
void append(Arena& arena, std::span<const T>& items, T added) {
  SmallVector<T> all(items);
  all.push_back(added);
  items = arena.copy(all);
}

constexpr uint16_t kDeclared = kGlobal | kBuffer | kField | kParameter | kLocal;

// DXC lets [domain] and [noinline] stand anywhere.
bool describes_shader(Kind kind) {
  constexpr Kind kKinds[] = {Kind::Shader,
                             Kind::NumThreads,
                             Kind::WaveSize,
                             Kind::MaxVertexCount,
                             Kind::Instance,
                             Kind::OutputControlPoints,
                             Kind::MaxTessFactor,
                             Kind::Partitioning,
                             Kind::OutputTopology,
                             Kind::PatchConstantFunction,
                             Kind::RootSignature,
                             Kind::ClipPlanes,
                             Kind::EarlyDepthStencil,
                             Kind::WaveOpsIncludeHelperLanes};
  return std::ranges::count(kKinds, kind) != 0;
}

// The position in `range` of the modifier that is present, counted from one; zero if none is.
int position_in(Modifiers modifiers, Modifiers range) {
  return modifiers.has(range) ? static_cast<int>(modifiers.only(range).first()) - static_cast<int>(range.first()) + 1
                              : 0;
}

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
    // Those of work graphs; `[shader("node")]` is what reports them.
    return equal_ignoring_case(name.substr(0, 4), "node") ? &kIgnored : nullptr;
  }
  if (!equal_ignoring_case(space, "vk")) return nullptr;
  for (const AttributeRule& rule : kVulkanRules) {
    if (equal_ignoring_case(rule.name, name)) return &rule;
  }
  return name.starts_with("ext_") || name == "aliased_pointer" ? &kUnsupported : nullptr;
}

Modifiers modifiers_among(std::span<const Attribute> attributes) {
  Modifiers modifiers;
  for (const Attribute& attribute : attributes) {
    if (attribute.rule->kind == Kind::Modifier) modifiers = modifiers | static_cast<Modifier>(attribute.rule->detail);
  }
  return modifiers;
}

// Whether the attribute is well-formed and has an effect here.
bool Sema::check_attribute(const Attribute& attribute, Subject subject) {
  const AttributeRule& rule = *attribute.rule;
  if (rule.is_vulkan && !context_.target.has_vulkan_syntax) {
    diags_.warn(kIgnoredAttributes, attribute.loc, "attribute '{}' has no effect without -spirv", rule.name);
    return false;
  }
  if ((rule.subjects & subject) == 0) {
    if (rule.is_vulkan) {
      diags_.error(attribute.loc, "attribute '{}' cannot be applied here", rule.name);
    } else if (describes_shader(rule.kind) && (subject & kDeclared) != 0) {
      diags_.error(attribute.loc, "move [{}] to the function that it describes", rule.name);
    } else {
      diags_.warn(rule.kind == Kind::Hint ? kAttributeStatement : kIgnoredAttributes, attribute.loc,
                  "attribute '{}' has no effect here", rule.name);
    }
    return false;
  }
  const size_t count = attribute.arguments.size();
  if (count >= rule.min_arguments && count <= rule.max_arguments) return !any_unknown(attribute.arguments);
  diags_.error(attribute.loc, "attribute '{}' takes {} {} argument(s)", rule.name,
               count < rule.min_arguments ? "at least" : "at most",
               count < rule.min_arguments ? rule.min_arguments : rule.max_arguments);
  return false;
}

uint32_t Sema::attribute_number(const Attribute& attribute, size_t position) {
  const ExprId argument = attribute.arguments[position];
  const int64_t value = constant_integer(argument, "attribute argument").value_or(1);
  if (value >= 0 && value <= UINT32_MAX) return static_cast<uint32_t>(value);
  diags_.error(expr(argument).loc, "attribute '{}' requires an unsigned 32-bit argument, not {}", attribute.rule->name,
               value);
  return 1;
}

std::string_view Sema::attribute_text(const Attribute& attribute) {
  const std::optional<std::string_view> value = constant_string(attribute.arguments[0]);
  if (!value) diags_.error(attribute.loc, "attribute '{}' requires a string", attribute.rule->name);
  return value.value_or("");
}

const ast::Annotations* Sema::annotate(const Declarator& declarator, Subject subject) {
  const Modifiers modifiers = declarator.modifiers;
  if (declarator.attributes.empty() && !modifiers.has(kInterpolations | kPrimitives | kMeshRoles)) {
    return declarator.annotations;
  }
  const SourceLoc loc = declarator.loc;
  ast::Annotations& annotations = *ast_.arena.make(*declarator.annotations);
  annotations.interpolation = {.linear = modifiers.has(Modifier::Linear | Modifier::Center),
                               .constant = modifiers.has(Modifier::NoInterpolation),
                               .noperspective = modifiers.has(Modifier::NoPerspective),
                               .centroid = modifiers.has(Modifier::Centroid),
                               .sample = modifiers.has(Modifier::Sample)};
  annotations.primitive = static_cast<ast::InputPrimitive>(position_in(modifiers, kPrimitives));
  annotations.mesh_role = static_cast<ast::MeshRole>(position_in(modifiers, kMeshRoles));
  const auto exclude = [&](Modifiers group) {
    const Modifiers given = modifiers.only(group);
    if (given.empty() || given.without(given.first()).empty()) return;
    diags_.error(loc, "choose one of '{}' and '{}'", name_of(given.first()),
                 name_of(given.without(given.first()).first()));
  };
  exclude(kPrimitives);
  exclude(kMeshRoles);
  if (annotations.interpolation.constant) exclude(kInterpolations);
  const Modifiers places = modifiers.only(Modifier::Center | Modifier::Centroid | Modifier::Sample);
  if (std::popcount(places.bits) > 1) {
    diags_.warn(kSpecifierOverride, loc, "a value is interpolated at one place, and '{}' wins",
                places.has(Modifier::Sample) ? "sample" : "centroid");
  }
  for (const Attribute& attribute : declarator.attributes) {
    // A function's own attributes are applied with it.
    if (subject == kFunction && !attribute.rule->is_vulkan_annotation()) continue;
    if (!check_attribute(attribute, subject)) continue;
    apply_vulkan_attribute(attribute, annotations.vk);
  }
  if (annotations.vk.builtin_loc && annotations.vk.location)
    diags_.error(annotations.vk.builtin_loc,
                 "a built-in variable has no location; remove 'vk::location' or 'vk::builtin'");
  return &annotations;
}

void Sema::apply_vulkan_attribute(const Attribute& attribute, ast::VulkanAnnotations& vk) {
  const auto requirements = [&]() -> ast::SpirvRequirements& {
    auto* copy = ast_.arena.make(vk.requirements != nullptr ? *vk.requirements : ast::SpirvRequirements{});
    vk.requirements = copy;
    return *copy;
  };
  switch (attribute.rule->kind) {
    case Kind::Binding:
      vk.binding = attribute_number(attribute, 0);
      vk.binding_loc = attribute.loc;
      if (attribute.arguments.size() > 1) vk.set = attribute_number(attribute, 1);
      break;
    case Kind::CounterBinding: vk.counter_binding = attribute_number(attribute, 0); break;
    case Kind::Location: vk.location = attribute_number(attribute, 0); break;
    case Kind::Index:
      vk.index = attribute_number(attribute, 0);
      vk.index_loc = attribute.loc;
      break;
    case Kind::Offset: vk.offset = attribute_number(attribute, 0); break;
    case Kind::ConstantId: vk.constant_id = attribute_number(attribute, 0); break;
    case Kind::InputAttachmentIndex: vk.input_attachment_index = attribute_number(attribute, 0); break;
    case Kind::Builtin:
      vk.builtin = attribute_text(attribute);
      vk.builtin_loc = attribute.loc;
      break;
    case Kind::ImageFormat: vk.image_format = attribute_text(attribute); break;
    case Kind::BuiltinInput: vk.builtin_input = attribute_number(attribute, 0); break;
    case Kind::Capability: append(ast_.arena, requirements().capabilities, attribute_number(attribute, 0)); break;
    case Kind::Extension: append(ast_.arena, requirements().extensions, attribute_text(attribute)); break;
    case Kind::ExecutionMode: append(ast_.arena, requirements().execution_modes, attribute_number(attribute, 0)); break;
    case Kind::PushConstant: vk.push_constant = true; break;
    case Kind::ShaderRecord: vk.shader_record = true; break;
    case Kind::CombinedImageSampler: vk.combined_image_sampler = true; break;
    default: break;
  }
}

void Sema::check_vulkan_global(const ast::Variable& variable, const Declaration& declaration) {
  const ast::VulkanAnnotations& vk = variable.annotations->vk;
  const Type& element = type(types_.innermost(variable.type));
  const bool is_uniform = variable.storage == ast::Storage::Uniform;
  const auto loc_of = [&](Kind kind) {
    return std::find_if(declaration.attributes.begin(), declaration.attributes.end(),
                        [&](const Attribute& attribute) { return attribute.rule->kind == kind; })
        ->loc;
  };
  check_vulkan_subject(context_, ast_, declaration.attributes, variable.type);
  if (vk.binding && (vk.push_constant || vk.shader_record)) {
    diags_.error(vk.binding_loc, "a push constant or shader record cannot have a 'vk::binding'");
  } else if (vk.binding && is_uniform && !variable.buffer && element.kind != TypeKind::Error &&
             !contains_object(ast_, variable.type)) {
    diags_.error(vk.binding_loc, "variable '{}' is placed in $Globals, so it cannot have a 'vk::binding'",
                 text(variable.name));
  }
  if (vk.builtin_input && (is_uniform || !element.qualifiers.is_const || declaration.is_definition)) {
    diags_.error(variable.loc, "a built-in input must be 'static const', without an initializer");
  }
  if (vk.push_constant && push_constant_) {
    diags_.error(loc_of(Kind::PushConstant), "a shader can have only one push constant block");
    diags_.note(push_constant_, "the first is here");
  }
  if (vk.push_constant) push_constant_ = loc_of(Kind::PushConstant);
  if (!is_uniform && (vk.constant_id || element.is_object(ObjectClass::SubpassInput))) {
    diags_.error(variable.loc, "a specialization constant or subpass input must be externally visible");
  } else if ((vk.constant_id || element.kind == TypeKind::String) && !declaration.is_definition) {
    diags_.error(variable.loc, "a specialization constant or string needs a value");
  }
}

void Sema::apply_hints(Stmt& statement, std::span<const Attribute> attributes) {
  const Subject subject = statement.kind == StmtKind::If ? kIf : statement.kind == StmtKind::Switch ? kSwitch : kLoop;
  SourceLoc earlier;
  for (const Attribute& attribute : attributes) {
    if (!check_attribute(attribute, subject)) continue;
    const auto value = static_cast<ControlHint>(attribute.rule->detail);
    const auto conflict = [&](ControlHint a, ControlHint b) {
      return (value == a && statement.hint == b) || (value == b && statement.hint == a);
    };
    if (conflict(ControlHint::Loop, ControlHint::Unroll) || conflict(ControlHint::FastOpt, ControlHint::Unroll)) {
      diags_.error(earlier, "this attribute conflicts with the '{}' after it", attribute.rule->name);
    } else if (conflict(ControlHint::Branch, ControlHint::Flatten)) {
      diags_.error(statement.loc, "choose one of [branch] and [flatten] for this statement");
    }
    earlier = attribute.loc;
    if (value != ControlHint::FastOpt || statement.hint == ControlHint::None) statement.hint = value;
    if (attribute.arguments.empty() || value != ControlHint::Unroll) continue;
    if (is_float(type_of(attribute.arguments[0]).scalar)) {
      diags_.warn(kFractionalCount, attribute.loc, "[unroll] takes an integer, so this count is ignored");
      continue;
    }
    const int64_t count = constant_integer(attribute.arguments[0], "unroll count").value_or(0);
    if (count < 0 && context_.target.must_unroll) {
      diags_.error(attribute.loc, "cannot unroll a loop {} times", count);
    }
    statement.unroll_count = static_cast<uint32_t>(std::clamp<int64_t>(count, 0, UINT32_MAX));
  }
}

}  // namespace sheen::sema
