#include "spirv/types.h"

#include <algorithm>
#include <utility>

#include "spirv/inline_spirv.h"
#include "spirv/names.h"

namespace sheen::spirv {
namespace {

using iface::LayoutRules;

bool is_zero(const ir::Constants& constants, ir::Value value) {
  const ir::Constant& constant = constants[value];
  ir::Value previous;
  for (const ir::Value member : constant.members) {
    if (member != std::exchange(previous, member) && !is_zero(constants, member)) return false;
  }
  return constant.kind != ir::ConstantKind::Undefined && constant.bits == 0;
}

}  // namespace

LayoutRules rules_for(Memory memory, VulkanLayout choice) {
  if (memory == Memory::Record) return iface::vulkan_storage_rules(VulkanLayout::Scalar);
  if (choice == VulkanLayout::Dx && memory != Memory::StorageBuffer) return LayoutRules::VulkanConstantBuffer;
  if (choice == VulkanLayout::Scalar || memory != Memory::ConstantBuffer) return iface::vulkan_storage_rules(choice);
  return choice == VulkanLayout::Gl ? LayoutRules::Std140 : LayoutRules::RelaxedStd140;
}

void append_literal(WordList& words, Scalar scalar, uint64_t bits) {
  words.push_back(
      static_cast<uint32_t>(scalar == Scalar::Int16 ? static_cast<uint64_t>(static_cast<int16_t>(bits)) : bits));
  if (storage_bits(scalar) == 64) words.push_back(static_cast<uint32_t>(bits >> 32));
}

TypeMap::TypeMap(ir::Module& module, Writer& writer, Environment& environment)
    : module_(module), types_(module.types), writer_(writer), environment_(environment) {}

SpvId TypeMap::vector(Scalar scalar, uint32_t length) {
  scalar = widened(scalar);
  SpvId& id = vectors_[static_cast<size_t>(scalar)][length - 1];
  if (id != 0) return id;
  if (length > 1) return id = writer_.type(spv::OpTypeVector, {vector(scalar), length});
  if (scalar == Scalar::Bool) return id = writer_.type(spv::OpTypeBool);

  const uint32_t bits = storage_bits(scalar);
  if (is_float(scalar)) {
    if (bits != 32) environment_.require(bits == 16 ? spv::CapabilityFloat16 : spv::CapabilityFloat64);
    return id = writer_.type(spv::OpTypeFloat, {bits});
  }
  if (bits != 32) environment_.require(bits == 16 ? spv::CapabilityInt16 : spv::CapabilityInt64);
  return id = writer_.type(spv::OpTypeInt, {bits, is_signed(scalar) ? 1U : 0U});
}

SpvId TypeMap::of(TypeId type, Memory memory, bool row_major) {
  const Type& shape = types_[type];
  if (shape.kind == TypeKind::Scalar || shape.kind == TypeKind::Vector) {
    return vector(stored_as(shape.scalar, memory), shape.components());
  }
  row_major = row_major && has_layout(memory) && shape.kind != TypeKind::Struct;
  std::vector<SpvId>& ids = ids_[static_cast<size_t>(memory)];
  const size_t slot = size_t{type.index} * 2 + (row_major ? 1 : 0);
  if (slot >= ids.size()) ids.resize(size_t{types_.size()} * 2);
  if (ids[slot] == 0) {
    ++depth_;
    const SpvId id = make(type, memory, row_major);
    ids[slot] = id;
    if (--depth_ == 0) define_forward_pointers();
  }
  return ids[slot];
}

SpvId TypeMap::add_value_type(TypeId type) {
  const SpvId id = of(type, Memory::Internal);
  value_types_.resize(types_.size());
  return value_types_[type.index] = id;
}

SpvId TypeMap::make(TypeId type, Memory memory, bool row_major) {
  const Type& shape = types_[type];
  switch (shape.kind) {
    case TypeKind::Void: return void_type();
    case TypeKind::Matrix: return make_matrix(type, memory, row_major);
    case TypeKind::Struct: return block(type, memory, bare_name(types_.struct_of(type).name));
    case TypeKind::Pointer: return writer_.pointer_type(spv::StorageClassFunction, of(shape.element));
    case TypeKind::Bundle: return of(shape.element);
    case TypeKind::Opaque:
      if (has_layout(memory) && types_.opaque_of(type).size == 0)
        environment_.error("'{}' has no size, so a buffer cannot hold it; use vk::SpirvType", types_.name(type));
      return make_opaque(type);
    case TypeKind::Array: {
      const SpvId element = of(shape.element, memory, row_major);
      const uint32_t stride = has_layout(memory) ? array_stride(type, memory, row_major) : 0;
      return writer_.array_type(element, shape.count == Type::kUnbounded ? 0 : writer_.uint(shape.count), stride);
    }
    default:
      environment_.error("SPIR-V cannot keep a '{}' in a variable", types_.name(type));
      return vector(Scalar::Uint32);
  }
}

bool TypeMap::is_spread(TypeId type, Memory memory, bool row_major) {
  const Type& shape = types_[type];
  if (shape.kind != TypeKind::Matrix || is_true_matrix(shape) || !has_layout(memory)) return false;
  return layout(type, memory, row_major).size > shape.components() * storage_bits(shape.scalar) / 8;
}

bool TypeMap::is_array_of_vectors(TypeId type, Memory memory, bool row_major) {
  const Type& shape = types_[type];
  if (!is_true_matrix(shape)) return false;
  if (!is_float(shape.scalar)) return true;
  return memory == Memory::TightRows && row_major &&
         layout(type, memory, row_major).matrix_stride > shape.columns * storage_bits(shape.scalar) / 8;
}

SpvId TypeMap::make_matrix(TypeId type, Memory memory, bool row_major) {
  const Type& shape = types_[type];
  const Scalar scalar = stored_as(shape.scalar, memory);
  if (is_spread(type, memory, row_major)) {
    const SpvId component = vector(scalar);
    return writer_.array_type(component, writer_.uint(shape.components()),
                              layout(type, memory, row_major).matrix_stride);
  }
  if (!is_true_matrix(shape)) return vector(scalar, shape.components());
  if (!is_array_of_vectors(type, memory, row_major))
    return writer_.type(spv::OpTypeMatrix, {vector(scalar, shape.columns), shape.rows});
  const bool by_columns = is_array_of_columns(shape, memory, row_major);
  const SpvId line = vector(scalar, by_columns ? shape.rows : shape.columns);
  return writer_.array_type(line, writer_.uint(by_columns ? shape.columns : shape.rows),
                            has_layout(memory) ? layout(type, memory, row_major).matrix_stride : 0);
}

void TypeMap::decorate_member(SpvId parent, uint32_t member, TypeId type, Memory memory, bool row_major) {
  if (is_relaxed(type)) writer_.decorate_member(parent, member, spv::DecorationRelaxedPrecision);
  const TypeId innermost = types_.innermost(type);
  if (!has_layout(memory) || !is_true_matrix(types_[innermost]) || is_array_of_vectors(innermost, memory, row_major))
    return;
  writer_.decorate_member(parent, member, spv::DecorationMatrixStride,
                          {layout(innermost, memory, row_major).matrix_stride});
  writer_.decorate_member(parent, member, row_major ? spv::DecorationColMajor : spv::DecorationRowMajor);
}

// Counts structs that are directly members of each other, as SPIR-V's limit does.
uint32_t TypeMap::struct_depth(TypeId type) {
  if (types_[type].kind != TypeKind::Struct) return 0;
  struct_depths_.resize(types_.size());
  if (struct_depths_[type.index] == 0) {
    uint32_t deepest = 0;
    for (const iface::Field& field : types_.fields(type)) deepest = std::max(deepest, struct_depth(field.type));
    struct_depths_[type.index] = deepest + 1;
  }
  return struct_depths_[type.index];
}

uint32_t TypeMap::array_stride(TypeId array, Memory memory, bool row_major) {
  const uint32_t stride = layout(array, memory, row_major).array_stride;
  if (stride == 0) environment_.error("in Vulkan, a buffer cannot hold an array of empty structs");
  return stride;
}

SpvId TypeMap::block(TypeId type, Memory memory, std::string_view name) {
  const std::span<const iface::Field> fields = types_.fields(type);
  WordList members;
  for (const iface::Field& field : fields) members.push_back(of(stored_type(field, memory), memory, field.row_major));
  const SpvId id = writer_.struct_type(members);
  writer_.name(id, name);
  const iface::Layout placed = has_layout(memory) ? layout(type, memory, false) : iface::Layout{};
  if (placed.size >= iface::Layout::kTooLarge) {
    environment_.error("'{}' exceeds the limit of 2 GB for a type in a buffer", types_.name(type));
  }
  environment_.check_limit(fields.size(), kMaxStructMembers, "members in one struct or buffer");
  environment_.check_limit(struct_depth(type), kMaxStructDepth, "structs within each other");
  for (uint32_t i = 0; i < fields.size(); ++i) {
    writer_.add_text(Section::Names, spv::OpMemberName, {id, i}, bare_name(fields[i].name));
    if (has_layout(memory)) writer_.decorate_member(id, i, spv::DecorationOffset, {placed.field_offsets[i]});
    decorate_member(id, i, fields[i].type, memory, fields[i].row_major);
    decorate_as_asked(id, *fields[i].annotations, writer_, environment_, i);
    if (memory == Memory::Record && fields[i].annotations->semantic == ast::kDispatchGridSemantic)
      writer_.decorate_member(id, i, amdx::kDispatchIndirect);
  }
  if (memory == Memory::Record && types_.struct_of(type).tracks_sharing)
    writer_.decorate(id, amdx::kTrackFinishWriting);
  return id;
}

SpvId TypeMap::array_block(TypeId element, bool row_major, std::string_view name) {
  const SpvId array =
      writer_.array_type(of(element, Memory::StorageBuffer, row_major), 0, element_stride(element, row_major));
  const SpvId id = writer_.struct_type({array});
  writer_.name(id, name);
  writer_.decorate_member(id, 0, spv::DecorationOffset, {0});
  decorate_member(id, 0, element, Memory::StorageBuffer, row_major);
  return id;
}

TypeId TypeMap::as_int(TypeId type) {
  const Type shape = types_[type];
  if (shape.kind == TypeKind::Array) return types_.array(as_int(shape.element), shape.count);
  return type == Types::kUint ? Types::kInt : type;
}

TypeId TypeMap::stored_type(const iface::Field& field, Memory memory) {
  return field.is_enum && has_layout(memory) ? as_int(field.type) : field.type;
}

iface::Layout TypeMap::layout(TypeId type, Memory memory, bool row_major) {
  std::optional<iface::LayoutEngine>& engine = layouts_[static_cast<size_t>(memory)];
  if (!engine) engine.emplace(types_, module_.context.arena, rules_for(memory, environment_.options().layout));
  return engine->of(type, row_major);
}

uint32_t TypeMap::element_stride(TypeId element, bool row_major) {
  return array_stride(types_.array(element, 1), Memory::StorageBuffer, row_major);
}

bool TypeMap::holds_16_bits(TypeId type) {
  type = types_.innermost(type);
  const Type& shape = types_[type];
  if (shape.kind != TypeKind::Struct) return shape.is_numeric() && storage_bits(shape.scalar) == 16;
  holds_16_bits_.resize(types_.size());
  std::optional<bool>& known = holds_16_bits_[type.index];
  if (!known) {
    const std::span<const iface::Field> fields = types_.fields(type);
    known = std::any_of(fields.begin(), fields.end(), [&](const iface::Field& f) { return holds_16_bits(f.type); });
  }
  return *known;
}

SpvId TypeMap::add_constant(ir::Value value) {
  const TypeId type = module_.constants[value].type;
  // An array of zeros may be longer than an instruction can list.
  const bool is_null = types_[type].is_aggregate() && is_zero(module_.constants, value);
  const SpvId id = is_null ? writer_.constant(spv::OpConstantNull, of(type)) : make_constant(module_.constants[value]);
  constants_.resize(module_.constants.size());
  return constants_[value.constant().index] = id;
}

SpvId TypeMap::make_constant(const ir::Constant& source) {
  const Type& shape = types_[source.type];
  const SpvId type = of(source.type);
  if (source.kind == ir::ConstantKind::Undefined) return writer_.undefined(type);
  if (source.kind == ir::ConstantKind::Composite) {
    WordList members;
    for (const ir::Value member : source.members) members.push_back(constant(member));
    if (shape.kind == TypeKind::Matrix && shape.rows == 1) return members[0];
    return writer_.constant(spv::OpConstantComposite, type, members);
  }
  if (shape.scalar == Scalar::Bool) {
    return writer_.constant(source.bits != 0 ? spv::OpConstantTrue : spv::OpConstantFalse, type);
  }
  WordList words;
  append_literal(words, shape.scalar, source.bits);
  return writer_.constant(spv::OpConstant, type, words);
}

}  // namespace sheen::spirv
