#pragma once

// The DXBC container: a signed list of parts, each named by four characters.

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace sheen::dxil {

struct Part {
  std::string_view name;
  std::span<const uint8_t> data;
};

// A container of these parts, in this order: signed, or with zeros for its hash.
std::vector<uint8_t> make_container(std::span<const Part> parts);
std::vector<uint8_t> make_unsigned_container(std::span<const Part> parts);

// These two take a container that `read_container` accepts.
void sign(std::span<uint8_t> container);
bool is_signed(std::span<const uint8_t> container);

// Views of a container's parts, or none if it is malformed. The hash is not checked.
std::optional<std::vector<Part>> read_container(std::span<const uint8_t> container);
// Views of the parts that stand one behind another, each with its header, as in the reflection output of DXC.
std::vector<Part> read_loose_parts(std::span<const uint8_t> bytes);

// Null if there is none of that name.
const Part* find_part(std::span<const Part> parts, std::string_view name);

// The name in an ILDN part.
std::string_view debug_name_in(std::span<const uint8_t> part);

// The LLVM module inside a DXIL, ILDB or STAT part. Empty if the part is malformed.
std::span<const uint8_t> program_bitcode(std::span<const uint8_t> part);

// The same, but any other bytes are taken to be the module itself.
inline std::span<const uint8_t> bare_bitcode(std::span<const uint8_t> bytes) {
  return program_bitcode(bytes).empty() ? bytes : program_bitcode(bytes);
}

}  // namespace sheen::dxil
