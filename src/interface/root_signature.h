#pragma once

// Direct3D 12 root signatures, versions 1.0 and 1.1. Enumerations and flags are numbered as Direct3D numbers them.

#include <cfloat>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/context.h"

namespace sheen::iface {

enum class Visibility : uint8_t { All, Vertex, Hull, Domain, Geometry, Pixel, Amplification, Mesh };
enum class RootParameterKind : uint8_t { Table, Constants, ConstantBuffer, ShaderResource, UnorderedAccess };

// Of a descriptor range or a root descriptor.
inline constexpr uint32_t kDescriptorsVolatile = 1, kDataVolatile = 2, kDataStaticWhileSet = 4, kDataStatic = 8,
                          kDescriptorsStaticWithBoundsChecks = 0x10000;
inline constexpr uint32_t kLocalRootSignatureFlag = 0x80;

struct DescriptorRange {
  static constexpr uint32_t kUnbounded = UINT32_MAX;
  static constexpr uint32_t kAppend = UINT32_MAX;

  char register_class = 0;
  uint32_t first = 0;
  uint32_t space = 0;
  uint32_t count = 1;
  uint32_t flags = 0;
  uint32_t offset = kAppend;  // Within its table.
};

struct RootParameter {
  RootParameterKind kind = RootParameterKind::Table;
  Visibility visibility = Visibility::All;
  std::vector<DescriptorRange> ranges;  // Exactly one, unless it is a table.
  uint32_t constant_count = 0;
};

struct StaticSampler {
  DescriptorRange slot;
  Visibility visibility = Visibility::All;
  uint32_t filter = 0x55;                                // Anisotropic.
  uint32_t address_u = 1, address_v = 1, address_w = 1;  // Wrap.
  float lod_bias = 0;
  uint32_t max_anisotropy = 16;
  uint32_t comparison = 4;    // Less or equal.
  uint32_t border_color = 2;  // Opaque white.
  float min_lod = 0;
  float max_lod = FLT_MAX;
};

struct RootSignature {
  SourceLoc loc;
  Version version{1, 1};
  uint32_t flags = 0;
  std::vector<RootParameter> parameters;
  std::vector<StaticSampler> samplers;
};

// What a shader binds.
struct RegisterUse {
  std::string_view name;
  SourceLoc loc;
  char register_class = 0;
  uint32_t space = 0;
  uint32_t first = 0;
  uint32_t last = 0;
  bool needs_table = false;  // A texture, a typed buffer, or a buffer with a counter.
};

// Parses HLSL's root signature language and checks the result. A local root signature is a library's subobject.
std::optional<RootSignature> parse_root_signature(Context& context, std::string_view text, SourceLoc loc,
                                                  bool is_local = false);

// Reports overlapping registers and values that Direct3D rejects.
void check_root_signature(Diagnostics& diags, const RootSignature& signature);

// Reports each use that the root signature does not serve in that stage.
void check_root_bindings(Diagnostics& diags, const RootSignature& signature, Stage stage,
                         std::span<const RegisterUse> uses);

// The contents of an RTS0 part.
std::vector<uint8_t> serialize(const RootSignature& signature);
// None if the part is malformed.
std::optional<RootSignature> deserialize(std::span<const uint8_t> part);

}  // namespace sheen::iface
