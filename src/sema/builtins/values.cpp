// The built-in constants and descriptor heaps.

#include "sema/builtins.h"
#include "sema/builtins/name_index.h"

namespace sheen::sema {
namespace {

struct Constant {
  std::string_view name;
  uint32_t value;
};

constexpr Constant kConstants[] = {
    {"RAY_FLAG_NONE", 0},
    {"RAY_FLAG_FORCE_OPAQUE", 0x1},
    {"RAY_FLAG_FORCE_NON_OPAQUE", 0x2},
    {"RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH", 0x4},
    {"RAY_FLAG_SKIP_CLOSEST_HIT_SHADER", 0x8},
    {"RAY_FLAG_CULL_BACK_FACING_TRIANGLES", 0x10},
    {"RAY_FLAG_CULL_FRONT_FACING_TRIANGLES", 0x20},
    {"RAY_FLAG_CULL_OPAQUE", 0x40},
    {"RAY_FLAG_CULL_NON_OPAQUE", 0x80},
    {"RAY_FLAG_SKIP_TRIANGLES", 0x100},
    {"RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES", 0x200},
    {"RAY_FLAG_FORCE_OMM_2_STATE", 0x400},
    {"RAYQUERY_FLAG_NONE", 0},
    {"RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS", 0x1},
    {"COMMITTED_NOTHING", 0},
    {"COMMITTED_TRIANGLE_HIT", 1},
    {"COMMITTED_PROCEDURAL_PRIMITIVE_HIT", 2},
    {"CANDIDATE_NON_OPAQUE_TRIANGLE", 0},
    {"CANDIDATE_PROCEDURAL_PRIMITIVE", 1},
    {"HIT_KIND_NONE", 0},
    {"HIT_KIND_TRIANGLE_FRONT_FACE", 0xFE},
    {"HIT_KIND_TRIANGLE_BACK_FACE", 0xFF},
    {"STATE_OBJECT_FLAGS_ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITONS", 0x1},  // So DXC spells it.
    {"STATE_OBJECT_FLAGS_ALLOW_EXTERNAL_DEPENDENCIES_ON_LOCAL_DEFINITIONS", 0x2},
    {"STATE_OBJECT_FLAG_ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITONS", 0x1},
    {"STATE_OBJECT_FLAG_ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITIONS", 0x1},
    {"STATE_OBJECT_FLAG_ALLOW_EXTERNAL_DEPENDENCIES_ON_LOCAL_DEFINITIONS", 0x2},
    {"STATE_OBJECT_FLAG_ALLOW_STATE_OBJECT_ADDITIONS", 0x4},
    {"RAYTRACING_PIPELINE_FLAG_NONE", 0},
    {"RAYTRACING_PIPELINE_FLAG_SKIP_TRIANGLES", 0x100},
    {"RAYTRACING_PIPELINE_FLAG_SKIP_PROCEDURAL_PRIMITIVES", 0x200},
    {"RAYTRACING_PIPELINE_FLAG_ALLOW_OPACITY_MICROMAPS", 0x400},
    {"SAMPLER_FEEDBACK_MIN_MIP", 0},
    {"SAMPLER_FEEDBACK_MIP_REGION_USED", 1},
    {"UAV_MEMORY", 0x1},
    {"GROUP_SHARED_MEMORY", 0x2},
    {"NODE_INPUT_MEMORY", 0x4},
    {"NODE_OUTPUT_MEMORY", 0x8},
    {"ALL_MEMORY", 0xF},
    {"GROUP_SYNC", 0x1},
    {"GROUP_SCOPE", 0x2},
    {"DEVICE_SCOPE", 0x4},
    {"REORDER_SCOPE", 0x8},
    {"vk::CrossDeviceScope", 0},
    {"vk::DeviceScope", 1},
    {"vk::WorkgroupScope", 2},
    {"vk::SubgroupScope", 3},
    {"vk::InvocationScope", 4},
    {"vk::QueueFamilyScope", 5},
};
constexpr NameIndex kConstantIndex(kConstants);

}  // namespace

std::vector<std::string_view> Builtins::value_names() {
  std::vector<std::string_view> names = names_of(kConstants);
  names.insert(names.end(), {"ResourceDescriptorHeap", "SamplerDescriptorHeap"});
  return names;
}

ast::ExprId Builtins::find_value(std::string_view name, SourceLoc loc) {
  ast::Expr value{.kind = ast::ExprKind::Literal, .loc = loc};
  const bool is_resource_heap = name == "ResourceDescriptorHeap";
  if (const Constant* constant = kConstantIndex.find(name)) {
    value.type = ast_.types.scalar(Scalar::Uint32);
    value.payload = constant->value;
  } else if ((is_resource_heap || name == "SamplerDescriptorHeap") &&
             (context_.options.model >= Version{6, 6} || context_.target.has_heaps_in_any_model)) {
    // A heap has no value but its type.
    value.type = ast_.types.intern({.kind = ast::TypeKind::Object,
                                    .object = is_resource_heap ? ObjectKind::ResourceHeap : ObjectKind::SamplerHeap});
  } else {
    return {};
  }
  return ast_.exprs.add(value);
}

}  // namespace sheen::sema
