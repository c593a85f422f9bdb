#pragma once

// The layouts of LLVM 3.7's debug-information records, for reading, printing and parsing them.

#include <cstdint>
#include <span>
#include <string_view>

#include "dxil/bitcode/keywords.h"

namespace sheen::dxil::bc {

enum class FieldKind : uint8_t {
  Number,
  Count,   // Signed, in two's complement.
  Signed,  // As `rotate_sign` gives it.
  Boolean,
  Node,
  Text,  // A reference to a string; an empty one is null.
  // These numbers have names.
  Tag,
  Encoding,
  Language,
  Virtuality,
  Flags,
  Operation,
};

constexpr bool refers_to_node(FieldKind kind) { return kind == FieldKind::Node || kind == FieldKind::Text; }

// None for a kind whose numbers have no names. Those of Flags are single bits, but for the first three.
Keywords keywords_of(FieldKind kind);

constexpr uint64_t rotate_sign(int64_t number) { return number < 0 ? ~(uint64_t(number) << 1) : uint64_t(number) << 1; }
constexpr int64_t unrotate_sign(uint64_t field) { return int64_t((field & 1) != 0 ? ~(field >> 1) : field >> 1); }

struct DebugField {
  std::string_view name;
  FieldKind kind = FieldKind::Number;
  bool is_required = false;  // Text must give it. Any other is left out where it has its default.
  uint64_t default_value = 0;
};

struct DebugNodeLayout {
  uint8_t code;
  std::string_view name;
  // Those after the first, which says whether the node is distinct. DIExpression has any number, without names.
  std::span<const DebugField> fields;
};

// Both give null for an unknown kind of node.
const DebugNodeLayout* find_debug_node(uint32_t code);
const DebugNodeLayout* find_debug_node(std::string_view name);

}  // namespace sheen::dxil::bc
