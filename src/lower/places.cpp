#include "ast/intrinsics.h"
#include "lower/function_lowering.h"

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
}

}  // namespace

Place FunctionLowering::place(ast::ExprId id) {
  const ast::Expr& expr = ast_.exprs[id];
  if (is_split_uniform(id)) return Place::memory(assemble(split_uniform(id)));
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
    case ExprKind::Comma: discard(expr.operands[0]); return place(expr.operands[1]);
    case ExprKind::Intrinsic:
      if (ast_.signatures[expr.signature()].intrinsic == ast::Intrinsic::Subscript) return subscript_place(expr);
      break;
    default: break;
  }
  return has_aggregate_type(id) ? Place::memory(address(id)) : Place::value(value(id));
}

Place FunctionLowering::variable_place(ast::VarId id) {
  const ast::Variable& variable = ast_.variables[id];
  if (is_specialization_constant(variable, program_.options())) {
    const Value fallback =
        variable.initializer ? value(variable.initializer) : b_.constants().zero(type(variable.type));
    if (!fallback.is_constant())
      program_.diags().fatal(variable.loc, "the default of a specialization constant must be constant");
    return Place::value(b_.emit(Op::SpecConstant, type(variable.type), {fallback},
                                {.imm = variable.annotations->vk.constant_id.value_or(0)}));
  }
  if (ast_.types[variable.type].kind == ast::TypeKind::String && variable.initializer)
    return Place::value(value(variable.initializer));
  if (variable.storage == ast::Storage::Uniform) {
    if (const Value data = whole_uniform(id).data) return Place::memory(data);
    program_.diags().fatal(b_.location().source, "'{}' cannot be used in a shader", ast_.symbols[variable.name]);
  }

  const bool is_global = variable.storage == ast::Storage::Static || variable.storage == ast::Storage::GroupShared;
  const Binding binding = is_global ? program_.global(id) : program_.bindings[id.index];
  if (!binding.value)
    program_.diags().fatal(b_.location().source, "'{}' cannot be used here", ast_.symbols[variable.name]);
  if (!binding.is_pointer) return Place::value(binding.value);
  return Place::memory(
      binding.value, variable.storage != ast::Storage::GroupShared && variable.direction != ast::Direction::Reference);
}

Place FunctionLowering::member_place(const ast::Expr& expr) {
  ast::TypeId record = ast_.exprs[expr.operands[0]].type;
  Place result;
  FieldSlot slot;
  if (ast_.types[record].kind == ast::TypeKind::Object) {
    record = ast_.types[record].element;
    result = Place::memory(buffer_contents(value(expr.operands[0])));
    slot = program_.types.slot(record, expr.index());
  } else if (is_split_uniform(expr.operands[0])) {
    result = Place::memory(split_uniform(expr.operands[0]).data);
    slot = program_.types.data_slot(record, expr.index());
  } else {
    result = place(expr.operands[0]);
    slot = program_.types.slot(record, expr.index());
  }
  result.base = b_.access(result.base, slot.index);

  const ast::Field& field = ast_.records[ast_.types[record].record()].fields[expr.index()];
  if (field.is_bit_field) result.select_bits(type(field.type), slot.bit_offset, field.bit_width);
  return result;
}

