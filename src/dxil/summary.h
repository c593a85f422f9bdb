#pragma once

// The one summary of the final program, from which the metadata and every container part derive.

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "dxil/bitcode/module.h"
#include "dxil/compile.h"
#include "dxil/container/link_data.h"
#include "dxil/flag_set.h"
#include "ir/module.h"

namespace sheen::dxil {

// These three are numbered as DXIL numbers them.
enum class ResourceClass : uint8_t { Srv, Uav, ConstantBuffer, Sampler };
enum class ResourceKind : uint8_t {
  Invalid,
  Texture1D,
  Texture2D,
  Texture2DMS,
  Texture3D,
  TextureCube,
  Texture1DArray,
  Texture2DArray,
  Texture2DMSArray,
  TextureCubeArray,
  TypedBuffer,
  RawBuffer,
  StructuredBuffer,
  ConstantBuffer,
  Sampler,
  TextureBuffer,
  AccelerationStructure,
  FeedbackTexture2D,
  FeedbackTexture2DArray,
};
enum class ComponentType : uint8_t {
  Invalid,
  I1,
  I16,
  U16,
  I32,
  U32,
  I64,
  U64,
  F16,
  F32,
  F64,
  SnormF16,
  UnormF16,
  SnormF32,
  UnormF32,
  SnormF64,
  UnormF64,
};

// What follows from a resource's type.
struct ResourceShape {
  ResourceClass resource_class = ResourceClass::Srv;
  ResourceKind kind = ResourceKind::Invalid;
  ComponentType component = ComponentType::Invalid;  // Of a texture or typed buffer; U32 for a texture buffer.
  uint8_t component_count = 0;
  uint8_t alignment_log2 = 0;  // Of a structured buffer's element.
  uint32_t size = 0;           // A structured buffer's stride, or the bytes of a constant or texture buffer.
  uint32_t sample_count = 0;
  uint32_t feedback_type = 0;
  bool is_comparison = false;  // Of a sampler.
  bool is_rasterizer_ordered = false;
  bool is_globally_coherent = false;
  bool is_reorder_coherent = false;  // Never with the one above, which includes it.
  bool has_counter = false;
};

struct UsedResource {
  static constexpr uint32_t kUnbounded = UINT32_MAX;
  static constexpr uint32_t kUnassigned = UINT32_MAX;

  iface::ResourceId source;
  ResourceShape shape;
  uint32_t id = 0;     // Its position among the used resources of its class.
  uint32_t space = 0;  // In a library, this and `lower_bound` may be kUnassigned.
  uint32_t lower_bound = 0;
  uint32_t count = 1;  // Or kUnbounded.
  bool has_64bit_atomics = false;
  bc::TypeRef type;  // The resource's struct, in one array if it is arrayed.
  bc::Value symbol;  // For the metadata: a library's global, else an undefined pointer to `type`.
  // The byte offsets in a constant buffer that the code reads, unordered. A dynamic index counts as element zero.
  std::vector<uint32_t> read_offsets;
};

inline uint32_t upper_bound(const UsedResource& resource) {
  return resource.count == UsedResource::kUnbounded ? UINT32_MAX : resource.lower_bound + (resource.count - 1);
}

// A struct that a resource or a library function's parameter holds, for the type annotations. Inner ones are first.
struct DeclaredStruct {
  iface::TypeId source;
  bc::TypeRef type;  // Has one member for each field of `source` that is not an object.
};

// Bit i stands for the element's own column i, before any shift by its start column.
struct ElementUsage {
  uint8_t mask = 0;          // Read, for an input; written, for an output.
  uint8_t dynamic_mask = 0;  // Those of them whose row is not constant.
};

struct FunctionSummary {
  ir::FunctionId source;
  bc::Value symbol;
  // These three include what its callees need.
  ShaderFlags flags;
  Version minimum_model{6, 0};   // From its operations and flags.
  uint32_t stages = UINT32_MAX;  // Bit n is set if its operations allow the Stage numbered n.
  // These three are only its own.
  std::vector<uint32_t> resources;      // Positions in `Summary::resources`, ascending.
  std::vector<ir::FunctionId> callees;  // Each once.
  std::vector<bc::Value> group_shared;  // The variables that it uses, each once.
};

struct EntrySummary {
  uint32_t function = 0;               // Its position in `Summary::functions`.
  bc::Value patch_function;            // Of a hull shader.
  std::vector<ElementUsage> elements;  // One for each of the entry point's elements.
  uint32_t payload_bytes = 0;          // Of a ray-tracing, mesh or amplification shader.
  uint32_t attribute_bytes = 0;
};

struct Summary {
  // By class (constant buffers, samplers, SRVs, UAVs), and then by id.
  std::vector<UsedResource> resources;
  std::vector<DeclaredStruct> structs;
  std::vector<FunctionSummary> functions;  // Every live function, imported ones too.
  std::vector<EntrySummary> entries;       // One for each of the module's.
  ShaderFlags flags;                       // Of the module.
  uint32_t group_shared_bytes = 0;
};

// The final program in its three forms.
struct Program {
  ir::Module& module;
  bc::Module& bitcode;
  const Summary& summary;
  const Request& request;
  std::function<void()> describe_source;  // If given, it adds debug info once the metadata is there.
};

// Adds the metadata to the bitcode, writes its variants and the other parts, and signs them; or reports an error.
void write_container(const Program& program, const LinkData& link_data, Output& output);

}  // namespace sheen::dxil
