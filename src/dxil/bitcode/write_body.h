#pragma once

#include <bit>
#include <cstdint>

#include "dxil/bitcode/bit_writer.h"
#include "dxil/bitcode/numbering.h"

namespace sheen::dxil::bc {

// The sign goes to the lowest bit.
constexpr uint64_t encode_signed(int64_t number) {
  const auto bits = static_cast<uint64_t>(number);
  return number >= 0 ? bits << 1 : (~bits + 1) << 1 | 1;
}

constexpr uint64_t encode_alignment(uint32_t alignment) { return static_cast<uint64_t>(std::bit_width(alignment)); }

// Writes one function's block.
void write_body(BitWriter& out, const Module& module, const Numbering& numbers, const Function& function,
                bool with_locations);

}  // namespace sheen::dxil::bc