Place FunctionLowering::index_place(const ast::Expr& expr) {
  const ast::Type& indexed = ast_.type_of(expr.operands[0]);
  Place result = place(expr.operands[0]);
  const Value index = index_value(expr.operands[1]);
  locate(expr.loc);
  const std::optional<int64_t> known = b_.constants().as_integer(index);

  if (indexed.kind == ast::TypeKind::Vector || indexed.kind == ast::TypeKind::Scalar) {
    if (indexed.columns == 1) return result;
    if (known && *known >= 0 && *known < indexed.columns) {
      pick_components(result, std::array{static_cast<uint32_t>(*known)});
    } else if (result.is_pointer()) {
      result.base = b_.access(result.base, index);
    } else {
      result.dynamic_index = index;
    }
    return result;
  }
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
  result.coordinates = value(expr.operands[1]);
  locate(expr.loc);
  const ir::Type& resource = b_.type(result.base);
  if (is_structured(resource.object)) {
    const ir::Flags flags = program_.types.is_row_major(ast_.exprs[object].type) ? ir::kRowMajor : 0;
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

Value FunctionLowering::index_value(ast::ExprId id) {
  const Value index = value(id);
  const Scalar scalar = b_.type(index).scalar;
  return b_.convert(index, is_signed(scalar) ? Scalar::Int32 : Scalar::Uint32);
}

Value FunctionLowering::buffer_contents(Value buffer) {
  return b_.emit(Op::BufferContents, b_.types().pointer(b_.type(buffer).element), {buffer});
}

// Whether the expression names a uniform that holds objects, or a part of one that still does.
bool FunctionLowering::is_split_uniform(ast::ExprId id) {
  if (program_.types.object_count(ast_.exprs[id].type) == 0) return false;
  const ast::Expr* root = &ast_.exprs[id];
  while (root->kind == ExprKind::Member || root->kind == ExprKind::Index) root = &ast_.exprs[root->operands[0]];
  return root->kind == ExprKind::Variable && program_.uniforms[root->variable().index].first_object;
}

FunctionLowering::SplitUniform FunctionLowering::split_uniform(ast::ExprId id) {
  const ast::Expr& expr = ast_.exprs[id];
  if (expr.kind == ExprKind::Variable) return whole_uniform(expr.variable());
  const SplitUniform outer = split_uniform(expr.operands[0]);
  if (ast_.types[outer.type].kind == ast::TypeKind::Object) {
    program_.diags().fatal(expr.loc, "an object inside a constant buffer is not supported");
  }
  return expr.kind == ExprKind::Member ? member_of(outer, expr.index())
                                       : element_of(outer, index_value(expr.operands[1]));
}

FunctionLowering::SplitUniform FunctionLowering::whole_uniform(ast::VarId id) {
  const UniformBinding& binding = program_.uniforms[id.index];
  SplitUniform result{.type = ast_.variables[id].type, .first_object = binding.first_object};
  if (binding.buffer) {
    result.data = buffer_contents(b_.load(binding.buffer));
    if (!binding.fills_buffer) result.data = b_.access(result.data, binding.field);
  }
  return result;
}

FunctionLowering::SplitUniform FunctionLowering::member_of(const SplitUniform& record, uint32_t field) {
  const std::span<const ast::Field> fields = ast_.records[ast_.types[record.type].record()].fields;
  SplitUniform result{.type = fields[field].type, .first_object = record.first_object, .indices = record.indices};
  for (const ast::Field& earlier : fields.first(field))
    result.first_object.index += program_.types.object_count(earlier.type);
  if (program_.types.data_type(result.type))
    result.data = b_.access(record.data, program_.types.data_slot(record.type, field).index);
  return result;
}

FunctionLowering::SplitUniform FunctionLowering::element_of(const SplitUniform& array, Value index) {
  SplitUniform result = array;
  result.type = ast_.types[array.type].element;
  result.indices.push_back(index);
  if (result.data) result.data = b_.access(result.data, index);
  return result;
}

// Gives a pointer to the whole. A struct is first put together in a temporary.
Value FunctionLowering::assemble(const SplitUniform& uniform) {
  if (program_.types.object_count(uniform.type) == 0) return uniform.data;
  if (ast_.types[ast_.types.innermost(uniform.type)].kind == ast::TypeKind::Object) {
    Value pointer = uniform.first_object;
    for (const Value index : uniform.indices) pointer = b_.access(pointer, index);
    return pointer;
  }
  const Value whole = temporary(uniform.type);
  assemble_into(whole, uniform);
  return whole;
}

void FunctionLowering::assemble_into(Value destination, const SplitUniform& uniform) {
  const ast::Type& declared = ast_.types[uniform.type];
  if (program_.types.object_count(uniform.type) == 0 ||
      ast_.types[ast_.types.innermost(uniform.type)].kind == ast::TypeKind::Object) {
    b_.copy(destination, assemble(uniform));
  } else if (declared.kind == ast::TypeKind::Record) {
    for (uint32_t i = 0; i < ast_.records[declared.record()].fields.size(); ++i) {
      const SplitUniform member = member_of(uniform, i);
      assemble_into(b_.access(destination, program_.types.slot(uniform.type, i).index), member);
    }
  } else if (declared.count == ast::Type::kUnbounded) {
    program_.diags().fatal(b_.location().source, "an unbounded array of structs cannot be copied");
  } else {
    for (uint32_t i = 0; i < declared.count; ++i) {
      const SplitUniform element = element_of(uniform, b_.uint(i));
      assemble_into(b_.access(destination, i), element);
    }
  }
}

}  // namespace sheen::lower
