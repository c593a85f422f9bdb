#include "sema/conversions.h"

#include <algorithm>

#include "ast/walk.h"
#include "lower/flatten.h"
#include "lower/function_lowering.h"
#include "lower/operators.h"
#include "lower/queries.h"

namespace sheen::lower {

using ir::Value;

Value FunctionLowering::convert(Value source, ast::TypeId from, ast::TypeId to) {
  const ast::Type& source_type = ast_.types[from];
  const ast::Type& target_type = ast_.types[to];
  const ir::TypeId target = type(to);
  if (type(from) == target) return source;

  if (source_type.is_object(ObjectClass::HeapElement)) {
    const bool names_other_heap = source_type.is_object(ObjectKind::HeapSampler) != is_sampler(target_type.object);
    const Normalization normalization =
        target_type.element ? ast_.types[target_type.element].qualifiers.normalization : Normalization::None;
    return b_.emit(ir::Op::HeapHandle, target, {source},
                   {.flags = coherence_of(target_type.qualifiers),
                    .mode = static_cast<uint16_t>(normalization),
                    .imm = names_other_heap ? 1U : 0U});
  }
  const bool is_address =
      source_type.kind == ast::TypeKind::BufferPointer || target_type.kind == ast::TypeKind::BufferPointer;
  if (is_address && !is_aggregate(source_type) && !is_aggregate(target_type))
    return b_.emit(ir::Op::CastAddress, target, {source});

  const bool is_buffer = source_type.is_buffer_view();
  if (is_buffer && target_type.kind != ast::TypeKind::Object)
    return convert(buffer_contents(source), source_type.element, to);
  const ir::Type& lowered_source = b_.types()[type(from)];
  if (lowered_source.is_numeric() && b_.types()[target].is_numeric()) return convert_numeric(b_, source, target);

  if (lowered_source.kind == ir::TypeKind::Array && b_.types()[target].kind == ir::TypeKind::Array &&
      lowered_source.count == ir::Type::kUnbounded) {
    const Value leading = b_.variable(target);
    for (uint32_t i = 0; i < target_type.count; ++i) {
      const Value element = b_.access(source, i);
      b_.copy(b_.access(leading, i), element);
    }
    return leading;
  }

  Flattener flattener(program_, b_);
  if (lowered_source.is_numeric() && lowered_source.components() == 1) {
    flattener.repeat(source);
  } else {
    if (sema::flat_count(ast_, to) == 1) flattener.read_whole_integers();
    flattener.add(source, from);
  }
  return flattener.build(to);
}

// The qualifier belongs to the variable, field or function that a resource comes from, whatever was assigned to it.
Value FunctionLowering::make_coherent(Value resource, ir::Flags coherence) {
  if (b_.type(resource).kind != ir::TypeKind::Object) return resource;
  const ir::Inst* bound = b_.body().match(resource, ir::Op::Handle);
  ir::Flags own = resource.is_inst() ? b_.body()[resource.inst()].flags : 0;
  if (bound != nullptr) {
    const iface::Resource& declared = program_.module.resources[bound->imm];
    own =
        coherence_of({.globally_coherent = declared.globally_coherent, .reorder_coherent = declared.reorder_coherent});
  }
  if ((coherence & ~own) == 0) return resource;
  return b_.emit(ir::Op::Coherent, b_.type_of(resource), {resource}, {.flags = coherence});
}

Value FunctionLowering::construct(const ast::Expr& expr) {
  Flattener flattener(program_, b_);
  // An aggregate is read only when the result is built, so it is copied if a later operand may change it.
  size_t last_writer = 0;
  if (std::ranges::any_of(expr.operands, [&](ast::ExprId operand) { return has_aggregate_type(operand); })) {
    last_writer = expr.operands.size() - 1;
    while (last_writer != 0 && !may_write(ast_, expr.operands[last_writer])) --last_writer;
  }
  for (size_t i = 0; i < expr.operands.size(); ++i) {
    const ast::ExprId operand = expr.operands[i];
    const Value source = evaluate(operand);
    flattener.add(i < last_writer && has_aggregate_type(operand) ? copy_of(source) : source, ast_.exprs[operand].type);
  }
  locate(expr.loc);
  return flattener.build(expr.type);
}

// `(float[2])array = source` replaces only the leading components.
FunctionLowering::Update FunctionLowering::assign_through_cast(const ast::Expr& cast, Value source) {
  const Value destination = address(cast.operands[0]);
  locate(cast.loc);
  Flattener flattener(program_, b_);
  flattener.add(source, cast.type);
  flattener.overwrite(destination, ast_.exprs[cast.operands[0]].type);
  note_write(destination);
  return {.place = is_aggregate(ast_.types[cast.type]) ? Place::memory(source) : Place::value(source), .after = source};
}

}  // namespace sheen::lower
