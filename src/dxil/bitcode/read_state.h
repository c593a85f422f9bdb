#pragma once

// What the readers of a module and of its bodies share.

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "dxil/bitcode/bit_reader.h"
#include "dxil/bitcode/read.h"

namespace sheen::dxil::bc {

// The lowest bit holds the sign.
constexpr uint64_t decode_signed(uint64_t field) {
  if (field == 1) return uint64_t{1} << 63;
  return field & 1 ? 0 - (field >> 1) : field >> 1;
}

constexpr uint32_t decode_alignment(uint64_t field) { return uint32_t((uint64_t{1} << (field & 31)) >> 1); }

struct ReadState {
  BitReader in;
  Module& module;
  Trees trees;
  // These four are by the numbers that the bitcode uses.
  std::vector<TypeRef> types;
  std::vector<Value> values;
  std::unordered_map<uint64_t, Attachment> attachment_kinds;
  std::vector<uint32_t> attribute_lists{0};

  TypeRef type(uint64_t number) const {
    require(number < types.size());
    return types[number];
  }
  uint32_t attribute_list(uint64_t number) const {
    require(number < attribute_lists.size());
    return attribute_lists[number];
  }
  // The field is one more than the node's number, or zero for none.
  NodeRef optional_node(uint64_t field) const {
    require(field <= module.node_count());
    return NodeRef(uint32_t(field - 1));
  }
};

// Each reads the block that was just entered.
void read_constants(ReadState& state);
void read_body(ReadState& state, Function& function);

}  // namespace sheen::dxil::bc
