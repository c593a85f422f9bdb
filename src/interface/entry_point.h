#pragma once

// An entry point and its semantic signatures, as data that both targets derive their interface from.

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "ast/annotations.h"
#include "base/context.h"
#include "interface/types.h"

namespace sheen::iface {

// Numbered as DXIL numbers them.
enum class SystemValue : uint8_t {
  None,
  VertexID,
  InstanceID,
  Position,
  RenderTargetArrayIndex,
  ViewportArrayIndex,
  ClipDistance,
  CullDistance,
  OutputControlPointID,
  DomainLocation,
  PrimitiveID,
  GSInstanceID,
  SampleIndex,
  IsFrontFace,
  Coverage,
  InnerCoverage,
  Target,
  Depth,
  DepthLessEqual,
  DepthGreaterEqual,
  StencilRef,
  DispatchThreadID,
  GroupID,
  GroupIndex,
  GroupThreadID,
  TessFactor,
  InsideTessFactor,
  ViewID,
  Barycentrics,
  ShadingRate,
  CullPrimitive,
  StartVertexLocation,
  StartInstanceLocation,
};

// Numbered as DXIL numbers them.
enum class InterpolationMode : uint8_t {
  Undefined,
  Constant,
  Linear,
  LinearCentroid,
  NoPerspective,
  NoPerspectiveCentroid,
  LinearSample,
  NoPerspectiveSample,
};

// How a parameter connects to the pipeline.
enum class Port : uint8_t {
  Input,            // Once for the invocation. In a domain shader, these are patch constants or system values.
  VertexInput,      // An array with an entry for each vertex or control point.
  Output,           // Once for the invocation, or for each vertex that a geometry shader emits.
  PatchInput,       // What a hull shader's patch function takes, other than patches.
  PatchOutput,      // What it gives.
  VertexOutput,     // A mesh shader's array of vertices.
  PrimitiveOutput,  // A mesh shader's array of primitives.
};

constexpr bool is_output(Port port) {
  return port != Port::Input && port != Port::VertexInput && port != Port::PatchInput;
}

// A parameter or return value that is a stage input or output. An `inout` parameter is one of each.
struct StageParameter {
  Field declaration;  // Its type includes the outer array of a per-vertex or per-primitive port.
  Port port = Port::Input;
  uint8_t stream = 0;
  bool is_return_value = false;
  // Set by `build_signatures`: it has `leaf_count` elements from this one on, in the order of its fields.
  uint32_t first_element = 0;
};

// Which of Direct3D's signatures lists an element. None for what is read through an operation of its own.
enum class SignatureKind : uint8_t { None, Input, Output, PatchOrPrimitive };

// How Direct3D treats a semantic at one point of the pipeline. The letters spell the table in system_values.cpp.
enum class Treatment : char {
  Unavailable = '.',
  Arbitrary = 'a',
  SystemValue = 'V',
  Generated = 'G',  // Packed to the right of everything else.
  ClipOrCull = 'C',
  TessFactor = 'F',
  Target = 'T',
  Unpacked = 'u',   // In the signature, without a register.
  Shadow = 's',     // Likewise, and read through an operation of its own.
  Operation = 'o',  // In no signature.
};

// One leaf of a stage parameter.
struct SignatureElement {
  static constexpr int32_t kNotPacked = -1;

  std::string_view name;  // The semantic without its index. For DXIL, a system value has its usual spelling.
  // Only for SPIR-V, where it names the variable: as written for index zero, and counting leaves instead of rows.
  std::string_view vulkan_semantic;
  SourceLoc loc;
  std::span<const uint32_t> indices;             // One for each row.
  SystemValue system_value = SystemValue::None;  // None where its name means nothing, as in a vertex shader's input.
  Port port = Port::Input;
  uint32_t parameter = 0;
  // The leaf under the array dimensions of the fields around it, without the port's outer array.
  TypeId type;
  const Field* field = nullptr;  // The leaf's declaration.
  uint32_t outer_length = 0;     // The length of the port's outer array; zero if it has none.
  InterpolationMode interpolation = InterpolationMode::Undefined;
  ast::Interpolation declared_interpolation;  // Its own, or else that of the nearest declaration around it.
  bool is_precise = false;
  uint8_t stream = 0;

