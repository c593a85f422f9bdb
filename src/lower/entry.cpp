#include "lower/entry.h"

#include <algorithm>

#include "lower/clip_planes.h"
#include "lower/mangle.h"

namespace sheen::lower {
namespace {

using ast::Direction;
using ast::MeshRole;
using iface::Port;
using ir::Space;
using ir::Value;

// What connects one parameter, or the result, to the pipeline.
struct Connection {
  ir::GlobalId input;
  ir::GlobalId output;
  Value stream;
  std::optional<uint32_t> node_output;  // Its position among them.
  bool is_node_input = false;
};

struct Connections {
  Connection result;
  std::vector<Connection> parameters;
  std::vector<ir::GlobalId> clip_distances;
};

class EntryLowering {
 public:
  EntryLowering(Program& program, ast::FunctionId source, Stage stage, std::string_view name)
      : program_(program), ast_(program.ast), module_(program.module), source_(source) {
    const ast::Function& function = ast_.functions[source];
    data_ = {.name = name, .loc = function.loc, .stage = stage, .attributes = function.entry};
  }

  void run() {
    const uint32_t errors_before = program_.diags().error_count();
    ir::Entry entry;
    if (is_ray_tracing(data_.stage)) {
      entry.function = wrap_ray_shader();
    } else {
      const ast::FunctionId patch_source =
          data_.stage == Stage::Hull ? ast_.functions[source_].patch_function : ast::FunctionId();
      const Connections main = connect(source_, Port::Input, Port::Output);
      const Connections patch =
          patch_source ? connect(patch_source, Port::PatchInput, Port::PatchOutput) : Connections();
      if (program_.diags().error_count() != errors_before) return;
      // A hull shader that takes no patch runs on patches of one control point.
      if (data_.stage == Stage::Hull) data_.input_control_points = std::max(data_.input_control_points, 1U);
      iface::build_signatures(module_.context, module_.types, data_);
      for (const Link& link : links_)
        module_.globals[link.global].element = data_.parameters[link.parameter].first_element;
      entry.function = wrap(source_, main, data_.name);
      if (patch_source) entry.patch_function = wrap_patch_function(patch_source, patch);
    }
    module_[entry.function].annotations = ast_.functions[source_].annotations;
    entry.interface_data = std::move(data_);
    module_.entries.push_back(std::move(entry));
  }

 private:
  struct Link {
    ir::GlobalId global;
    size_t parameter;
  };

  // The shader writes a variable, which is copied out when it ends.
  struct Output {
    ir::GlobalId global;
    Value variable;
  };

  Connections connect(ast::FunctionId id, Port input, Port output) {
    const ast::Function& function = ast_.functions[id];
    Connections connections;
    if (ast_.types[function.result].kind != ast::TypeKind::Void) {
      iface::Field declaration =
          program_.types.field(function.name, function.loc, function.result, function.annotations);
      declaration.is_precise |= function.is_precise;
      connections.result.output =
          add_parameter({.declaration = declaration, .port = output, .is_return_value = true}, Space::Output);
    }
    for (const ast::VarId parameter : function.parameters) {
      connections.parameters.push_back(connect(ast_.variables[parameter], input, output));
    }
    if (!program_.target().has_clip_planes) return connections;
    for (uint32_t plane = 0; plane < function.clip_planes.size(); ++plane) {
      connections.clip_distances.push_back(
          add_parameter({clip_distance_declaration(program_, function, plane), output}, Space::Output));
    }
    return connections;
  }

  Connection connect(const ast::Variable& variable, Port input, Port output) {
    const ast::Type& type = ast_.types[variable.type];
    iface::Field declaration = program_.types.field(variable.name, variable.loc, variable.type, variable.annotations);
    declaration.is_precise |= variable.is_precise;
    if (type.kind == ast::TypeKind::Object && is_node_object(type.object)) return connect_node(type, declaration);
    if (type.kind == ast::TypeKind::Object && is_stream(type.object)) return connect_stream(type, declaration);
    if (type.kind == ast::TypeKind::Object && is_patch(type.object))
      return connect_patch(type, declaration, input == Port::PatchInput);
    if (variable.annotations->mesh_role != MeshRole::None) return connect_mesh(type, declaration);
    if (variable.annotations->primitive != ast::InputPrimitive::None && data_.stage == Stage::Geometry) {
      data_.input_primitive = variable.annotations->primitive;
      return {.input = add_parameter({declaration, Port::VertexInput}, Space::Input)};
    }

    Connection connection;
    if (variable.direction != Direction::Out) connection.input = add_parameter({declaration, input}, Space::Input);
    if (variable.direction == Direction::Out || variable.direction == Direction::InOut) {
      connection.output = add_parameter({declaration, output}, Space::Output);
    }
    return connection;
  }

