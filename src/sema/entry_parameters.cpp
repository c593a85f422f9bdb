#include "sema/entry_parameters.h"

#include <array>
#include <utility>

#include "sema/conversions.h"
#include "sema/expression_rules.h"

namespace sheen::sema {
namespace {

constexpr uint32_t kMaxStreams = 4;

size_t ray_parameter_count(Stage stage) {
  if (stage == Stage::AnyHit || stage == Stage::ClosestHit) return 2;
  return stage == Stage::Miss || stage == Stage::Callable ? 1 : 0;
}

class ParameterChecker {
 public:
  ParameterChecker(Context& context, const ast::Ast& ast, const ast::Function& entry, Stage stage)
      : diags_(context.diags), target_(context.target), ast_(ast), entry_(entry), stage_(stage) {}

  void run() {
    check_lengths(entry_);
    if (is_ray_tracing(stage_)) return check_ray_shader();
    for (const ast::VarId id : entry_.parameters) check(ast_.variables[id], false);
    if (stage_ != Stage::Hull || !entry_.patch_function) return;
    check_lengths(ast_.functions[entry_.patch_function]);
    for (const ast::VarId id : ast_.functions[entry_.patch_function].parameters) check(ast_.variables[id], true);
  }

 private:
  void check_lengths(const ast::Function& function) {
    const auto check_length = [&](ast::TypeId type, SourceLoc loc) {
      if (contains_long_vector(ast_, type)) diags_.error(loc, "a long vector cannot pass from one shader to another");
    };
    check_length(function.result, function.loc);
    for (const ast::VarId id : function.parameters) check_length(ast_.variables[id].type, ast_.variables[id].loc);
  }

  void check_ray_shader() {
    if (ast_.types[entry_.result].kind != ast::TypeKind::Void)
      diags_.error(entry_.loc, "a ray-tracing shader must return void");
    const size_t most = ray_parameter_count(stage_);
    for (size_t i = 0; i < entry_.parameters.size(); ++i) {
      const ast::Variable& parameter = ast_.variables[entry_.parameters[i]];
      if (i == most)
        return diags_.error(entry_.loc, "too many parameters for a {} shader, which takes {}", name_of(stage_), most);
      if (ast_.types[parameter.type].kind != ast::TypeKind::Record)
        diags_.error(parameter.loc, "a ray-tracing shader's parameter must be a struct");
      else if (contains_object(ast_, parameter.type))
        diags_.error(parameter.loc, "a ray-tracing shader's parameter may hold only numbers");
      else if (parameter.direction != (i == 0 ? ast::Direction::InOut : ast::Direction::In))
        diags_.error(parameter.loc, "declare {}", i == 0 ? "the payload 'inout'" : "the hit's attributes 'in'");
    }
    if (entry_.parameters.size() < most) {
      diags_.error(entry_.loc, "{} shader '{}' must take {}", name_of(stage_), ast_.symbols[entry_.name],
                   most == 2 ? "a payload and then the hit's attributes" : "one 'inout' struct");
    }
  }

  void check(const ast::Variable& parameter, bool in_patch_function) {
    const ast::Type& type = ast_.types[parameter.type];
    const bool is_object = type.kind == ast::TypeKind::Object;
    if (parameter.annotations->primitive != ast::InputPrimitive::None) {
      if (stage_ == Stage::Geometry) check_primitive(parameter, type);
      if (stage_ == Stage::Pixel) diags_.error(parameter.loc, "a pixel shader's input has no primitive type");
    }
    if (is_object && is_stream(type.object)) {
      check_stream(parameter, type.object);
    } else if (is_object && is_patch(type.object)) {
      check_patch(parameter, type.object, in_patch_function);
    } else if (is_object && stage_ == Stage::Node && is_node_object(type.object)) {
      return;  // `check_node_entry` has seen to it.
    } else if (contains_object(ast_, parameter.type)) {
      diags_.error(parameter.loc, "an entry point's parameter cannot hold an object");
    } else if (parameter.annotations->mesh_role != ast::MeshRole::None) {
      check_mesh_parameter(parameter, type);
    }
  }

  void check_primitive(const ast::Variable& parameter, const ast::Type& type) {
    constexpr uint32_t kVertices[] = {0, 1, 2, 3, 4, 6};
    const ast::InputPrimitive own = parameter.annotations->primitive;
    const ast::InputPrimitive earlier = std::exchange(primitive_, own);
    const uint32_t vertices = kVertices[static_cast<size_t>(own)];

    if (earlier != ast::InputPrimitive::None && earlier != own) {
      diags_.error(parameter.loc, "the primitive type conflicts with that of an earlier parameter");
    } else if (parameter.direction == ast::Direction::Out && target_.refuses_out_primitives) {
      diags_.error(parameter.loc, "a geometry shader reads these vertices, so remove 'out'");
    } else if (type.kind != ast::TypeKind::Array || (target_.counts_primitive_vertices && type.count != vertices)) {
      diags_.error(parameter.loc, "this primitive type needs an array of {} vertices", vertices);
    }
  }

