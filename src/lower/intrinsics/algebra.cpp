// Operations across the components of vectors and matrices.

#include "lower/intrinsics/emitter.h"

namespace sheen::lower::intrinsics {
namespace {

constexpr Direct kVectorOps[] = {
    {Intrinsic::Normalize, Op::Normalize}, {Intrinsic::VectorLength, Op::Length}, {Intrinsic::Cross, Op::Cross},
    {Intrinsic::Distance, Op::Distance},   {Intrinsic::Reflect, Op::Reflect},     {Intrinsic::Refract, Op::Refract},
};

Value dot(ir::Builder& b, Value x, Value y) {
  const ir::Type& type = b.type(x);
  return type.kind == TypeKind::Scalar ? b.binary(Op::Mul, x, y)
                                       : b.emit(Op::Dot, b.types().scalar(type.scalar), {x, y});
}

bool suits_matrix_instructions(const ir::Type& type) {
  return is_float(type.scalar) && type.columns > 1 && (type.kind == TypeKind::Vector || type.rows > 1);
}

// Multiplies component by component. A vector is a row on the left, and a column on the right.
Value spelt_out_product(const Emitter& emit, Value left, Value right) {
  ir::Builder& b = emit.builder;
  const Values x = b.components(left);
  const Values y = b.components(right);
  const size_t inner = b.type(left).columns;
  const size_t columns = y.size() / inner;
  Values products;
  for (size_t row = 0; row < x.size(); row += inner) {
    for (size_t column = 0; column < columns; ++column) {
      Value sum = b.binary(Op::Mul, x[row], y[column]);
      for (size_t k = 1; k < inner; ++k)
        sum = b.emit(Op::Mad, b.type_of(sum), {x[row + k], y[k * columns + column], sum});
      products.push_back(sum);
    }
  }
  return b.from_components(emit.call.result_type, products);
}

Value multiply(const Emitter& emit) {
  ir::Builder& b = emit.builder;
  const Value left = emit.argument(0);
  const Value right = emit.argument(1);
  const ir::Type& x = b.type(left);
  const ir::Type& y = b.type(right);
  const TypeId result = emit.call.result_type;
  if ((x.kind == TypeKind::Scalar && b.type_of(right) == result) ||
      (y.kind == TypeKind::Scalar && b.type_of(left) == result)) {
    return emit.by_rows(result, emit.call.arguments, [&](TypeId type, std::span<const Value> row) {
      const auto widened = [&](Value value) { return b.type_of(value) == type ? value : b.splat(type, value); };
      const Value first = widened(row[0]);
      return b.binary(Op::Mul, first, widened(row[1]));
    });
  }
  if (x.kind == TypeKind::Vector && y.kind == TypeKind::Vector) return dot(b, left, right);
  if (suits_matrix_instructions(x) && suits_matrix_instructions(y)) return emit.whole(Op::MatMul);
  return spelt_out_product(emit, left, right);
}

Value face_forward(const Emitter& emit) {
  ir::Builder& b = emit.builder;
  const Value facing = dot(b, emit.argument(1), emit.argument(2));
  const Value is_front = b.compare(Op::Lt, facing, emit.real(facing, 0));
  return b.select(is_front, emit.argument(0), b.unary(Op::Neg, emit.argument(0)));
}

// Ambient, diffuse and specular coefficients, and one.
Value lighting(const Emitter& emit) {
  ir::Builder& b = emit.builder;
  const Value n_dot_l = emit.argument(0);
  const Value n_dot_h = emit.argument(1);
  const Value zero = emit.real(n_dot_l, 0);
  const Value one = emit.real(n_dot_l, 1);
  const Value is_unlit = b.compare(Op::Lt, n_dot_l, zero);
  const Value is_dull = b.binary(Op::Or, is_unlit, b.compare(Op::Lt, n_dot_h, zero));
  const Value highlight = b.binary(Op::Pow, n_dot_h, emit.argument(2));
  return b.construct(emit.call.result_type,
                     Values{one, b.select(is_unlit, zero, n_dot_l), b.select(is_dull, zero, highlight), one});
}

Value distance_vector(const Emitter& emit) {
  ir::Builder& b = emit.builder;
  const Values x = b.components(emit.argument(0));
  const Values y = b.components(emit.argument(1));
  return b.construct(emit.call.result_type, Values{emit.integer(x[0], 1), b.binary(Op::Mul, x[1], y[1]), x[2], y[3]});
}

}  // namespace

Value lower_algebra(const Emitter& emit) {
  ir::Builder& b = emit.builder;
  const Value first = emit.argument(0);
  switch (emit.call.intrinsic) {
    case Intrinsic::Dot: return dot(b, first, emit.argument(1));
    case Intrinsic::Mul: return multiply(emit);
    case Intrinsic::All: return emit.reduce(Op::All, first);
    case Intrinsic::Any: return emit.reduce(Op::Any, first);
    case Intrinsic::Determinant: return b.type(first).rows == 1 ? b.components(first)[0] : emit.whole(Op::Determinant);
    case Intrinsic::Dst: return distance_vector(emit);
    case Intrinsic::FaceForward: return face_forward(emit);
    case Intrinsic::Lit: return lighting(emit);
    case Intrinsic::Transpose: return emit.transposed(first);
    default: return emit.whole(find_row(kVectorOps, emit.call.intrinsic)->op);
  }
}

}  // namespace sheen::lower::intrinsics
