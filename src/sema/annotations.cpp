#include "sema/annotations.h"

#include <algorithm>
#include <bit>

#include "sema/attribute_rules.h"
#include "sema/conversions.h"
#include "sema/expressions.h"
#include "sema/inline_spirv.h"
#include "sema/nodes.h"

namespace sheen::sema {
namespace {

using ast::ControlHint;
using Kind = AttributeKind;

constexpr Warning kAttributeStatement{"attribute-statement"};
constexpr Warning kFractionalCount{"attribute-type"};
constexpr Warning kSpecifierOverride{"specifier-override"};
constexpr Warning kIgnoredAttributes{"ignored-attributes"};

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

void apply_vulkan_attribute(Checker& c, const Attribute& attribute, ast::VulkanAnnotations& vk) {
  if (attribute.rule->is_inline_spirv()) return apply_inline_attribute(c, attribute, vk);
  switch (attribute.rule->kind) {
    case Kind::Binding:
      vk.binding = attribute_number(c, attribute, 0);
      vk.binding_loc = attribute.loc;
      if (attribute.arguments.size() > 1) vk.set = attribute_number(c, attribute, 1);
      break;
    case Kind::CounterBinding: vk.counter_binding = attribute_number(c, attribute, 0); break;
    case Kind::Location: vk.location = attribute_number(c, attribute, 0); break;
    case Kind::Index:
      vk.index = attribute_number(c, attribute, 0);
      vk.index_loc = attribute.loc;
      break;
    case Kind::Offset: vk.offset = attribute_number(c, attribute, 0); break;
    case Kind::ConstantId: vk.constant_id = attribute_number(c, attribute, 0); break;
    case Kind::InputAttachmentIndex: vk.input_attachment_index = attribute_number(c, attribute, 0); break;
    case Kind::Builtin:
      vk.builtin = attribute_text(c, attribute);
      vk.builtin_loc = attribute.loc;
      break;
    case Kind::ImageFormat: vk.image_format = attribute_text(c, attribute); break;
    case Kind::PushConstant: vk.push_constant = true; break;
    case Kind::ShaderRecord: vk.shader_record = true; break;
    case Kind::CombinedImageSampler: vk.combined_image_sampler = true; break;
    default: break;
  }
}

}  // namespace

bool check_attribute(Checker& c, const Attribute& attribute, Subject subject) {
  const AttributeRule& rule = *attribute.rule;
  if (rule.is_vulkan && !c.target.has_vulkan_syntax) {
    c.diags.warn(kIgnoredAttributes, attribute.loc, "attribute '{}' has no effect without -spirv", rule.name);
    return false;
  }
  if ((rule.subjects & subject) == 0) {
    if (rule.is_vulkan) {
      c.diags.error(attribute.loc, "attribute '{}' cannot be applied here", rule.name);
    } else if (describes_shader(rule.kind) && (subject & kDeclared) != 0) {
      c.diags.error(attribute.loc, "move [{}] to the function that it describes", rule.name);
    } else {
      c.diags.warn(rule.kind == Kind::Hint ? kAttributeStatement : kIgnoredAttributes, attribute.loc,
                   "attribute '{}' has no effect here", rule.name);
    }
    return false;
  }
  const size_t count = attribute.arguments.size();
  if (count >= rule.min_arguments && count <= rule.max_arguments) return !c.any_unknown(attribute.arguments);
  c.diags.error(attribute.loc, "attribute '{}' takes {} {} argument(s)", rule.name,
                count < rule.min_arguments ? "at least" : "at most",
                count < rule.min_arguments ? rule.min_arguments : rule.max_arguments);
  return false;
}

uint32_t attribute_number(Checker& c, const Attribute& attribute, size_t position) {
  const ExprId argument = attribute.arguments[position];
  const int64_t value = constant_integer(c, argument, "attribute argument").value_or(1);
  if (value >= 0 && value <= UINT32_MAX) return static_cast<uint32_t>(value);
  c.diags.error(c.expr(argument).loc, "attribute '{}' requires an unsigned 32-bit argument, not {}",
                attribute.rule->name, value);
  return 1;
}

std::string_view attribute_text(Checker& c, const Attribute& attribute, size_t position) {
  const std::optional<std::string_view> value = constant_string(c, attribute.arguments[position]);
  if (!value) c.diags.error(attribute.loc, "attribute '{}' requires a string", attribute.rule->name);
  return value.value_or("");
}

const ast::Annotations* add_annotations(Checker& c, Declarator declarator, Subject subject) {
  const Modifiers modifiers = declarator.modifiers;
  const SourceLoc loc = declarator.loc;
  ast::Annotations& annotations = *c.ast.arena.make(*declarator.annotations);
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
    c.diags.error(loc, "choose one of '{}' and '{}'", name_of(given.first()),
                  name_of(given.without(given.first()).first()));
  };
  exclude(kPrimitives);
  exclude(kMeshRoles);
  if (annotations.interpolation.constant) exclude(kInterpolations);
  const Modifiers places = modifiers.only(Modifier::Center | Modifier::Centroid | Modifier::Sample);
  if (std::popcount(places.bits) > 1) {
    c.diags.warn(kSpecifierOverride, loc, "a value is interpolated at one place, and '{}' wins",
                 places.has(Modifier::Sample) ? "sample" : "centroid");
  }
  for (const Attribute& attribute : declarator.attributes) {
    // A function's own attributes are applied with it.
    if (subject == kFunction && !attribute.rule->is_vulkan_annotation()) continue;
    if (!check_attribute(c, attribute, subject)) continue;
    if (attribute.rule->kind == Kind::Node) apply_node_port_attribute(c, attribute, annotations);
    apply_vulkan_attribute(c, attribute, annotations.vk);
  }
  if (annotations.vk.builtin_loc && annotations.vk.location)
    c.diags.error(annotations.vk.builtin_loc,
                  "a built-in variable has no location; remove 'vk::location' or 'vk::builtin'");
  return &annotations;
}

