#pragma once

// Compiled shaders of either format.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sheen::driver {

inline std::span<const uint8_t> as_bytes(std::string_view text) {
  return {reinterpret_cast<const uint8_t*>(text.data()), text.size()};
}
inline std::string_view as_text(std::span<const uint8_t> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline bool is_dxil(std::string_view object) { return object.starts_with("DXBC"); }
inline bool is_bitcode(std::string_view object) { return object.starts_with("BC\xC0\xDE"); }
inline bool is_spirv(std::string_view object) {
  return object.starts_with("\x03\x02\x23\x07") && object.size() % 4 == 0;
}

std::vector<uint32_t> words_of(std::string_view spirv);

// These give nothing if the object is no container, or lacks the part.
std::string_view part_named(std::string_view object, std::string_view name);
std::string container_of_part(std::string_view object, std::string_view name);
std::string reflection_of(std::string_view object);  // A container with all that reflection reads, and no program.
std::string debug_name(std::string_view object);

// Signed anew. Anything but a container stays as it is.
std::string without_parts(std::string_view object, std::span<const std::string_view> names);

// Likewise, a library's container without its link data.
std::string without_link_data(std::string_view object);

// Empty if the bytes are not a readable shader.
std::string disassemble(std::string_view object);

}  // namespace sheen::driver
