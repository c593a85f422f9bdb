#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "dxil/container/hash.h"

namespace sheen::dxil {

// A shader's PDB, as debuggers load it: a multi-stream file that holds a container, named by the shader's hash.
std::vector<uint8_t> make_debug_file(std::span<const uint8_t> container, const Digest& shader_hash);

struct DebugFile {
  std::vector<uint8_t> container;
  Digest shader_hash{};
};
bool is_debug_file(std::span<const uint8_t> bytes);
// None if it is malformed, or holds no container.
std::optional<DebugFile> read_debug_file(std::span<const uint8_t> bytes);

}  // namespace sheen::dxil