void check_vulkan_global(Checker& c, const ast::Variable& variable, const Declaration& declaration) {
  const ast::VulkanAnnotations& vk = variable.annotations->vk;
  const Type& element = c.type(c.types.innermost(variable.type));
  const bool is_uniform = variable.storage == ast::Storage::Uniform;
  const auto loc_of = [&](Kind kind) {
    return std::find_if(declaration.attributes.begin(), declaration.attributes.end(),
                        [&](const Attribute& attribute) { return attribute.rule->kind == kind; })
        ->loc;
  };
  check_vulkan_subject(c.context, c.ast, declaration.attributes, variable.type);
  if (vk.binding && (vk.push_constant || vk.shader_record)) {
    c.diags.error(vk.binding_loc, "a push constant or shader record cannot have a 'vk::binding'");
  } else if (vk.binding && is_uniform && !variable.buffer && element.kind != TypeKind::Error &&
             !contains_object(c.ast, variable.type)) {
    c.diags.error(vk.binding_loc, "variable '{}' is placed in $Globals, so it cannot have a 'vk::binding'",
                  c.text(variable.name));
  }
  check_inline_global(c, variable, declaration);
  if (vk.push_constant && c.file_notes().push_constant) {
    c.diags.error(loc_of(Kind::PushConstant), "a shader can have only one push constant block");
    c.diags.note(c.file_notes().push_constant, "the first is here");
  }
  if (vk.push_constant) c.file_notes().push_constant = loc_of(Kind::PushConstant);
  if (!is_uniform && (vk.constant_id || element.is_object(ObjectClass::SubpassInput))) {
    c.diags.error(variable.loc, "a specialization constant or subpass input must be externally visible");
  } else if ((vk.constant_id || element.kind == TypeKind::String) && !declaration.is_definition) {
    c.diags.error(variable.loc, "a specialization constant or string needs a value");
  }
}

void apply_hints(Checker& c, Stmt& statement, std::span<const Attribute> attributes) {
  const Subject subject = statement.kind == StmtKind::If ? kIf : statement.kind == StmtKind::Switch ? kSwitch : kLoop;
  SourceLoc earlier;
  for (const Attribute& attribute : attributes) {
    if (!check_attribute(c, attribute, subject)) continue;
    const auto value = static_cast<ControlHint>(attribute.rule->detail);
    const auto conflict = [&](ControlHint a, ControlHint b) {
      return (value == a && statement.hint == b) || (value == b && statement.hint == a);
    };
    if (conflict(ControlHint::Loop, ControlHint::Unroll) || conflict(ControlHint::FastOpt, ControlHint::Unroll)) {
      c.diags.error(earlier, "this attribute conflicts with the '{}' after it", attribute.rule->name);
    } else if (conflict(ControlHint::Branch, ControlHint::Flatten)) {
      c.diags.error(statement.loc, "choose one of [branch] and [flatten] for this statement");
    }
    earlier = attribute.loc;
    if (value != ControlHint::FastOpt || statement.hint == ControlHint::None) statement.hint = value;
    if (attribute.arguments.empty() || value != ControlHint::Unroll) continue;
    if (is_float(c.type_of(attribute.arguments[0]).scalar)) {
      c.diags.warn(kFractionalCount, attribute.loc, "[unroll] takes an integer, so this count is ignored");
      continue;
    }
    const int64_t count = constant_integer(c, attribute.arguments[0], "unroll count").value_or(0);
    if (count < 0 && c.target.must_unroll) {
      c.diags.error(attribute.loc, "cannot unroll a loop {} times", count);
    }
    statement.unroll_count = static_cast<uint32_t>(std::clamp<int64_t>(count, 0, UINT32_MAX));
  }
}

}  // namespace sheen::sema
