#include "lower/intrinsics/emitter.h"

namespace sheen::lower::intrinsics {

Value Emitter::undefined_result() const {
  const bool has_value = call.result_type != Types::kVoid && !call.result_pointer;
  return has_value ? builder.constants().undefined(call.result_type) : Value();
}

void Emitter::set(size_t i, Value value) const {
  const Value pointer = argument(i);
  if (pointer) builder.store(pointer, builder.convert(value, builder.types()[builder.pointee(pointer)].scalar));
}

void Emitter::write(Value place, Value argument) const {
  if (is_pointer(argument)) {
    builder.copy(place, argument);
  } else {
    builder.store(place, argument);
  }
}

Value Emitter::each_row(Op op, ir::Extras extras) const {
  return by_rows(call.result_type, call.arguments, [&](TypeId type, std::span<const Value> operands) {
    return builder.emit(op, type, operands, extras);
  });
}

Values Emitter::row_of(std::span<const Value> operands, uint32_t i) const {
  Values row(operands);
  for (Value& operand : row) {
    if (operand && builder.type(operand).kind == TypeKind::Matrix) operand = builder.extract(operand, i);
  }
  return row;
}

Value Emitter::reduce(Op op, Value booleans) const {
  const ir::Type& type = builder.type(booleans);
  if (type.kind == TypeKind::Scalar) return booleans;
  if (type.kind == TypeKind::Vector) return builder.emit(op, Types::kBool, {booleans});
  Value combined = builder.extract(booleans, 0);
  for (uint32_t i = 1; i < type.rows; ++i) {
    combined = builder.binary(op == Op::Any ? Op::Or : Op::And, combined, builder.extract(booleans, i));
  }
  return reduce(op, combined);
}

Value Emitter::transposed(Value matrix) const {
  const ir::Type& type = builder.type(matrix);
  const TypeId result = builder.types().matrix(type.scalar, type.columns, type.rows);
  if (is_float(type.scalar) && type.rows > 1 && type.columns > 1) return builder.emit(Op::Transpose, result, {matrix});
  const Values from = builder.components(matrix);
  Values to;
  for (uint32_t column = 0; column < type.columns; ++column) {
    for (uint32_t row = 0; row < type.rows; ++row) to.push_back(from[row * type.columns + column]);
  }
  return builder.from_components(result, to);
}

}  // namespace sheen::lower::intrinsics
