#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace sheen::dxil {

// None unless the zlib stream holds exactly `size` bytes.
std::optional<std::vector<uint8_t>> inflate(std::span<const uint8_t> stream, uint32_t size);

}  // namespace sheen::dxil
