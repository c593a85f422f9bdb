#pragma once

// What an application can ask of a compiled shader or library, read from a container that Sheen or DXC wrote.
// Fields hold the numbers of the D3D12_*_DESC structures that ID3D12ShaderReflection fills in.

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/shader.h"

namespace sheen::dxil {

struct ReflectedType {
  std::string name;
  std::string member_name;      // Within the struct that holds it.
  uint32_t variable_class = 0;  // A D3D_SHADER_VARIABLE_CLASS.
  uint32_t variable_type = 0;   // A D3D_SHADER_VARIABLE_TYPE.
  uint32_t rows = 1;
  uint32_t columns = 1;   // Of a struct, its scalars; of a bit-field, its width.
  uint32_t elements = 0;  // Over all dimensions; zero if it is no array.
  uint32_t offset = 0;    // Within the struct that holds it; in bits for a bit-field.
  uint32_t size = 0;      // In a constant buffer.
  std::vector<ReflectedType> members;
};

struct ReflectedVariable {
  std::string name;
  uint32_t offset = 0;
  uint32_t size = 0;
  bool is_used = false;
  ReflectedType type;
};

// A constant or texture buffer, or the element of a structured buffer.
struct ReflectedBuffer {
  enum Kind : uint8_t { kConstant = 0, kTexture = 1, kStructured = 3 };  // A D3D_CBUFFER_TYPE.

  std::string name;
  Kind kind = kConstant;
  uint32_t size = 0;
  std::vector<ReflectedVariable> variables;
};

struct ReflectedBinding {
  std::string name;
  uint32_t input_type = 0;  // A D3D_SHADER_INPUT_TYPE.
  uint32_t first_register = 0;
  uint32_t count = 1;        // Zero if unbounded.
  uint32_t flags = 0;        // D3D_SHADER_INPUT_FLAGS.
  uint32_t return_type = 0;  // A D3D_RESOURCE_RETURN_TYPE.
  uint32_t dimension = 0;    // A D3D_SRV_DIMENSION.
  uint32_t samples = 0;      // Or a structured buffer's stride.
  uint32_t space = 0;
  uint32_t id = 0;
  std::optional<uint32_t> buffer;  // Its position in `Reflection::buffers`.
};

// One row of a signature element.
struct ReflectedParameter {
  std::string semantic;  // A system value's is in upper case, as Direct3D reports it.
  std::string declared_semantic;
  uint32_t index = 0;
  uint32_t row = 0;
  uint32_t system_value = 0;    // A D3D_NAME.
  uint32_t component_type = 0;  // A D3D_REGISTER_COMPONENT_TYPE, of 32 bits even for a narrower type.
  uint32_t declared_component_type = 0;
  uint8_t mask = 0;
  uint8_t read_write_mask = 0;  // Of `inputs`, the components that are used; elsewhere, those that are not.
  uint32_t stream = 0;
  uint32_t min_precision = 0;  // A D3D_MIN_PRECISION, also for a native 16-bit type.
  bool is_native = false;
  uint32_t interpolation = 0;  // A D3D_INTERPOLATION_MODE.
};

struct ReflectedFunction {
  std::string name;
  Stage stage = Stage::Library;
  uint64_t required_features = 0;  // D3D_SHADER_REQUIRES_* flags.
  std::vector<uint32_t> bindings;  // Positions in `Reflection::bindings`. Their buffers are the function's, in order.
};

struct InstructionCounts {
  uint32_t total = 0, floats = 0, ints = 0, uints = 0;
  uint32_t samples = 0, loads = 0, compared_samples = 0, biased_samples = 0, gradient_samples = 0, stores = 0;
  uint32_t branches = 0, array_accesses = 0, emits = 0, cuts = 0, barriers = 0, atomics = 0;
};

struct Reflection {
  Stage stage = Stage::Pixel;
  Version model;
  std::string creator;
  std::string entry;
  uint64_t required_features = 0;  // D3D_SHADER_REQUIRES_* flags.
  std::vector<ReflectedBuffer> buffers;
  std::vector<ReflectedBinding> bindings;
  std::vector<ReflectedParameter> inputs, outputs, patch_constants;  // The last also holds a mesh's primitives.
  std::vector<ReflectedFunction> functions;                          // Of a library, by name.

  std::array<uint32_t, 3> threads{};
  bool runs_per_sample = false;
  uint32_t input_primitive = 0;  // A D3D_PRIMITIVE; a hull shader's is its patch.
  uint32_t output_topology = 0;  // A geometry shader's D3D_PRIMITIVE_TOPOLOGY.
  uint32_t max_vertex_count = 0;
  uint32_t instance_count = 0;
  uint32_t control_points = 0;         // Those that a hull shader outputs, or a domain shader takes.
  uint32_t tessellator_primitive = 0;  // These three are D3D_TESSELLATOR_* values.
  uint32_t partitioning = 0;
  uint32_t domain = 0;
  InstructionCounts counts;
};

// Takes a container, or the contents of its STAT or DXIL part. None if it is malformed or holds no program.
std::optional<Reflection> reflect(std::span<const uint8_t> bytes);

// What `sheen reflect` prints.
std::string to_json(const Reflection& reflection);

}  // namespace sheen::dxil
