#include "lower/debug_types.h"

#include <algorithm>

namespace sheen::lower {
namespace {

using DebugKind = ir::DebugType::Kind;

}  // namespace

ir::DebugTypeId DebugTypes::of(ast::TypeId source) {
  source = ast_.types.canonical(source);
  if (!known_[source]) known_[source] = make(source);
  return known_[source];
}

ir::DebugTypeId DebugTypes::make(ast::TypeId source) {
  const ast::Type& from = ast_.types[source];
  if (from.kind == ast::TypeKind::Void) return {};
  if (from.kind == ast::TypeKind::Scalar) return scalar(from.scalar);
  const bool is_patch_object = from.kind == ast::TypeKind::Object && is_patch(from.object);
  if ((from.kind == ast::TypeKind::Array && from.count != 0) || is_patch_object)
    return array(of(from.element), from.count);

  ir::DebugType type{.name = module_.context.arena.copy_text(ast::type_name(ast_, source))};
  if (from.kind == ast::TypeKind::Array) return record(type, {});  // As in the IR, it is an empty struct.
  if (from.kind == ast::TypeKind::Record) return declared_record(source, type);
  if (from.is_numeric() || from.kind == ast::TypeKind::Enum) return numeric(from, type);
  return debug_.add_type(type);
}

ir::DebugTypeId DebugTypes::scalar(Scalar source) {
  ir::DebugTypeId& known = scalars_[static_cast<size_t>(source)];
  if (!known)
    known = debug_.add_type({.kind = DebugKind::Scalar, .name = name_of(source), .scalar = types_.scalar(source)});
  return known;
}

ir::DebugTypeId DebugTypes::numeric(const ast::Type& source, ir::DebugType type) {
  type.element = scalar(source.scalar);
  if (source.kind == ast::TypeKind::Enum) {
    const ast::Enum& declared = ast_.enums[source.enumeration()];
    const auto enumerators = module_.context.arena.make_array<ir::DebugEnumerator>(declared.enumerators.size());
    std::ranges::transform(declared.enumerators, enumerators.begin(), [&](const ast::Enumerator& each) {
      return ir::DebugEnumerator{ast_.symbols[each.name], each.value};
    });
    type.kind = DebugKind::Enum;
    type.loc = declared.loc;
    type.enumerators = enumerators;
  } else {
    type.kind = source.kind == ast::TypeKind::Matrix ? DebugKind::Matrix : DebugKind::Vector;
    type.rows = source.rows;
    type.columns = source.columns;
  }
  return debug_.add_type(type);
}

ir::DebugTypeId DebugTypes::array(ir::DebugTypeId element, uint32_t length) {
  return debug_.add_type(
      {.kind = DebugKind::Array, .element = element, .length = length == ast::Type::kUnbounded ? 0 : length});
}

// Debuggers do not follow DWARF's inheritance, so a base is a member with its type's name.
ir::DebugTypeId DebugTypes::declared_record(ast::TypeId source, ir::DebugType type) {
  const ast::Record& declared = ast_.records[ast_.types[source].record()];
  SmallVector<ir::DebugMember> members;
  for (uint32_t i = 0; i < declared.fields.size(); ++i) {
    const ast::Field& field = declared.fields[i];
    if (field.is_bit_field && field.bit_width == 0) continue;
    ir::DebugMember member{.name = field.name ? ast_.symbols[field.name] : "(unnamed)", .loc = field.loc};
    member.type = of(field.type);
    if (field.is_base) member.name = debug_.types[member.type].name;
    if (field.is_bit_field) {
      member.bit_offset = types_.slot(source, i).bit_offset;
      member.bit_width = field.bit_width;
    }
    members.push_back(member);
  }
  type.loc = declared.loc;
  type.arguments = arguments(declared.template_arguments);
  return record(type, members);
}

ir::DebugTypeId DebugTypes::record(ir::DebugType type, std::span<const ir::DebugMember> members) {
  type.kind = DebugKind::Record;
  type.members = members;
  return debug_.add_type(type);
}

std::span<const ir::DebugArgument> DebugTypes::arguments(std::span<const ast::TemplateArgument> source) {
  SmallVector<ir::DebugArgument> described;
  for (const ast::TemplateArgument& argument : source) {
    const ir::DebugTypeId type = argument.type ? of(argument.type) : scalar(Scalar::Int32);
    if (type) described.push_back({type, argument.is_value ? std::optional(argument.value) : std::nullopt});
  }
  return module_.context.arena.copy(described);
}

}  // namespace sheen::lower
