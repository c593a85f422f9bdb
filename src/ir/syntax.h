#pragma once

// The words of the IR's text, which the printer and the parser share.

#include <cstdint>
#include <iterator>
#include <string_view>

#include "ir/module.h"

namespace sheen::ir {

inline constexpr std::string_view kSpaceWords[] = {
    "function", "private",      "constant",     "groupshared",    "resource", "input",
    "output",   "mesh_indices", "mesh_payload", "built_in_input", "inline",
};
static_assert(std::size(kSpaceWords) == static_cast<size_t>(Space::Inline) + 1);

inline constexpr std::string_view kLinkageWords[] = {"function", "entry", "export", "import"};

// By bit of Flags.
inline constexpr std::string_view kFlagWords[] = {"precise",  "non_uniform", "wants_status", "row_major",
                                                  "coherent", "write_back",  "erased",       "reorder_coherent"};

inline constexpr std::string_view kTextureOperandWords[kTextureOperandCount] = {
    "texture", "sampler", "coordinates", "level",   "bias",  "ddx",    "ddy",   "compare",
    "offset",  "offset1", "offset2",     "offset3", "clamp", "sample", "value",
};

constexpr bool takes_texture_operands(Op op) { return family_of(op) == Family::Texture; }

constexpr bool is_name_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '.';
}

}  // namespace sheen::ir