  // Direct3D's view. A column-major matrix has a row here for each of its columns.
  Treatment treatment = Treatment::Arbitrary;
  Scalar scalar = Scalar::Float32;
  SignatureKind signature = SignatureKind::None;
  uint32_t id = 0;  // Its position in that signature.
  uint32_t rows = 1;
  uint8_t columns = 1;
  int32_t start_row = kNotPacked;
  int8_t start_column = kNotPacked;

  bool is_packed() const { return start_row != kNotPacked; }
};

enum class StreamTopology : uint8_t { None, Points, LineStrip, TriangleStrip };

// Where a node of a work graph receives records, or sends them.
struct NodePort {
  std::string_view name;
  SourceLoc loc;
  TypeId type;  // An object. Its element is the record, unless those are empty.
  bool is_coherent = false;
  const ast::NodePortAttributes* attributes = &ast::kNoNodePortAttributes;

  ast::NodeId id() const { return attributes->id.value_or(ast::NodeId{name}); }
};

struct EntryPoint {
  std::string_view name;
  SourceLoc loc;
  Stage stage = Stage::Pixel;
  const ast::EntryAttributes* attributes = &ast::kNoEntryAttributes;
  // In source order, the return value first; then those of the patch function. The patches that a patch function
  // takes have no parameter of their own when the control-point function has the same.
  std::vector<StageParameter> parameters;
  std::vector<SignatureElement> elements;
  // The positions in `elements` of each signature's members, by id. Only for DXIL. An array of render targets
  // stands here once for each row, since Direct3D lists them apart.
  std::vector<uint32_t> inputs, outputs, patch_or_primitive;

  ast::InputPrimitive input_primitive = ast::InputPrimitive::None;
  StreamTopology stream_topology = StreamTopology::None;
  uint8_t stream_mask = 0;
  uint32_t input_control_points = 0;
  uint32_t max_vertices = 0;    // Of a mesh shader.
  uint32_t max_primitives = 0;  // Likewise.
  TypeId payload;               // What a mesh, hit, miss or callable shader takes.
  TypeId hit_attributes;
  std::optional<NodePort> node_input;
  std::vector<NodePort> node_outputs;
  // The options under which its signatures were built.
  bool is_packed_tightly = false;
  bool has_legacy_semantics = false;

  // Whether it runs in groups of threads, which share memory.
  bool has_group() const {
    return stage == Stage::Compute || stage == Stage::Mesh || stage == Stage::Amplification ||
           (stage == Stage::Node && attributes->node->launch != NodeLaunch::Thread);
  }
};

// Flattens `entry.parameters` into `entry.elements` and checks their semantics; for DXIL, packs them too.
void build_signatures(Context& context, Types& types, EntryPoint& entry);

// Whether data of either type fills the same elements, so that one may be read as the other.
bool have_same_leaves(const Types& types, TypeId first, TypeId second);

// The member of a signature that has this id, as Direct3D lists it.
SignatureElement listed_element(const EntryPoint& entry, std::span<const uint32_t> signature, uint32_t id);

// The id of one row of a render target. DXC lists an array of them from last to first.
inline uint32_t render_target_id(const SignatureElement& target, uint32_t row) {
  return target.id + target.rows - 1 - row;
}

// How many registers one of a packed entry's signatures takes.
uint32_t registers_in(const EntryPoint& entry, std::span<const uint32_t> signature, uint32_t stream = 0);

// What a mesh shader's vertices and primitives count against Direct3D's limits.
uint64_t mesh_output_bytes(const EntryPoint& entry);

}  // namespace sheen::iface
