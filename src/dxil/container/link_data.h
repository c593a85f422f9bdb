#pragma once

// DXC's validator refuses a part that it does not know, and RenderDoc one with anything behind its bitcode. So a
// library's link data lies between the header of STAT or ILDB and the bitcode, which readers find by its offset.

#include <cstdint>
#include <span>
#include <vector>

namespace sheen::dxil {

struct LinkData {
  std::vector<uint8_t> plain;  // For STAT.
  std::vector<uint8_t> debug;  // For ILDB.
};

// Empty if the part has none.
std::span<const uint8_t> link_data_in(std::span<const uint8_t> part);

// A well-formed part, with this data in place of what it had. The data's size is a multiple of four, and may be zero.
std::vector<uint8_t> with_link_data(std::span<const uint8_t> part, std::span<const uint8_t> data);

}  // namespace sheen::dxil
