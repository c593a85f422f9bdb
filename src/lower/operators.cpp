#include "lower/operators.h"

#include <array>

namespace sheen::lower {
namespace {

using ast::Operator;
using ir::Builder;
using ir::Op;
using ir::TypeKind;
using ir::Value;

Op binary_op_of(Operator op) {
  switch (op) {
    case Operator::Add: return Op::Add;
    case Operator::Subtract: return Op::Sub;
    case Operator::Multiply: return Op::Mul;
    case Operator::Divide: return Op::Div;
    case Operator::Remainder: return Op::Rem;
    case Operator::ShiftLeft: return Op::Shl;
    case Operator::ShiftRight: return Op::Shr;
    case Operator::BitXor: return Op::Xor;
    case Operator::Less: return Op::Lt;
    case Operator::Greater: return Op::Gt;
    case Operator::LessEqual: return Op::Le;
    case Operator::GreaterEqual: return Op::Ge;
    case Operator::Equal: return Op::Eq;
    case Operator::NotEqual: return Op::Ne;
    case Operator::BitAnd:
    case Operator::LogicalAnd: return Op::And;
    default: return Op::Or;
  }
}

template <typename MakeRow>
Value by_rows(Builder& b, Value shape, MakeRow make_row) {
  const ir::Type& matrix = b.type(shape);
  ir::Values rows;
  for (uint32_t row = 0; row < matrix.rows; ++row) rows.push_back(make_row(row));
  return b.construct(b.types().matrix(b.type(rows[0]).scalar, matrix.rows, matrix.columns), rows);
}

// HLSL uses only as many bits of a shift count as the width needs.
Value mask_shift_count(Builder& b, Value count) {
  const Scalar scalar = b.type(count).scalar;
  const bool is_narrow = is_min_precision(scalar) && b.module().context.target.narrows_min_precision;
  const uint32_t width = is_narrow ? 16 : storage_bits(scalar);
  return b.binary(Op::And, count, b.constants().integer(b.type_of(count), width - 1));
}

bool takes_booleans(Op op) { return op == Op::And || op == Op::Or || op == Op::Xor || op == Op::Eq || op == Op::Ne; }

}  // namespace

Value apply_unary(Builder& builder, Operator op, Value operand) {
  if (op == Operator::Plus) return operand;
  const ir::Type& type = builder.type(operand);
  if (type.kind == TypeKind::Matrix) {
    return by_rows(builder, operand,
                   [&](uint32_t row) { return apply_unary(builder, op, builder.extract(operand, row)); });
  }
  if (type.scalar == Scalar::Bool && op != Operator::LogicalNot) {
    return builder.convert(apply_unary(builder, op, builder.convert(operand, Scalar::Int32)), Scalar::Bool);
  }
  return builder.unary(op == Operator::Negate ? Op::Neg : Op::Not, operand);
}

Value apply_binary(Builder& builder, Operator op, Value left, Value right) {
  const ir::Type& type = builder.type(left);
  if (type.kind == TypeKind::Matrix) {
    return by_rows(builder, left, [&](uint32_t row) {
      const Value left_row = builder.extract(left, row);
      return apply_binary(builder, op, left_row, builder.extract(right, row));
    });
  }
  const Op opcode = binary_op_of(op);
  if (type.scalar == Scalar::Bool && !takes_booleans(opcode)) {
    left = builder.convert(left, Scalar::Int32);
    return builder.convert(apply_binary(builder, op, left, builder.convert(right, Scalar::Int32)), Scalar::Bool);
  }
  if (is_comparison(op)) return builder.compare(opcode, left, right);
  if (opcode == Op::Shl || opcode == Op::Shr) right = mask_shift_count(builder, right);
  return builder.binary(opcode, left, right);
}

Value apply_select(Builder& builder, Value condition, Value if_true, Value if_false) {
  if (builder.type(if_true).kind != TypeKind::Matrix) return builder.select(condition, if_true, if_false);
  const bool is_uniform = builder.type(condition).kind == TypeKind::Scalar;
  return by_rows(builder, if_true, [&](uint32_t row) {
    const std::array operands{is_uniform ? condition : builder.extract(condition, row), builder.extract(if_true, row),
                              builder.extract(if_false, row)};
    return builder.select(operands[0], operands[1], operands[2]);
  });
}

Value convert_numeric(Builder& builder, Value value, ir::TypeId to) {
  if (builder.type_of(value) == to) return value;
  const ir::Type& source = builder.type(value);
  const ir::Type& target = builder.types()[to];
  if (source.kind == target.kind && source.rows == target.rows && source.columns == target.columns) {
    return builder.convert(value, target.scalar);
  }
  if (source.components() == 1) return builder.splat(to, builder.convert(builder.extract(value, 0), target.scalar));

  SmallVector<uint32_t, 4> columns;
  for (uint32_t column = 0; column < target.columns; ++column) columns.push_back(column);
  if (source.kind == TypeKind::Vector && target.kind != TypeKind::Matrix) {
    return builder.convert(builder.swizzle(value, columns), target.scalar);
  }
  if (source.kind == TypeKind::Matrix && target.kind == TypeKind::Matrix && source.rows >= target.rows &&
      source.columns >= target.columns) {
    ir::Values rows;
    for (uint32_t row = 0; row < target.rows; ++row) {
      rows.push_back(builder.convert(builder.swizzle(builder.extract(value, row), columns), target.scalar));
    }
    return builder.construct(to, rows);
  }
  ir::Values scalars = builder.components(value);
  scalars.resize(target.components());
  return builder.convert(builder.from_components(builder.types().with_scalar(to, source.scalar), scalars),
                         target.scalar);
}

}  // namespace sheen::lower
