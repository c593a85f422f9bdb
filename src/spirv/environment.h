#pragma once

// What the target environment offers, and what the module asks of it.

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string_view>

#include "ir/module.h"
#include "spirv/amdx.h"
#include "spirv/writer.h"

namespace sheen::spirv {

// Newer than the oldest SPIRV-Headers that Sheen builds with.
inline constexpr auto kCapabilityQuadControl = static_cast<spv::Capability>(5087);
inline constexpr auto kModeRequireFullQuads = static_cast<spv::ExecutionMode>(5089);
inline constexpr auto kModeMaximallyReconverges = static_cast<spv::ExecutionMode>(6023);
inline constexpr auto kOpQuadAll = static_cast<spv::Op>(5110);
inline constexpr auto kOpQuadAny = static_cast<spv::Op>(5111);
inline constexpr auto kCapabilityUntypedPointers = static_cast<spv::Capability>(4473);
inline constexpr auto kCapabilityDescriptorHeap = static_cast<spv::Capability>(5128);

// An exported function may be called from such a stage, so a library counts as one.
constexpr bool has_workgroup(Stage stage) {
  return stage == Stage::Compute || stage == Stage::Mesh || stage == Stage::Amplification || stage == Stage::Node ||
         stage == Stage::Library;
}

constexpr uint32_t stage_bits(std::initializer_list<Stage> list) {
  uint32_t bits = 0;
  for (const Stage stage : list) bits |= 1U << static_cast<uint32_t>(stage);
  return bits;
}

inline constexpr uint32_t kInHits = stage_bits({Stage::Intersection, Stage::AnyHit, Stage::ClosestHit});
inline constexpr uint32_t kOnRays = kInHits | stage_bits({Stage::Miss});
inline constexpr uint32_t kInRayStages = kOnRays | stage_bits({Stage::RayGeneration, Stage::Callable});

// SPIR-V's universal limits, which every consumer may rely on.
inline constexpr uint32_t kMaxStructMembers = 16'383, kMaxSwitchCases = 16'383, kMaxChainIndices = 255,
                          kMaxParameters = 255, kMaxStructDepth = 255, kMaxGlobalVariables = 65'535,
                          kMaxIds = 4'194'303;

enum class Extension : uint8_t {
#define SHEEN_EXTENSION(name, text, core_minor) name,
#include "spirv/extensions.def"
#undef SHEEN_EXTENSION
};

// None for a core capability, and for one that Sheen does not know.
std::optional<Extension> extension_of(spv::Capability capability);

class Environment {
 public:
  Environment(ir::Module& module, Writer& writer);

  const SpirvOptions& options() const { return options_; }
  // Whether the SPIR-V version is 1.`minor` or later.
  bool at_least(uint8_t minor) const { return options().version >= Version{1, minor}; }
  // As with DXC, -Vd lets through what a device may accept though the rules forbid it.
  bool checks_rules() const { return module_.context.options.dxil.check_rules; }

  // Named by -fspv-extension, or part of this version.
  bool is_chosen(Extension extension) const;
  // Chosen, or not ruled out by naming others.
  bool allows(Extension extension) const;
  bool uses_nv_mesh() const { return !at_least(4) || !allows(Extension::MeshShader); }
  bool uses_nv_ray_tracing() const { return is_chosen(Extension::NvRayTracing); }

  // These report what the environment forbids, at the current location. A capability brings its extension.
  void require(Extension extension);
  void require(spv::Capability capability);
  void require_by_name(std::string_view extension);  // For one that the source names.
  void check_limit(size_t count, uint32_t limit, std::string_view what);

  // Before any code is written: the source names this extension, or that capability, somewhere.
  void expect_extensions() { source_names_extensions_ = true; }
  void use_vulkan_memory_model();
  bool source_names_extensions() const { return source_names_extensions_; }
  bool has(spv::Capability capability) const;

  ir::Location location() const { return location_; }
  void set_location(ir::Location location) { location_ = location; }
  void set_location(SourceLoc loc) { location_ = {loc, {}}; }

  template <typename... Args>
  void error(fmt::format_string<Args...> text, Args&&... args) {
    module_.context.diags.error(location_.source, text, std::forward<Args>(args)...);
    module_.note_call_chain(location_);
  }

 private:
  void declare_extension(std::string_view name);

  ir::Module& module_;
  Writer& writer_;
  SpirvOptions options_;
  ir::Location location_;
  uint64_t named_ = 0;  // These two have a bit for each Extension.
  uint64_t declared_ = 0;
  bool source_names_extensions_ = false;
  SmallVector<spv::Capability, 16> capabilities_;
};

}  // namespace sheen::spirv
