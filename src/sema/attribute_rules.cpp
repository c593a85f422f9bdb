#include "sema/attribute_rules.h"

#include <algorithm>

#include "base/small_vector.h"
#include "sema/attributes.h"
#include "sema/constant.h"

namespace sheen::sema {
namespace {

// What the attribute needs, if `id` is not that.
std::string_view missing_subject(const ast::Ast& ast, AttributeKind kind, TypeId id) {
  const ast::Type& declared = ast.types[id];
  const ast::Type& element = ast.types[ast.types.innermost(id)];
  const bool is_object = element.kind == ast::TypeKind::Object;
  const bool is_constant_buffer = declared.is_object(ObjectKind::ConstantBuffer);
  const auto unless = [](bool suits, std::string_view wanted) { return suits ? std::string_view() : wanted; };
  switch (kind) {
    case AttributeKind::CounterBinding:
      return unless(is_object && is_structured(element.object) && element.access != Access::Read,
                    "a writable structured buffer");
    case AttributeKind::PushConstant:
      return unless(declared.kind == ast::TypeKind::Record || declared.is_buffer_view(), "one struct");
    case AttributeKind::ShaderRecord: return unless(is_constant_buffer, "one cbuffer or ConstantBuffer");
    case AttributeKind::ConstantId:
      return unless(declared.kind == ast::TypeKind::Scalar || declared.kind == ast::TypeKind::Enum,
                    "one number or boolean");
    case AttributeKind::InputAttachmentIndex:
      return unless(element.is_object(ObjectClass::SubpassInput), "a subpass input");
    case AttributeKind::CombinedImageSampler:
      return unless(is_object && (is_sampler(element.object) || element.object == ObjectKind::TextureBuffer ||
                                  (is_texture(element.object) && element.access == Access::Read)),
                    "a read-only texture or a sampler");
    case AttributeKind::ImageFormat:
      return unless(is_object && (element.object == ObjectKind::TypedBuffer ||
                                  (is_texture(element.object) && element.access != Access::Read)),
                    "a writable texture or a typed buffer");
    default: return {};
  }
}

bool suits_stage(AttributeKind kind, Stage stage) {
  switch (kind) {
    case AttributeKind::NumThreads:
      return stage == Stage::Compute || stage == Stage::Mesh || stage == Stage::Amplification || stage == Stage::Node;
    case AttributeKind::MaxVertexCount:
    case AttributeKind::Instance: return stage == Stage::Geometry;
    case AttributeKind::Domain: return stage == Stage::Hull || stage == Stage::Domain;
    case AttributeKind::OutputControlPoints:
    case AttributeKind::MaxTessFactor:
    case AttributeKind::PatchConstantFunction: return stage == Stage::Hull;
    case AttributeKind::EarlyDepthStencil: return stage == Stage::Pixel;
    default: return true;
  }
}

}  // namespace

void check_vulkan_subject(Context& context, const ast::Ast& ast, std::span<const Attribute> attributes, TypeId type) {
  if (ast.types[type].kind == ast::TypeKind::Error || ast.types[type].kind == ast::TypeKind::Void) return;
  for (const Attribute& attribute : attributes) {
    const std::string_view wanted = missing_subject(ast, attribute.rule->kind, type);
    if (!wanted.empty()) context.diags.error(attribute.loc, "[[vk::{}]] belongs on {}", attribute.rule->name, wanted);
  }
}

void check_stage_attributes(Context& context, std::span<const Attribute> attributes, const ast::EntryAttributes& entry,
                            Stage stage) {
  const TargetInfo& target = context.target;
  const bool is_strict = target.refuses_stray_stage_attributes && context.options.stage != Stage::Library;
  for (const Attribute& attribute : attributes) {
    const AttributeKind kind = attribute.rule->kind;
    const bool is_stray = kind == AttributeKind::WaveSize
                              ? stage != Stage::Compute && stage != Stage::Node
                              : is_strict && !suits_stage(kind, stage) &&
                                    (kind != AttributeKind::NumThreads || entry.threads.has_value());
    if (is_stray) {
      context.diags.error(attribute.loc, "remove [{}], which no {} shader can have", attribute.rule->name,
                          name_of(stage));
    } else if (stage == Stage::Hull) {
      if (kind == AttributeKind::Partitioning && entry.partitioning == ast::Partitioning::Pow2 &&
          !target.has_pow2_partitioning)
        context.diags.error(attribute.loc, "Vulkan has no 'pow2' partitioning");
      if (kind == AttributeKind::OutputTopology && entry.topology == ast::OutputTopology::Triangle &&
          target.needs_triangle_winding)
        context.diags.error(attribute.loc,
                            "give the winding of a hull shader's triangles: triangle_cw or triangle_ccw");
    }
  }
}

bool is_clip_plane(const ast::Ast& ast, ExprId value) {
  const ast::Expr* node = &ast.exprs[value];
  while (node->kind == ast::ExprKind::Member ||
         (node->kind == ast::ExprKind::Index && evaluate_integer(ast, node->operands[1]))) {
    node = &ast.exprs[node->operands[0]];
  }
  return node->kind == ast::ExprKind::Variable;
}

bool reads_uniform(const ast::Ast& ast, ExprId value) {
  SmallVector<ExprId> nodes{value};
  for (size_t i = 0; i < nodes.size(); ++i) {
    const ast::Expr& node = ast.exprs[nodes[i]];
    nodes.append(node.operands);
    if (node.kind != ast::ExprKind::Variable) continue;
    const ast::Variable& variable = ast.variables[node.variable()];
    if (variable.storage == ast::Storage::Uniform && (!variable.initializer || variable.annotations->vk.constant_id))
      return true;
  }
  return false;
}

}  // namespace sheen::sema
