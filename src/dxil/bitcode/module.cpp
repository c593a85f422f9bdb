#include "dxil/bitcode/module.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <unordered_map>
#include <utility>

#include "base/small_vector.h"

namespace sheen::dxil::bc {
namespace {

uint64_t hash_text(std::string_view text) { return std::hash<std::string_view>{}(text); }

uint64_t round_up(uint64_t size, uint64_t alignment) { return (size + alignment - 1) / alignment * alignment; }

}  // namespace

Module::Module(Arena& arena) : arena_(arena) {
  for (const TypeKind kind : {TypeKind::Void, TypeKind::Half, TypeKind::Float, TypeKind::Double}) {
    intern(Type{.kind = kind});
  }
  for (const uint32_t bits : {1, 8, 16, 32, 64}) intern(Type{.kind = TypeKind::Integer, .count = bits});
}

TypeRef Module::intern(const Type& type) {
  uint64_t hash = hash_words(type.kind, type.count, type.element.index, type.name.empty() ? 0 : hash_text(type.name));
  for (const TypeRef member : type.members) hash = hash_mix(hash, member.index);
  const auto matches = [&](TypeRef id) {
    const Type& other = (*this)[id];
    return other.kind == type.kind && other.count == type.count && other.element == type.element &&
           other.name == type.name && std::ranges::equal(other.members, type.members);
  };
  return type_index_.intern(hash, matches, [&] {
    types_.push_back({type.kind, type.count, type.element, arena_.copy(type.members), arena_.copy_text(type.name)});
    return TypeRef(type_count() - 1);
  });
}

TypeRef Module::named_struct(std::string_view name, std::span<const TypeRef> members) {
  const uint64_t hash = hash_text(name);
  const TypeRef first = struct_names_.find(hash, [&](TypeRef id) { return (*this)[id].name == name; });
  if (!first) {
    const TypeRef type = intern(Type{.kind = TypeKind::Struct, .members = members, .name = name});
    struct_names_.insert(hash, type);
    return type;
  }
  if (std::ranges::equal((*this)[first].members, members)) return first;
  // The suffix follows from the members, so that equal requests find one type.
  uint64_t suffix = 0;
  for (const TypeRef member : members) suffix = hash_mix(suffix + 1, member.index);
  return named_struct(fmt::format("{}.{}", name, suffix % 1000), members);
}

uint32_t Module::alignment_of(TypeRef type) const {
  const Type& info = (*this)[type];
  if (info.kind == TypeKind::Array || info.kind == TypeKind::Vector) return alignment_of(info.element);
  if (info.kind == TypeKind::Struct) return extent_of(type).alignment;
  if (type == kDouble || type == kI64) return 8;
  if (native_16bit && type == kI8) return 1;
  return native_16bit && (type == kHalf || type == kI16) ? 2 : 4;
}

uint64_t Module::size_of(TypeRef type) const {
  const Type& info = (*this)[type];
  if (info.kind == TypeKind::Array || info.kind == TypeKind::Vector) return size_of(info.element) * info.count;
  return info.kind == TypeKind::Struct ? extent_of(type).size : alignment_of(type);
}

Module::Extent Module::extent_of(TypeRef record) const {
  extents_.resize(types_.size());
  if (extents_[record.index].alignment != 0) return extents_[record.index];
  Extent extent{.alignment = 1};
  for (const TypeRef field : (*this)[record].members) {
    const uint32_t alignment = (*this)[record].count == kPackedStruct ? 1 : alignment_of(field);
    extent.size = round_up(extent.size, alignment) + size_of(field);
    extent.alignment = std::max(extent.alignment, alignment);
  }
  extent.size = round_up(extent.size, extent.alignment);
  return extents_[record.index] = extent;
}

void Module::make_symbols_unique() {
  if (globals.empty()) return;
  std::unordered_map<std::string_view, uint32_t> last_suffixes;
  for (const Function& function : functions) last_suffixes.try_emplace(function.name);
  for (Global& global : globals) {
    const std::string_view wanted = global.name;
    while (!wanted.empty() && !last_suffixes.try_emplace(global.name).second) {
      global.name = arena_.copy_text(fmt::format("{}.{}", wanted, ++last_suffixes[wanted]));
    }
  }
}

Value Module::intern(const Constant& constant) {
  uint64_t hash = hash_words(constant.kind, constant.type.index, constant.bits);
  for (const Value operand : constant.operands) hash = hash_mix(hash, operand.bits());
  const auto matches = [&](ConstantRef id) {
    const Constant& other = constants_[id.index];
    return other.kind == constant.kind && other.type == constant.type && other.bits == constant.bits &&
           std::ranges::equal(other.operands, constant.operands);
  };
  const ConstantRef id = constant_index_.intern(hash, matches, [&] {
    constants_.push_back({constant.kind, constant.type, constant.bits, arena_.copy(constant.operands)});
    return ConstantRef(constant_count() - 1);
  });
  return {ValueKind::Constant, id.index};
}

Value Module::null(TypeRef type) {
  return is_basic(type) ? number(type, 0) : intern(Constant{.kind = ConstantKind::Null, .type = type});
}

Value Module::number(TypeRef scalar, uint64_t bits) {
  const Type& type = (*this)[scalar];
  if (type.kind != TypeKind::Integer) return intern(Constant{ConstantKind::Real, scalar, bits});
  return intern(Constant{ConstantKind::Integer, scalar, bits & (UINT64_MAX >> (64 - type.count))});
}

Value Module::f32(float real) { return number(kFloat, std::bit_cast<uint32_t>(real)); }

Value Module::aggregate(TypeRef type, std::span<const Value> members) {
  const bool is_zero = std::ranges::all_of(members, [&](Value value) {
    if (!value.is(ValueKind::Constant)) return false;
    const Constant& part = constant(value);
    return part.kind != ConstantKind::Undefined && part.bits == 0 && part.operands.empty();
  });
  return is_zero ? null(type) : intern(Constant{.kind = ConstantKind::Aggregate, .type = type, .operands = members});
}

Value Module::i32_array(std::span<const uint32_t> integers) {
  SmallVector<Value, 64> members;
  for (const uint32_t integer : integers) members.push_back(i32(integer));
  return aggregate(array(kI32, static_cast<uint32_t>(integers.size())), members);
}

Value Module::add_global(const Global& global) {
  globals.push_back(global);
  global_types_.push_back(pointer(global.type, global.address_space));
  return {ValueKind::Global, static_cast<uint32_t>(globals.size() - 1)};
}

Value Module::add_function(Function function) {
  function_types_.push_back(pointer(function.type));
  functions.push_back(std::move(function));
  return {ValueKind::Function, static_cast<uint32_t>(functions.size() - 1)};
}

uint32_t Module::add_attribute_list(std::span<const Attribute> attributes) {
  if (attributes.empty()) return 0;
  const std::span<Attribute> list = arena_.copy(attributes);
  std::ranges::stable_sort(list, {}, &Attribute::slot);
  attribute_lists_.emplace_back(list);
  return attribute_list_count();
}

std::optional<Attachment> Module::attachment_named(std::string_view name) {
  const auto position = static_cast<size_t>(std::ranges::find(attachment_names_, name) - attachment_names_.begin());
  if (position > UINT8_MAX) return std::nullopt;
  if (position == attachment_names_.size()) attachment_names_.push_back(arena_.copy_text(name));
  return static_cast<Attachment>(position);
}

NodeRef Module::add_node(const Node& node) {
  Node copy = node;
  copy.text = arena_.copy_text(node.text);
  copy.operands = arena_.copy(node.operands);
  copy.fields = arena_.copy(node.fields);
  nodes_.push_back(copy);
  return NodeRef(node_count() - 1);
}

NodeRef Module::md_string(std::string_view text) {
  const auto matches = [&](NodeRef id) { return (*this)[id].kind == NodeKind::String && (*this)[id].text == text; };
  return node_index_.intern(hash_text(text), matches,
                            [&] { return add_node({.kind = NodeKind::String, .text = text}); });
}

NodeRef Module::md(Value value) {
  const auto matches = [&](NodeRef id) { return (*this)[id].value == value; };
  return node_index_.intern(hash_words(value.bits()), matches,
                            [&] { return add_node({.kind = NodeKind::Value, .value = value}); });
}

NodeRef Module::md_tuple(std::span<const NodeRef> operands) {
  uint64_t hash = 2;
  for (const NodeRef operand : operands) hash = hash_mix(hash, operand.index);
  const auto matches = [&](NodeRef id) {
    return (*this)[id].kind == NodeKind::Tuple && std::ranges::equal((*this)[id].operands, operands);
  };
  return node_index_.intern(hash, matches, [&] {
    nodes_.push_back({.operands = arena_.copy(operands)});
    return NodeRef(node_count() - 1);
  });
}

void Module::add_named_metadata(std::string_view name, std::span<const NodeRef> operands, Variants variants) {
  named_metadata.push_back({arena_.copy_text(name), arena_.copy(operands), variants});
}

}  // namespace sheen::dxil::bc
