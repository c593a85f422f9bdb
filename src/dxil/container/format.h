#pragma once

// The records of the container and its parts, as they lie in the file.

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string_view>

#include "base/shader.h"
#include "dxil/container/hash.h"

namespace sheen::dxil {

using FourCharacters = std::array<char, 4>;

struct ContainerHeader {
  FourCharacters magic{'D', 'X', 'B', 'C'};
  Digest hash{};  // Of all that follows it.
  uint16_t major = 1;
  uint16_t minor = 0;
  uint32_t size = 0;
  uint32_t part_count = 0;  // The offset of each part follows.
};

struct PartHeader {
  FourCharacters name{};
  uint32_t size = 0;
};

constexpr uint32_t encode_target(Stage stage, Version model) {
  return uint32_t(stage) << 16 | uint32_t{model.major} << 4 | model.minor;
}

// Begins a DXIL, ILDB or STAT part.
struct ProgramHeader {
  uint32_t target = 0;
  uint32_t size_in_words = 0;
  FourCharacters magic{'D', 'X', 'I', 'L'};
  uint32_t dxil_version = 0;
  uint32_t bitcode_offset = 16;  // From `magic`.
  uint32_t bitcode_size = 0;
};

// Begins VERS. The hash of a commit and then a version's text follow, each with a terminator.
struct CompilerVersion {
  uint16_t major = 0;
  uint16_t minor = 0;
  uint32_t flags = 0;
  uint32_t commit_count = 0;
  uint32_t text_bytes = 0;
};

// One register's share of an element, in ISG1, OSG1 and PSG1.
struct SignatureRecord {
  uint32_t stream = 0;
  uint32_t name = 0;  // An offset in the part.
  uint32_t index = 0;
  uint32_t system_value = 0;    // A D3D_NAME.
  uint32_t component_type = 0;  // A D3D_REGISTER_COMPONENT_TYPE.
  uint32_t row = 0;
  uint8_t mask = 0;
  uint8_t usage = 0;  // The components that an input reads, or that an output never writes.
  uint16_t reserved = 0;
  uint32_t min_precision = 0;  // A D3D_MIN_PRECISION.
};

inline constexpr uint32_t kOutputStreams = 4;

// Begins PSV0. Older validators read a shorter beginning of it.
struct PipelineInfo {
  std::array<uint32_t, 4> stage_words{};
  uint32_t min_wave_size = 0;
  uint32_t max_wave_size = UINT32_MAX;
  // From validator 1.1 on.
  uint8_t stage = 0;
  uint8_t uses_view_id = 0;
  // A geometry shader's vertex count; else the registers of the third signature, under a mesh shader's topology.
  uint16_t stage_count = 0;
  std::array<uint8_t, 3> element_counts{};
  uint8_t input_registers = 0;
  std::array<uint8_t, kOutputStreams> output_registers{};
  // From 1.6 on.
  std::array<uint32_t, 3> threads{};
  // From 1.8 on.
  uint32_t entry_name = 0;
  // From 1.10 on.
  uint32_t group_shared_bytes = 0;
};

struct PipelineResource {
  uint32_t type = 0;
  uint32_t space = 0;
  uint32_t lower_bound = 0;
  uint32_t upper_bound = 0;
  // From validator 1.6 on.
  uint32_t kind = 0;
  uint32_t flags = 0;
};

struct PipelineElement {
  uint32_t name = 0;
  uint32_t indices = 0;
  uint8_t rows = 0;
  uint8_t start_row = 0;
  uint8_t columns = 0;  // Bits 0-3: their count. Bits 4-5: the first. Bit 6: whether it has a register.
  uint8_t system_value = 0;
  uint8_t component_type = 0;
  uint8_t interpolation = 0;
  uint8_t dynamic_mask_and_stream = 0;
  uint8_t reserved = 0;
};

// The sections of RDAT.
enum class RuntimeSection : uint8_t {
  Strings = 1,
  Indices,
  Resources,
  Functions,
  Bytes,
  Subobjects,
  NodeIds,
  PortAttributes,
  NodeAttributes,
  NodePorts,
  Nodes,
};
inline constexpr uint32_t kRuntimeDataVersion = 0x10;
inline constexpr uint32_t kNoReference = UINT32_MAX;

struct RuntimeResource {
  uint32_t resource_class = 0;
  uint32_t kind = 0;
  uint32_t id = 0;
  uint32_t space = 0;
  uint32_t lower_bound = 0;
  uint32_t upper_bound = 0;
  uint32_t name = 0;
  uint32_t flags = 0;
};

struct RuntimeFunction {
  uint32_t name = 0;
  uint32_t unmangled_name = 0;
  uint32_t resources = kNoReference;
  uint32_t imports = kNoReference;
  uint32_t stage = 0;
  uint32_t payload_bytes = 0;
  uint32_t attribute_bytes = 0;
  std::array<uint32_t, 2> features{};
  uint32_t allowed_stages = 0;
  uint32_t minimum_target = 0;
  // From validator 1.8 on.
  uint8_t min_wave_size = 0;
  uint8_t max_wave_size = 0;
  uint16_t flags = 0;                    // One for a node that is an entry of its graph.
  uint32_t stage_record = kNoReference;  // Only a node has one.
};

struct RuntimeSubobject {
  uint32_t kind = 0;
  uint32_t name = 0;
  std::array<uint32_t, 4> fields{};
};

// None if it does not lie wholly within `bytes`.
template <typename Record>
std::optional<Record> read_record(std::span<const uint8_t> bytes, uint64_t offset) {
  if (offset > bytes.size() || bytes.size() - offset < sizeof(Record)) return std::nullopt;
  Record record;
  std::memcpy(&record, bytes.data() + offset, sizeof record);
  return record;
}

// An older, shorter form of a record leaves the rest as it is by default; a newer one loses its end.
template <typename Record>
Record read_truncated(std::span<const uint8_t> bytes) {
  Record record;
  std::copy_n(bytes.begin(), std::min(bytes.size(), sizeof record), reinterpret_cast<uint8_t*>(&record));
  return record;
}

// None unless it ends within the table.
inline std::optional<std::string_view> string_at(std::span<const uint8_t> table, uint32_t offset) {
  const std::string_view text(reinterpret_cast<const char*>(table.data()), table.size());
  const size_t end = text.find('\0', offset);
  return end == std::string_view::npos ? std::nullopt : std::optional(text.substr(offset, end - offset));
}

// Empty if RDAT has none.
std::span<const uint8_t> find_runtime_section(std::span<const uint8_t> runtime_data, RuntimeSection wanted);

}  // namespace sheen::dxil