  Connection connect_node(const ast::Type& type, const iface::Field& declaration) {
    const iface::NodePort port{declaration.name, declaration.loc, declaration.type, type.qualifiers.globally_coherent,
                               declaration.annotations->node};
    if (type.is_object(ObjectClass::NodeInput)) {
      data_.node_input = port;
      return {.is_node_input = true};
    }
    data_.node_outputs.push_back(port);
    return {.node_output = static_cast<uint32_t>(data_.node_outputs.size() - 1)};
  }

  Connection connect_stream(const ast::Type& type, iface::Field declaration) {
    const auto number = static_cast<uint8_t>(std::popcount(data_.stream_mask));
    data_.stream_topology = type.object == ObjectKind::PointStream  ? iface::StreamTopology::Points
                            : type.object == ObjectKind::LineStream ? iface::StreamTopology::LineStrip
                                                                    : iface::StreamTopology::TriangleStrip;
    data_.stream_mask |= 1U << number;
    declaration.type = program_.types.type(type.element);
    program_.streams.push_back({add_parameter({declaration, Port::Output, number}, Space::Output), number});
    return {.stream = module_.constants.uint(static_cast<uint32_t>(program_.streams.size() - 1))};
  }

  Connection connect_patch(const ast::Type& type, const iface::Field& declaration, bool in_patch_function) {
    const bool is_output_patch = type.object == ObjectKind::OutputPatch;
    const Port port = in_patch_function && is_output_patch ? Port::Output : Port::VertexInput;
    const auto shared = std::find_if(data_.parameters.begin(), data_.parameters.end(),
                                     [&](const iface::StageParameter& p) { return p.port == port; });
    if (shared == data_.parameters.end() && port == Port::VertexInput) {
      data_.input_control_points = type.count;
      return {.input = add_parameter({declaration, port}, Space::Input)};
    }

    const uint32_t control_points =
        is_output_patch ? data_.attributes->output_control_points.value_or(0) : data_.input_control_points;
    const ir::TypeId control_point = module_.types[declaration.type].element;
    if (shared == data_.parameters.end() ||
        !iface::have_same_leaves(
            module_.types, control_point,
            is_output_patch ? shared->declaration.type : module_.types[shared->declaration.type].element)) {
      program_.diags().error(declaration.loc, "control points that differ from those of '{}' are not supported",
                             data_.name);
      return {};
    }
    if (type.count != control_points) {
      program_.diags().error(declaration.loc, "this patch has {} control points, but '{}' has {}", type.count,
                             data_.name, control_points);
    }
    const ir::GlobalId global = add_global(declaration, Space::Input);
    links_.push_back({global, static_cast<size_t>(shared - data_.parameters.begin())});
    return {.input = global};
  }

  Connection connect_mesh(const ast::Type& type, const iface::Field& declaration) {
    const MeshRole role = declaration.annotations->mesh_role;
    if (role == MeshRole::Payload) {
      data_.payload = declaration.type;
      return {.input = add_global(declaration, Space::MeshPayload)};
    }
    (role == MeshRole::Vertices ? data_.max_vertices : data_.max_primitives) = type.count;
    if (role == MeshRole::Indices) return {.output = add_global(declaration, Space::MeshIndices)};
    const Port port = role == MeshRole::Vertices ? Port::VertexOutput : Port::PrimitiveOutput;
    return {.output = add_parameter({declaration, port}, Space::Output)};
  }

  ir::GlobalId add_parameter(const iface::StageParameter& parameter, Space space) {
    links_.push_back({add_global(parameter.declaration, space), data_.parameters.size()});
    data_.parameters.push_back(parameter);
    return links_.back().global;
  }

  ir::GlobalId add_global(const iface::Field& declaration, Space space) {
    return module_.globals.add({.name = declaration.name,
                                .loc = declaration.loc,
                                .type = declaration.type,
                                .space = space,
                                .is_precise = declaration.is_precise,
                                .entry = static_cast<uint32_t>(module_.entries.size())});
  }

  // In a DXIL library it has a symbol of its own, so hull shaders share it.
  ir::FunctionId wrap_patch_function(ast::FunctionId id, const Connections& connections) {
    const std::string_view name = ast_.symbols[ast_.functions[id].name];
    const ir::FunctionId patch_function = program_.function(id);
    program_.calls.add_hull_shader(program_.function(source_), patch_function);
    if (!program_.is_linkable()) return wrap(id, connections, name);
    const std::string symbol = mangle(ast_, id, name);
    for (const ir::Entry& earlier : module_.entries) {
      if (earlier.patch_function && module_[earlier.patch_function].mangled_name == symbol)
        return earlier.patch_function;
    }
    const ir::FunctionId wrapper = wrap(id, connections, name);
    module_[wrapper].mangled_name = module_.context.arena.copy_text(symbol);
    return wrapper;
  }

