#pragma once

// The one walk over a body before it is emitted.

#include <array>
#include <cstdint>
#include <vector>

#include "ir/module.h"

namespace sheen::spirv {

// What the walk learns on its way.
struct Survey {
  bool has(ir::Op op) const { return occurs[static_cast<size_t>(op)]; }

  std::vector<uint8_t> is_needed;           // By instruction.
  std::array<bool, ir::kOpCount> occurs{};  // Among those that are needed.
  bool uses_ordered_views = false;
};

// What `fuse_operands` leaves in the `mode` of a Load.
// A bit for each component or row that nothing takes.
inline constexpr uint16_t kUnusedMembers = 0xF;
// It goes from a raw buffer only to raw buffers, so its words are never joined: its value is a place in `raw_pieces`.
inline constexpr uint16_t kOnlyCopied = 0x10;

// Whether a Load's value lacks something after that.
inline bool is_narrowed(const ir::Module& module, const ir::Inst& load) {
  const ir::Type& type = module.types[load.type];
  const uint32_t members = type.is_split_into_scalars() ? module.types.member_count(load.type) : 1;
  return (load.mode & (kOnlyCopied | ((1U << members) - 1))) != 0;
}

// Rewrites operands so that SPIR-V's wider instructions apply, and finds which instructions are still needed. At -Od
// that includes the values of the notes.
Survey fuse_operands(ir::Module& module, ir::Body& body, std::span<const ir::Note> notes);

}  // namespace sheen::spirv
