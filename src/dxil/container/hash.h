#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>

namespace sheen::dxil {

using Digest = std::array<uint8_t, 16>;

std::string hex_of(const Digest& digest);

// RFC 1321. It names a shader in the HASH part.
Digest md5(std::span<const uint8_t> data);

// What Direct3D checks before it loads a container: MD5's rounds, with the length stored around the last block.
Digest container_hash(std::span<const uint8_t> data);

}  // namespace sheen::dxil
