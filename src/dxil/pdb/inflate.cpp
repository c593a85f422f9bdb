#include "dxil/pdb/inflate.h"

// Only the library's zlib decoder is compiled, and no symbol of it is seen outside this unit.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_ZLIB
#define STBI_SUPPORT_ZLIB
#define STBI_NO_FAILURE_STRINGS
#define STBI_NO_LINEAR
#define STBI_NO_SIMD
#define STBI_NO_STDIO
#define STBI_NO_THREAD_LOCALS
#include <stb/stb_image.h>

namespace sheen::dxil {

std::optional<std::vector<uint8_t>> inflate(std::span<const uint8_t> stream, uint32_t size) {
  constexpr uint64_t kHighestRatio = 1032;  // Of the format, so a false size takes no memory.
  if (size == 0 || size > INT32_MAX || stream.size() > INT32_MAX || size > kHighestRatio * stream.size())
    return std::nullopt;
  std::vector<uint8_t> bytes(size);
  const int count = stbi_zlib_decode_buffer(reinterpret_cast<char*>(bytes.data()), int(size),
                                            reinterpret_cast<const char*>(stream.data()), int(stream.size()));
  return count == int(size) ? std::optional(std::move(bytes)) : std::nullopt;
}

}  // namespace sheen::dxil
