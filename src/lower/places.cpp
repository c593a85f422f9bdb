#include <algorithm>

#include "ast/intrinsics.h"
#include "lower/function_lowering.h"
#include "lower/queries.h"

namespace sheen::lower {
namespace {

using ast::ExprKind;
using ir::Op;
using ir::Value;

// Narrows a place to some of the components that it names.
void pick_components(Place& place, std::span<const uint32_t> picks) {
  SmallVector<uint32_t, 4> composed;
  for (const uint32_t pick : picks) composed.push_back(place.components.empty() ? pick : place.components[pick]);
  place.components = composed;
  place.matrix_type = {};
}

// A truncated matrix is the top left of the whole, so its row is the start of the whole's.
Place row_of_truncated(ir::Builder& b, const Place& matrix, Value index, uint32_t columns) {
  Place row = Place::memory(b.access(matrix.base, index), matrix.is_private);
  for (uint32_t i = 0; i < columns; ++i) row.components.push_back(i);
  return row;
}

// Points to the one of a swizzle's components that an index picks, so that a store leaves the others alone.
Place component_of_swizzle(ir::Builder& b, const Place& swizzle, Value index) {
  constexpr uint32_t kBitsPerPick = 4;
  uint32_t picks = 0;
  for (uint32_t i = 0; i < swizzle.components.size(); ++i) picks |= swizzle.components[i] << (kBitsPerPick * i);
  const Value shift = b.binary(Op::Mul, b.convert(index, Scalar::Uint32), b.uint(kBitsPerPick));
  Value component = b.binary(Op::And, b.binary(Op::Shr, b.uint(picks), shift), b.uint((1U << kBitsPerPick) - 1));
  const ir::Type whole = b.types()[b.pointee(swizzle.base)];
  Value pointer = swizzle.base;
  if (whole.kind == ir::TypeKind::Matrix) {
    pointer = b.access(pointer, b.binary(Op::Div, component, b.uint(whole.columns)));
    component = b.binary(Op::Rem, component, b.uint(whole.columns));
  }
  return Place::memory(whole.columns == 1 ? pointer : b.access(pointer, component));
}

}  // namespace

Place FunctionLowering::place(ast::ExprId id) {
  Place result = place_or_split(id);
  assemble(result, ast_.exprs[id].type);
  return result;
}

Place FunctionLowering::place_or_split(ast::ExprId id) {
  const ast::Expr& expr = ast_.exprs[id];

  switch (expr.kind) {
    case ExprKind::Variable: locate(expr.loc); return variable_place(expr.variable());
    case ExprKind::This: return Place::memory(this_pointer_);
    case ExprKind::Member: return member_place(expr);
    case ExprKind::Index: return index_place(expr);
    case ExprKind::Swizzle: {
      Place result = place(expr.operands[0]);
      SmallVector<uint32_t, 4> picks;
      for (uint32_t i = 0; i < ast_.types[expr.type].components(); ++i) picks.push_back(expr.component(i));
      if (result.dynamic_index || result.bit_field_type) {
        if (picks.size() == 1) return result;
        result = Place::value(read(b_, result));
      }
      pick_components(result, picks);
      return result;
    }
    case ExprKind::Assign:
      if (expr.is_place) return assign(expr).place;
      break;
    case ExprKind::Unary:
      if (expr.is_place) return increment(expr).place;
      break;
    case ExprKind::Convert:
      if (expr.is_place) return truncated_place(expr);
      break;
    case ExprKind::Comma: discard(expr.operands[0]); return place(expr.operands[1]);
    case ExprKind::Intrinsic:
      if (ast_.signatures[expr.signature()].intrinsic == ast::Intrinsic::Subscript) return subscript_place(expr);
      if (ast_.signatures[expr.signature()].intrinsic == ast::Intrinsic::Dereference) return pointee_place(expr);
      break;
    default: break;
  }
  return has_aggregate_type(id) ? Place::memory(address(id)) : Place::value(value(id));
}

Place FunctionLowering::variable_place(ast::VarId id) {
  const ast::Variable& variable = ast_.variables[id];
  if (is_specialization_constant(variable, program_.target())) {
    const Value fallback =
        variable.initializer ? value(variable.initializer) : b_.constants().zero(type(variable.type));
    if (!fallback.is_constant())
      program_.diags().fatal(variable.loc, "the default of a specialization constant must be constant");
    return Place::value(b_.emit(Op::SpecConstant, type(variable.type), {fallback},
                                {.imm = variable.annotations->vk.constant_id.value_or(0)}));
  }
  if (ast_.types[variable.type].kind == ast::TypeKind::String && variable.initializer)
    return Place::value(value(variable.initializer));
  if (variable.storage == ast::Storage::Uniform) return uniform_place(id);

  const bool is_global = variable.storage == ast::Storage::Static || variable.storage == ast::Storage::GroupShared;
  const Binding binding = is_global ? program_.global(id) : program_.bindings[id];
  if (!binding.value)
    program_.diags().fatal(b_.location().source, "'{}' cannot be used here", ast_.symbols[variable.name]);
  if (is_global && describer_) describer_->mention_global(id);
  if (!binding.is_pointer) return Place::value(binding.value);
  // An `out` parameter may turn out to stand for shared memory.
  const bool is_shared = variable.storage == ast::Storage::GroupShared || variable.annotations->vk.spirv->storage_class;
  return Place::memory(binding.value, !is_shared && variable.direction == ast::Direction::In);
}

Place FunctionLowering::member_place(const ast::Expr& expr) {
  // So an exported function reads the uniform itself, as in DXC, and needs no initialiser to have run.
  if (const ast::ExprId uniform = program_.is_linkable() ? uniform_behind(ast_, expr) : ast::ExprId()) {
    return place_or_split(uniform);
  }
  ast::TypeId record = ast_.exprs[expr.operands[0]].type;
  Place result;
  if (ast_.types[record].kind == ast::TypeKind::Object) {
    record = ast_.types[record].element;
    result = Place::memory(buffer_contents(value(expr.operands[0])));
  } else {
    result = place_or_split(expr.operands[0]);
  }
  const FieldSlot slot = program_.types.slot(record, expr.index());
  if (result.kind == Place::Kind::Split) {
    result = member_of_split(result, record, expr.index());
  } else {
    result.base = b_.access(result.base, slot.index);
  }

  const ast::Field& field = ast_.records[ast_.types[record].record()].fields[expr.index()];
  if (field.is_bit_field) result.select_bits(type(field.type), slot.bit_offset, field.bit_width, field.extends_sign);
  return result;
}

Place FunctionLowering::index_place(const ast::Expr& expr) {
  const ast::Type& indexed = ast_.type_of(expr.operands[0]);
  Place result = place_or_split(expr.operands[0]);
  const Value index = index_value(expr.operands[1]);
  locate(expr.loc);
  const std::optional<int64_t> known = b_.constants().as_integer(index);

  if (indexed.kind == ast::TypeKind::Array && indexed.count == 0) return Place::memory(temporary(expr.type), true);
  if (result.kind == Place::Kind::Split) {
    const ast::TypeId array = ast_.exprs[expr.operands[0]].type;
    if (known && *known >= 0 && *known < indexed.count)
      return member_of_split(result, array, static_cast<uint32_t>(*known));
    assemble(result, array);
  }
  if (indexed.kind == ast::TypeKind::Vector || indexed.kind == ast::TypeKind::Scalar) {
    if (indexed.columns == 1) return result;
    if (known && *known >= 0 && *known < indexed.columns) {
      pick_components(result, std::array{static_cast<uint32_t>(*known)});
    } else if (result.is_pointer()) {
      result.base = b_.access(result.base, index);
    } else if (result.kind == Place::Kind::Memory && b_.types()[b_.pointee(result.base)].is_long_vector()) {
      // Only a truncation selects several of its components, and that keeps their positions.
      return Place::memory(b_.access(result.base, index), result.is_private);
    } else if (result.kind == Place::Kind::Memory && !result.is_private && !result.components.empty() &&
               !result.dynamic_index) {
      return component_of_swizzle(b_, result, index);
    } else {
      result.dynamic_index = index;
    }
    return result;
  }
  if (result.matrix_type && known && *known >= 0 && *known < indexed.rows) {
    SmallVector<uint32_t, 4> row;
    for (uint32_t i = 0; i < indexed.columns; ++i) row.push_back(static_cast<uint32_t>(*known) * indexed.columns + i);
    pick_components(result, row);
    return result;
  }
  if (result.matrix_type && result.kind == Place::Kind::Memory &&
      b_.types()[b_.pointee(result.base)].kind == ir::TypeKind::Matrix &&
      b_.types()[b_.pointee(result.base)].rows >= indexed.rows)
    return row_of_truncated(b_, result, index, indexed.columns);
  if (indexed.kind == ast::TypeKind::Matrix && !result.is_pointer()) {
    const Value matrix = read(b_, result);
    if (known && *known >= 0 && *known < indexed.rows)
      return Place::value(b_.extract(matrix, static_cast<uint32_t>(*known)));
    result = Place::memory(b_.variable(b_.type_of(matrix)), true);
    b_.store(result.base, matrix);
  }
  result.base = b_.access(result.base, index);
  return result;
}

// A cast that only drops components still names the rest.
Place FunctionLowering::truncated_place(const ast::Expr& cast) {
  const ast::Type& from = ast_.type_of(cast.operands[0]);
  const ast::Type& to = ast_.types[cast.type];
  Place result = place(cast.operands[0]);
  if (type(cast.type) == type(ast_.exprs[cast.operands[0]].type)) return result;
  if (!from.is_numeric() || !to.is_numeric() || result.dynamic_index || result.bit_field_type) {
    program_.diags().fatal(cast.loc, "using this cast as storage is not supported");
  }
  const bool keeps_rows = from.kind == ast::TypeKind::Matrix && to.kind == ast::TypeKind::Matrix;
  SmallVector<uint32_t, 16> picks;
  for (uint32_t i = 0; i < to.components(); ++i)
    picks.push_back(keeps_rows ? i / to.columns * from.columns + i % to.columns : i);
  pick_components(result, picks);
  if (to.kind == ast::TypeKind::Matrix) result.matrix_type = type(cast.type);
  return result;
}

Place FunctionLowering::subscript_place(const ast::Expr& expr) {
  ast::ExprId object = expr.operands[0];
  ast::ExprId level_or_sample;
  if (ast_.type_of(object).is_object(ObjectKind::Slice)) {  // texture.mips[level][coordinates]
    const ast::Expr& slice = ast_.exprs[object];
    if (slice.kind != ExprKind::Intrinsic || ast_.exprs[slice.operands[0]].kind != ExprKind::Intrinsic) {
      program_.diags().fatal(slice.loc, "keeping '.mips' or '.sample' in a variable is not supported");
    }
    object = ast_.exprs[slice.operands[0]].operands[0];
    level_or_sample = slice.operands[1];
  } else if (ast_.type_of(object).is_object(ObjectKind::Slices)) {
    program_.diags().fatal(expr.loc, "'.mips' and '.sample' need two subscripts");
  }

  Place result{.kind = Place::Kind::Texel, .base = value(object)};
  if (level_or_sample) result.level_or_sample = value(level_or_sample);
  result.coordinates = expr.operands.size() > 1 ? value(expr.operands[1]) : b_.uint(0);  // `Get()` has no index.
  locate(expr.loc);
  const ir::Type& resource = b_.type(result.base);
  if (has_records(resource.object)) {
    return Place::memory(
        b_.emit(Op::RecordPointer, b_.types().pointer(resource.element), {result.base, result.coordinates}));
  }
  if (is_structured(resource.object)) {
    const ir::Flags flags = program_.types.has_rows_by_option(ast_.exprs[object].type) ? ir::kRowMajor : 0;
    const Value index = b_.convert(result.coordinates, Scalar::Uint32);
    return Place::memory(
        b_.emit(Op::BufferElement, b_.types().pointer(resource.element), {result.base, index}, {.flags = flags}));
  }
  if (b_.types()[resource.element].is_aggregate() || b_.types()[resource.element].kind == ir::TypeKind::Matrix) {
    program_.diags().fatal(expr.loc, "a texture or typed buffer of '{}' is not supported",
                           b_.types().name(resource.element));
  }
  return result;
}

Place FunctionLowering::pointee_place(const ast::Expr& expr) {
  const Value pointer = value(expr.operands[0]);
  locate(expr.loc);
  return Place::memory(b_.emit(Op::AddressPointer, b_.types().pointer(type(expr.type)), {pointer},
                               {.imm = std::max(ast_.type_of(expr.operands[0]).count, 1U)}));
}

Value FunctionLowering::index_value(ast::ExprId id) {
  const Value index = value(id);
  const Scalar scalar = b_.type(index).scalar;
  return b_.convert(index, is_signed(scalar) ? Scalar::Int32 : Scalar::Uint32);
}

Value FunctionLowering::buffer_contents(Value buffer) {
  return b_.emit(Op::BufferContents, b_.types().pointer(b_.type(buffer).element), {buffer});
}

Place FunctionLowering::uniform_place(ast::VarId id) {
  const ast::Variable& variable = ast_.variables[id];
  const UniformBinding& binding = program_.uniforms[id];
  if (!binding.buffer && !binding.first_object) {
    program_.diags().fatal(b_.location().source, "'{}' cannot be used in a shader", ast_.symbols[variable.name]);
  }
  if (binding.is_one_binding) return Place::memory(binding.first_object);
  Value data;
  if (binding.buffer) data = buffer_contents(b_.load(binding.buffer));
  if (binding.buffer && !binding.fills_buffer) data = b_.access(data, binding.field);
  return split_place(variable.type, data, binding.first_object);
}

Place FunctionLowering::split_place(ast::TypeId type, Value data, ir::GlobalId first_object) {
  if (program_.types.object_count(type) == 0) return Place::memory(data);
  if (program_.types.is_bound_whole(type)) return Place::memory(first_object);
  return {.kind = Place::Kind::Split, .base = data, .first_object = first_object};
}

Place FunctionLowering::member_of_split(const Place& whole, ast::TypeId type, uint32_t member) {
  TypeMap& types = program_.types;
  const ast::Type& composite = ast_.types[type];
  ast::TypeId member_type = composite.element;
  ir::GlobalId first_object = whole.first_object;
  uint32_t data_index = member;
  if (composite.kind == ast::TypeKind::Record) {
    const std::span<const ast::Field> fields = ast_.records[composite.record()].fields;
    first_object.index += types.slot(type, member).objects_before;
    member_type = fields[member].type;
    data_index = types.data_slot(type, member).index;
  } else {
    first_object.index += member * types.object_count(member_type);
  }
  return split_place(member_type, types.data_type(member_type) ? b_.access(whole.base, data_index) : Value(),
                     first_object);
}

void FunctionLowering::assemble(Place& place, ast::TypeId type) {
  if (place.kind != Place::Kind::Split) return;
  const ast::Type& composite = ast_.types[type];
  const bool is_record = composite.kind == ast::TypeKind::Record;
  const std::span<const ast::Field> fields =
      is_record ? ast_.records[composite.record()].fields : std::span<const ast::Field>();
  const Value whole = temporary(type);
  for (uint32_t i = 0; i < (is_record ? fields.size() : composite.count); ++i) {
    if (is_record && fields[i].is_bit_field && fields[i].bit_width == 0) continue;
    Place member = member_of_split(place, type, i);
    assemble(member, is_record ? fields[i].type : composite.element);
    b_.copy(b_.access(whole, is_record ? program_.types.slot(type, i).index : i), member.base);
  }
  place = Place::memory(whole);
}

// A parameter that is a pointer has no variable of its own to be `precise`. Copying each new value to one that is
// has the same effect, and the copy is dead afterwards.
void FunctionLowering::note_write(Value pointer) {
  if (precise_parameters_.empty() || std::ranges::count(precise_parameters_, b_.body().root_of(pointer)) == 0) return;
  const ir::Type& written = b_.types()[b_.pointee(pointer)];
  if (written.kind == ir::TypeKind::Array && written.count == ir::Type::kUnbounded) return;
  b_.copy(b_.variable(b_.pointee(pointer), {}, ir::kPrecise), pointer);
}

}  // namespace sheen::lower
