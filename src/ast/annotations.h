#pragma once

// What the source says about a declaration's place in the pipeline, checked and reduced to plain values.

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "base/options.h"
#include "base/shader.h"
#include "base/source_loc.h"
#include "base/symbols.h"

namespace sheen::ast {

struct Interpolation {
  bool linear = false;
  bool constant = false;  // nointerpolation
  bool noperspective = false;
  bool centroid = false;
  bool sample = false;

  bool any() const { return linear || constant || noperspective || centroid || sample; }
};

// `register(t3, space1)`. Of several on a resource, sema keeps the one that counts.
struct Register {
  SourceLoc loc;
  char register_class = 0;  // In lower case; zero when only a space is given.
  uint32_t number = 0;
  std::optional<uint32_t> space;
  Symbol profile;  // In `register(ps, t3)`. As in DXC, it only allows several registers of one class.
};

enum class InputPrimitive : uint8_t { None, Point, Line, Triangle, LineAdjacency, TriangleAdjacency };
enum class MeshRole : uint8_t { None, Vertices, Primitives, Indices, Payload };

// [[vk::ext_decorate]] and its two relatives.
struct Decoration {
  enum class Form : uint8_t { Literals, Ids, Strings };
  Form form = Form::Literals;
  uint32_t number = 0;
  std::span<const uint32_t> numbers;  // As ids, they stand for constants.
  std::span<const std::string_view> strings;
};

// What the attributes of inline SPIR-V say of a declaration. Those of a function stand on its return value.
struct InlineSpirv {
  SourceLoc loc;  // Of the last of them.
  std::span<const uint32_t> capabilities;
  std::span<const std::string_view> extensions;
  std::span<const uint32_t> execution_modes;
  std::span<const Decoration> decorations;

  // Of a variable.
  std::optional<uint32_t> builtin_input, builtin_output, storage_class;

  // Of a function, whose calls are one instruction. With a `type_number`, they define that `vk::ext_type`.
  std::optional<uint32_t> opcode, type_number;
  std::string_view instruction_set;  // Empty for a core instruction.

  // Of such a function's parameter.
  bool is_literal = false;
  bool is_reference = false;

  bool has_requirements() const { return !capabilities.empty() || !extensions.empty(); }
  // Whether the variable is one of the module's own, as the source describes it.
  bool fixes_variable() const { return builtin_output || storage_class; }
};
inline constexpr InlineSpirv kNoInlineSpirv{};

struct VulkanAnnotations {
  std::optional<uint32_t> binding, set, counter_binding, location, index, offset, constant_id, input_attachment_index;
  const InlineSpirv* spirv = &kNoInlineSpirv;
  std::string_view builtin;
  std::string_view image_format;
  SourceLoc binding_loc, index_loc, builtin_loc;  // Of those attributes.
  bool push_constant = false;
  bool shader_record = false;
  bool combined_image_sampler = false;
};

// Names a node of a work graph, or one in an array of them.
struct NodeId {
  std::string_view name;
  uint32_t index = 0;
};

// On the field of a record that says how many groups to launch.
inline constexpr std::string_view kDispatchGridSemantic = "SV_DispatchGrid";

// The attributes of a node's input or output.
struct NodePortAttributes {
  static constexpr uint32_t kUnbounded = UINT32_MAX;

  std::optional<NodeId> id;
  std::optional<uint32_t> max_records, array_size;
  std::string_view shares_records_with;  // The name of another output.
  bool allows_sparse_nodes = false;
  // Of [MaxRecords], of [MaxRecordsSharedWith], and of the last attribute that only outputs, or arrays of them, have.
  SourceLoc max_records_loc, shares_records_loc, output_loc, array_loc;
};
inline constexpr NodePortAttributes kNoNodePortAttributes{};

// Of a variable, field, parameter, constant buffer or return value.
struct Annotations {
  std::string_view semantic;  // As written, index included.
  SourceLoc semantic_loc;
  Interpolation interpolation;
  std::span<const Register> registers;  // One for each register class at most.
  std::optional<uint32_t> pack_offset;  // In bytes: `packoffset(c1.y)`, or `register(c1)` on a global.
  InputPrimitive primitive = InputPrimitive::None;
  MeshRole mesh_role = MeshRole::None;
  // Payload qualifiers, as bits for caller, closesthit, miss and anyhit, from bit 0 up.
  std::optional<uint8_t> payload_read, payload_write;
  const NodePortAttributes* node = &kNoNodePortAttributes;
  VulkanAnnotations vk;
};
inline constexpr Annotations kNoAnnotations{};

enum class Domain : uint8_t { None, Isoline, Triangle, Quad };
enum class Partitioning : uint8_t { None, Integer, Pow2, FractionalOdd, FractionalEven };
enum class OutputTopology : uint8_t { None, Point, Line, TriangleClockwise, TriangleCounterClockwise, Triangle };

struct WaveSize {
  SourceLoc loc;
  uint32_t min = 0;
  uint32_t max = 0;  // Zero when only one size is given.
  uint32_t preferred = 0;
};

// The attributes of a node's entry point.
struct NodeAttributes {
  NodeLaunch launch = NodeLaunch::Broadcasting;
  bool is_program_entry = false;
  std::optional<NodeId> id, shares_input_of;
  std::optional<uint32_t> root_table_index;
  uint32_t max_recursion_depth = 0;
  std::optional<std::array<uint32_t, 3>> grid, max_grid;
  SourceLoc grid_loc, max_grid_loc;
};
inline constexpr NodeAttributes kNoNodeAttributes{};

// The attributes of a function that may be an entry point.
struct EntryAttributes {
  std::optional<Stage> stage;  // [shader("...")]
  SourceLoc stage_loc;
  std::optional<std::array<uint32_t, 3>> threads;
  SourceLoc threads_loc;
  std::optional<WaveSize> wave_size;
  std::optional<uint32_t> max_vertex_count, instance_count, output_control_points;
  std::optional<float> max_tess_factor;
  Domain domain = Domain::None;
  Partitioning partitioning = Partitioning::None;
  OutputTopology topology = OutputTopology::None;
  std::optional<std::string_view> root_signature;
  SourceLoc root_signature_loc;
  bool early_depth_stencil = false;
  bool wave_ops_include_helper_lanes = false;
  const NodeAttributes* node = &kNoNodeAttributes;
  std::span<const std::string_view> vk_modes;  // Attributes without arguments, such as "post_depth_coverage".
};
inline constexpr EntryAttributes kNoEntryAttributes{};

}  // namespace sheen::ast