  ir::FunctionId wrap(ast::FunctionId id, const Connections& connections, std::string_view name) {
    const ast::Function& function = ast_.functions[id];
    ir::Builder b(module_);
    b.set_location({function.loc});
    const bool returns_aggregate = is_aggregate(ast_.types[function.result]);
    const Value result = connections.result.output ? b.variable(program_.types.type(function.result)) : Value();
    ir::Values arguments;
    SmallVector<Output> outputs;
    if (returns_aggregate) arguments.push_back(result);
    if (result) outputs.push_back({connections.result.output, result});
    for (size_t i = 0; i < function.parameters.size(); ++i) {
      const Connection& connection = connections.parameters[i];
      arguments.push_back(read_argument(b, ast_.variables[function.parameters[i]], connection));
      if (connection.output && arguments.back().is_inst()) outputs.push_back({connection.output, arguments.back()});
    }

    const Value returned = call(b, id, arguments);
    if (result && !returns_aggregate) b.store(result, returned);
    for (const Output& output : outputs) {
      b.set_location({module_.globals[output.global].loc});
      b.copy(output.global, output.variable);
    }
    if (!connections.clip_distances.empty()) write_clip_distances(b, function, connections, outputs);
    return module_.add_function({.name = name,
                                 .mangled_name = name,
                                 .loc = function.loc,
                                 .linkage = ir::Linkage::Entry,
                                 .body = b.finish(ir::Types::kVoid)});
  }

  void write_clip_distances(ir::Builder& b, const ast::Function& function, const Connections& connections,
                            std::span<const Output> outputs) {
    Value position;
    for (const Link& link : links_) {
      for (const Output& output : outputs) {
        if (output.global == link.global && !position)
          position = find_position(b, output.variable, data_.parameters[link.parameter].declaration);
      }
    }
    if (!position)
      return program_.diags().error(function.loc, "'clipplanes' needs an SV_Position output of four components");
    for (size_t i = 0; i < function.clip_planes.size(); ++i) {
      b.store(connections.clip_distances[i], clip_distance(program_, b, function.clip_planes[i], b.load(position)));
    }
  }

  // None unless the parameter is a stream, or a node's input or output.
  Value object_of(ir::Builder& b, const ast::Variable& parameter, const Connection& connection) {
    const ir::TypeId type = program_.types.type(parameter.type);
    if (connection.node_output) return b.emit(ir::Op::NodeOutput, type, {}, {.imm = *connection.node_output});
    if (!connection.is_node_input) return connection.stream;
    return b.emit(ir::Op::NodeInput, type, {}, {.flags = coherence_of(ast_.types[parameter.type].qualifiers)});
  }

  Value read_argument(ir::Builder& b, const ast::Variable& parameter, const Connection& connection) {
    b.set_location({parameter.loc});
    const Value object = object_of(b, parameter, connection);
    if (!program_.passes_by_pointer(parameter.type, parameter.direction))
      return object ? object : b.load(connection.input);
    if (parameter.annotations->mesh_role != MeshRole::None)
      return connection.output ? connection.output : connection.input;
    const Value copy =
        b.variable(program_.types.type(parameter.type), parameter.name, parameter.is_precise ? ir::kPrecise : 0);
    if (object) b.store(copy, object);
    if (connection.input) b.copy(copy, connection.input);
    return copy;
  }

  // The payload and attributes are passed on as they come: a write must reach the caller though the shader
  // ends in IgnoreHit.
  ir::FunctionId wrap_ray_shader() {
    const ast::Function& function = ast_.functions[source_];
    ir::Function wrapper{.name = data_.name,
                         .mangled_name = module_.context.arena.copy_text(mangle(ast_, source_, data_.name)),
                         .loc = function.loc,
                         .linkage = ir::Linkage::Entry};
    ir::Builder b(module_);
    b.set_location({function.loc});
    ir::Values arguments;
    for (const ast::VarId id : function.parameters) {
      const ir::TypeId type = program_.types.type(ast_.variables[id].type);
      (arguments.empty() ? data_.payload : data_.hit_attributes) = type;
      wrapper.parameters.push_back(module_.types.pointer(type));
      arguments.push_back(b.parameter(wrapper.parameters.back()));
    }
    if (data_.hit_attributes) {
      const Value copy = b.variable(data_.hit_attributes);
      b.copy(copy, std::exchange(arguments.back(), copy));
    }
    call(b, source_, arguments);
    wrapper.body = b.finish(ir::Types::kVoid);
    return module_.add_function(std::move(wrapper));
  }

  Value call(ir::Builder& b, ast::FunctionId id, std::span<const Value> arguments) {
    b.set_location({ast_.functions[id].loc});
    b.emit(ir::Op::Call, ir::Types::kVoid, {}, {.imm = program_.initializer().index});
    const ir::FunctionId callee = program_.function(id);
    module_[callee].is_noinline = false;
    return b.emit(ir::Op::Call, module_[callee].result, arguments, {.imm = callee.index});
  }

  Program& program_;
  const ast::Ast& ast_;
  ir::Module& module_;
  ast::FunctionId source_;
  iface::EntryPoint data_;
  std::vector<Link> links_;
};

}  // namespace

void lower_entry(Program& program, ast::FunctionId source, Stage stage, std::string_view name) {
  EntryLowering(program, source, stage, name).run();
}

}  // namespace sheen::lower
