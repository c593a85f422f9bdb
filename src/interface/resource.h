#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "ast/annotations.h"
#include "base/options.h"
#include "interface/types.h"

namespace sheen::iface {

using ResourceId = Id<struct ResourceTag>;

enum class ResourceOrigin : uint8_t {
  Variable,
  Block,    // `cbuffer` or `tbuffer`: a ConstantBuffer or TextureBuffer of a struct made of its members.
  Globals,  // Likewise, for the loose uniforms: $Globals.
  Data,     // A push constant or shader record that is declared as a plain struct: a ConstantBuffer of it.
};

// Something that the application binds. Every declared resource is listed, used or not, in source order;
// $Globals stands where its first member does. A global struct gives one for each resource inside it.
struct Resource {
  std::string_view name;  // `outer.member` for one inside a struct.
  SourceLoc loc;
  TypeId type;  // An object, or arrays of one. A push constant or shader record is a ConstantBuffer.
  ResourceOrigin origin = ResourceOrigin::Variable;
  bool row_major = false;         // Of an element that is a matrix.
  bool holds_one_vector = false;  // Its element is declared as `float1` or the like.
  bool globally_coherent = false;
  bool reorder_coherent = false;
  bool is_empty = false;  // A block or struct variable with nothing in it, which takes no Vulkan binding.
  Normalization normalization = Normalization::None;
  const ast::Annotations* annotations = &ast::kNoAnnotations;  // For one inside a struct, the variable's.
  // For one inside a struct: which of the variable's resources it is. For DXIL, one inside a `cbuffer` or
  // ConstantBuffer counts as such too, and the resources inside a ConstantBuffer follow it in the list.
  bool is_struct_member = false;
  uint32_t member_index = 0;
  bool has_own_register = false;  // A binding table names this member, so its register is not the struct's.
  // For DXIL, members take free registers by the constant buffer that holds them ($Globals is zero), then by use.
  uint32_t buffer_order = 0;
  uint32_t use_order = UINT32_MAX;
  std::string_view library;  // Which it was linked from, if any.

  // What the back end has given it, for an editor to show: a register and a space, or a binding and a set.
  std::optional<DescriptorSlot> assigned;
};

// A ray-tracing state subobject of a library, with its initialisers in source order.
struct Subobject {
  std::string_view name;
  SourceLoc loc;
  SubobjectKind kind = SubobjectKind::StateObjectConfig;
  std::span<const std::string_view> strings;
  std::span<const uint32_t> integers;
};

}  // namespace sheen::iface
