#pragma once

// The vocabulary of shaders that every phase shares.

#include <compare>
#include <cstdint>
#include <string_view>

#include "base/objects.h"
#include "base/scalars.h"

namespace sheen {

enum class Target : uint8_t { Dxil, Spirv };

// Numbered as DXIL numbers them.
enum class Stage : uint8_t {
  Pixel,
  Vertex,
  Geometry,
  Hull,
  Domain,
  Compute,
  Library,
  RayGeneration,
  Intersection,
  AnyHit,
  ClosestHit,
  Miss,
  Callable,
  Mesh,
  Amplification,
  Node,
};

inline constexpr uint32_t kStageCount = 16;

// The stages that are given the payload of a ray.
constexpr bool receives_rays(Stage stage) {
  return stage == Stage::AnyHit || stage == Stage::ClosestHit || stage == Stage::Miss;
}
constexpr bool is_ray_tracing(Stage stage) {
  return stage == Stage::RayGeneration || stage == Stage::Intersection || stage == Stage::Callable ||
         receives_rays(stage);
}
// The stages that work on vertices and primitives in the pipeline that has no mesh shader.
constexpr bool processes_vertices(Stage stage) {
  return stage == Stage::Vertex || stage == Stage::Geometry || stage == Stage::Hull || stage == Stage::Domain;
}

// As `[shader("...")]` spells it.
std::string_view name_of(Stage stage);

struct Version {
  uint8_t major = 0;
  uint8_t minor = 0;
  constexpr auto operator<=>(const Version&) const = default;
};

// `lib_6_x`: a library that is only ever linked. It has all that any model has, and its functions may pass resources.
inline constexpr Version kOfflineModel{6, 15};
inline constexpr Version kLatestModel{6, 9};

// A longer vector needs shader model 6.9, and is never split into its components.
inline constexpr uint32_t kShortVectorLength = 4;

// What one launch of a work graph's node handles. Numbered as DXIL numbers them.
enum class NodeLaunch : uint8_t {
  Broadcasting = 1,  // A grid of thread groups shares one record.
  Coalescing,        // One group takes several records.
  Thread,            // One thread takes one.
};

enum class Normalization : uint8_t { None, Snorm, Unorm };

// Numbered as DXIL's runtime data numbers them.
enum class SubobjectKind : uint8_t {
  StateObjectConfig = 0,
  GlobalRootSignature = 1,
  LocalRootSignature = 2,
  SubobjectToExportsAssociation = 8,
  RaytracingShaderConfig = 9,
  RaytracingPipelineConfig = 10,
  TriangleHitGroup = 11,
  RaytracingPipelineConfig1 = 12,
  ProceduralPrimitiveHitGroup = 13,  // Stored as a hit group.
};

}  // namespace sheen