  void check_stream(const ast::Variable& parameter, ObjectKind kind) {
    has_only_point_streams_ &= kind == ObjectKind::PointStream;
    if (stage_ != Stage::Geometry || ++stream_count_ > kMaxStreams) {
      diags_.error(parameter.loc, "only a geometry shader has output streams, and at most {}", kMaxStreams);
    } else if (stream_count_ > 1 && !has_only_point_streams_) {
      diags_.error(entry_.loc, "a geometry shader with several output streams must use only point streams");
    }
  }

  void check_patch(const ast::Variable& parameter, ObjectKind kind, bool in_patch_function) {
    const bool is_allowed = kind == ObjectKind::OutputPatch ? in_patch_function || stage_ == Stage::Domain
                                                            : stage_ == Stage::Hull || stage_ == Stage::Geometry;
    if (!is_allowed) {
      diags_.error(parameter.loc, "an {} cannot be a parameter of this function", object_name(kind, Access::Read));
    } else if (parameter.direction != ast::Direction::In && !in_patch_function) {
      diags_.error(parameter.loc, "a shader only reads a patch, so declare it 'in'");
    } else if (!in_patch_function && (std::exchange(has_patch_, true) || primitive_ != ast::InputPrimitive::None)) {
      diags_.error(entry_.loc, "an entry point takes at most one patch");
    }
  }

  void check_mesh_parameter(const ast::Variable& parameter, const ast::Type& type) {
    const ast::MeshRole role = parameter.annotations->mesh_role;
    if (stage_ != Stage::Mesh)
      return diags_.error(parameter.loc, "only a mesh shader has vertices, primitives, indices or a payload");
    if (std::exchange(has_mesh_role_[static_cast<size_t>(role)], true))
      return diags_.error(parameter.loc, "a mesh shader has at most one parameter of this kind");
    const ast::Type& held = role == ast::MeshRole::Payload ? type : ast_.types[type.element];
    if (target_.wants_mesh_structs && role != ast::MeshRole::Indices && held.kind != ast::TypeKind::Record)
      diags_.warn(kNotPortable, parameter.loc,
                  "for Vulkan, put a mesh shader's vertices, primitives or payload in a struct");
    if (role == ast::MeshRole::Payload || role == ast::MeshRole::Vertices) return;
    if (primitive_count_ != 0 && primitive_count_ != type.count)
      diags_.error(target_.reports_mesh_lengths_at_entry ? entry_.loc : parameter.loc,
                   "the arrays of indices and of primitives must have the same length");
    primitive_count_ = type.count;
    if (role == ast::MeshRole::Indices) check_indices(parameter, ast_.types[type.element]);
  }

  void check_indices(const ast::Variable& parameter, const ast::Type& element) {
    const ast::OutputTopology topology = entry_.entry->topology;
    const bool is_point = topology == ast::OutputTopology::Point;

    if (topology == ast::OutputTopology::None || (is_point && !target_.checks_point_indices)) return;
    const uint32_t corners = is_point ? 1 : topology == ast::OutputTopology::Line ? 2 : 3;
    if (element.is_numeric() && element.kind != ast::TypeKind::Matrix && element.components() == corners &&
        (is_point || element.scalar == Scalar::Uint32))
      return;
    constexpr std::string_view kTypes[] = {"uint", "uint2", "uint3"};
    diags_.error(parameter.loc, "for this output topology, the indices must be an array of {}", kTypes[corners - 1]);
  }

  Diagnostics& diags_;
  const TargetInfo& target_;
  const ast::Ast& ast_;
  const ast::Function& entry_;
  Stage stage_;
  ast::InputPrimitive primitive_ = ast::InputPrimitive::None;
  uint32_t stream_count_ = 0;
  uint32_t primitive_count_ = 0;
  bool has_only_point_streams_ = true;
  bool has_patch_ = false;
  std::array<bool, 5> has_mesh_role_{};
};

}  // namespace

void check_entry_parameters(Context& context, const ast::Ast& ast, ast::FunctionId entry, Stage stage) {
  ParameterChecker(context, ast, ast.functions[entry], stage).run();
}

}  // namespace sheen::sema
