#include "dxil/debug/type_nodes.h"

#include <fmt/core.h>

#include "dxil/bitcode/debug_nodes.h"

namespace sheen::dxil {
namespace {

using bc::NodeRef;
using DebugKind = ir::DebugType::Kind;

// DWARF's numbers.
enum TypeTag : uint8_t {
  kArrayTag = 0x01,
  kClassTag = 0x02,
  kEnumTag = 0x04,
  kMemberTag = 0x0D,
  kStructTag = 0x13,
  kTypedefTag = 0x16,
  kBaseTag = 0x24,
  kValueArgumentTag = 0x30,
};
enum Encoding : uint8_t { kBooleanEncoding = 2, kFloatEncoding = 4, kSignedEncoding = 5, kUnsignedEncoding = 7 };
constexpr uint64_t kPublicMember = 3;

uint64_t encoding_of(Scalar scalar) {
  if (scalar == Scalar::Bool) return kBooleanEncoding;
  if (is_float(scalar)) return kFloatEncoding;
  return is_signed(scalar) ? kSignedEncoding : kUnsignedEncoding;
}

std::string component_name(const ir::DebugType& type, uint32_t lane) {
  if (type.kind == DebugKind::Matrix) return fmt::format("_{}{}", lane / type.columns + 1, lane % type.columns + 1);
  return type.columns > kShortVectorLength ? fmt::format("c{}", lane) : std::string(1, "xyzw"[lane]);
}

}  // namespace

NodeRef TypeNodes::of(ir::DebugTypeId type) {
  if (!type) return kNoNode;
  if (!nodes_[type.index]) nodes_[type.index] = make(records_.debug.types[type]);
  return nodes_[type.index];
}

NodeRef TypeNodes::make(const ir::DebugType& type) {
  SmallVector<NodeRef> elements, arguments;
  switch (type.kind) {
    case DebugKind::Scalar:
      return records_.add(bc::kBasicTypeNode,
                          {kBaseTag, records_.text(type.name), type.size, type.alignment, encoding_of(type.scalar)});
    case DebugKind::Vector:
    case DebugKind::Matrix: return numeric(type);
    case DebugKind::Enum:
      for (const ir::DebugEnumerator& each : type.enumerators)
        elements.push_back(records_.add(bc::kEnumeratorNode, {bc::rotate_sign(each.value), records_.text(each.name)}));
      return enums_.emplace_back(composite(kEnumTag, type.name, type, of(type.element), elements));
    case DebugKind::Array: {
      SmallVector<ir::DebugLeaf::Dimension> dimensions;
      ir::DebugTypeId element;
      for (const ir::DebugType* at = &type; at->kind == DebugKind::Array; at = &records_.debug.types[element]) {
        dimensions.push_back({0, at->length});
        element = at->element;
      }
      return array(element, dimensions);
    }
    case DebugKind::Record:
      for (const ir::DebugMember& each : type.members) elements.push_back(member(each));
      for (const ir::DebugArgument& each : type.arguments) arguments.push_back(argument("", each));
      return composite(kStructTag, type.name, type, kNoNode, elements, arguments);
    case DebugKind::Object: break;
  }
  return composite(kClassTag, type.name, type, kNoNode, {});
}

NodeRef TypeNodes::array(ir::DebugTypeId cell, std::span<const ir::DebugLeaf::Dimension> dimensions) {
  const NodeRef element = of(cell);
  if (dimensions.empty()) return element;
  ir::DebugType whole{.size = records_.debug.types[cell].stride(), .alignment = records_.debug.types[cell].alignment};
  SmallVector<NodeRef> ranges;
  for (const ir::DebugLeaf::Dimension& dimension : dimensions) {
    ranges.push_back(records_.add(bc::kSubrangeNode, {dimension.length != 0 ? dimension.length : UINT64_MAX, 0}));
    whole.size *= dimension.length;
  }
  return composite(kArrayTag, "", whole, element, ranges);
}

NodeRef TypeNodes::composite(uint64_t tag, std::string_view name, const ir::DebugType& type, NodeRef base,
                             std::span<const NodeRef> elements, std::span<const NodeRef> arguments) {
  const DebugRecords::Line line = type.loc ? records_.line(type.loc) : DebugRecords::Line();
  bc::Module& out = records_.out;
  return records_.add(bc::kCompositeTypeNode, {tag, records_.text(name), line.file, line.number, kNoNode, base,
                                               type.size, type.alignment, 0, 0, out.md_tuple(elements), 0, kNoNode,
                                               arguments.empty() ? kNoNode : out.md_tuple(arguments), kNoNode});
}

NodeRef TypeNodes::member(const ir::DebugMember& member) {
  const ir::DebugType& type = records_.debug.types[member.type];
  const DebugRecords::Line line = member.loc ? records_.line(member.loc) : DebugRecords::Line();
  return records_.add(bc::kDerivedTypeNode,
                      {kMemberTag, records_.text(member.name), line.file, line.number, kNoNode, of(member.type),
                       member.bit_width != 0 ? member.bit_width : type.size, type.alignment,
                       member.offset + member.bit_offset, kPublicMember, kNoNode});
}

// Without a type, a value is an `int`.
NodeRef TypeNodes::argument(std::string_view name, const ir::DebugArgument& argument) {
  if (!argument.value) return records_.add(bc::kTemplateTypeNode, {records_.text(name), of(argument.type)});
  if (!argument.type && !int_)
    int_ = make({.kind = DebugKind::Scalar, .name = "int", .scalar = Scalar::Int32, .size = 32, .alignment = 32});
  const bool is_wide = argument.type && records_.debug.types[argument.type].size > 32;
  const auto bits = static_cast<uint64_t>(*argument.value);
  return records_.add(bc::kTemplateValueNode,
                      {kValueArgumentTag, records_.text(name), argument.type ? of(argument.type) : int_,
                       is_wide ? records_.out.md_i64(bits) : records_.out.md_i32(static_cast<uint32_t>(bits))});
}

NodeRef TypeNodes::numeric(const ir::DebugType& type) {
  const ir::DebugType& component = records_.debug.types[type.element];
  SmallVector<NodeRef, 16> members;
  for (uint32_t lane = 0; lane < type.scalars; ++lane) {
    const std::string name = component_name(type, lane);
    members.push_back(member({.name = name, .type = type.element, .offset = lane * component.stride()}));
  }
  const bool is_matrix = type.kind == DebugKind::Matrix;
  SmallVector<NodeRef> arguments{argument("element", {type.element})};
  if (is_matrix) arguments.push_back(argument("row_count", {.value = type.rows}));
  arguments.push_back(argument(is_matrix ? "col_count" : "element_count", {.value = type.columns}));
  const std::string name = is_matrix ? fmt::format("matrix<{}, {}, {}>", component.name, type.rows, type.columns)
                                     : fmt::format("vector<{}, {}>", component.name, type.columns);
  const NodeRef instance = composite(kClassTag, name, type, kNoNode, members, arguments);
  if (type.columns > kShortVectorLength) return instance;
  return records_.add(bc::kDerivedTypeNode,
                      {kTypedefTag, records_.text(type.name), kNoNode, 0, kNoNode, instance, 0, 0, 0, 0, kNoNode});
}

}  // namespace sheen::dxil
