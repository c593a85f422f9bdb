#include "ir/expand.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

namespace sheen::ir {
namespace {

// Each step is a statement of its own or has one operand that emits, since C++ leaves the order of arguments
// open, and every compiler's build must write the same code.
class Expander {
 public:
  Expander(Builder& builder, TypeId scalar, size_t lanes)
      : builder_(builder), type_(scalar), scalar_(builder.types()[scalar].scalar), lanes_(lanes) {}

  Value lane(Op op, Value a, Value b, Value c) {
    switch (op) {
      case Op::Abs: return binary(Op::Max, a, unary(Op::Neg, a));
      case Op::Sign: return sign(a);
      case Op::Clamp: return binary(Op::Min, binary(Op::Max, a, b), c);
      case Op::Mad: return add(mul(a, b), c);
      case Op::Exp: return unary(Op::Exp2, mul(a, number(std::numbers::log2e)));
      case Op::Log: return mul(unary(Op::Log2, a), number(std::numbers::ln2));
      case Op::Pow: return power(a, b);
      case Op::Atan2: return atan2(a, b);
      case Op::Fmod: return fmod(a, b);
      case Op::Lerp: return add(a, mul(c, sub(b, a)));
      case Op::Step: return builder_.emit(Op::Select, type_, {less(b, a), number(0), number(1)});
      default: return smoothstep(a, b, c);
    }
  }

  Value dot(const Lanes& a, const Lanes& b) {
    const auto is_constant = [](const Lanes& lanes) {
      return std::all_of(lanes.begin(), lanes.end(), [](Value value) { return value.is_constant(); });
    };
    if (a.size() == 1 || !is_float(scalar_) || scalar_ == Scalar::Float64 || (is_constant(a) && is_constant(b))) {
      return sum_of_products(a.data(), b.data(), a.size(), 1);
    }
    const TypeId vector = builder_.types().vector(scalar_, static_cast<uint32_t>(a.size()));
    const Value left = builder_.construct(vector, a);
    return builder_.emit(Op::Dot, type_, {left, builder_.construct(vector, b)});
  }

  Value length(const Lanes& a) { return a.size() == 1 ? unary(Op::Abs, a[0]) : unary(Op::Sqrt, dot(a, a)); }

  Lanes difference(Lanes a, const Lanes& b) {
    for (size_t at = 0; at < a.size(); ++at) a[at] = sub(a[at], b[at]);
    return a;
  }

  Lanes normalize(const Lanes& a) { return scaled(a, unary(Op::Rsqrt, dot(a, a))); }

  Lanes cross(const Lanes& a, const Lanes& b) {
    return {determinant(a[1], a[2], b[1], b[2]), determinant(a[2], a[0], b[2], b[0]),
            determinant(a[0], a[1], b[0], b[1])};
  }

  Lanes reflect(const Lanes& incident, const Lanes& normal) {
    const Value cosine = dot(incident, normal);
    return difference(incident, scaled(normal, mul(cosine, number(2))));
  }

  Lanes refract(const Lanes& incident, const Lanes& normal, Value eta) {
    const Value one = number(1);
    const Value zero = number(0);
    const Value cosine = dot(incident, normal);
    const Value sine_squared = sub(one, mul(cosine, cosine));
    const Value radicand = sub(one, mul(mul(eta, eta), sine_squared));
    const Value refracts = builder_.compare(Op::Ge, radicand, zero);
    const Value root = unary(Op::Sqrt, radicand);
    const Lanes bend = scaled(normal, add(mul(eta, cosine), root));
    Lanes result = difference(scaled(incident, eta), bend);
    for (Value& value : result) value = builder_.select(refracts, value, zero);
    return result;
  }

  Value reduce(Op op, const Lanes& a) {
    Value result = a[0];
    for (size_t at = 1; at < a.size(); ++at) result = binary(op, result, a[at]);
    return result;
  }

  Lanes product(const Lanes& a, const Lanes& b, size_t inner) {
    const size_t columns = b.size() / inner;
    Lanes result;
    for (size_t row = 0; row < a.size() / inner; ++row) {
      for (size_t column = 0; column < columns; ++column) {
        result.push_back(sum_of_products(&a[row * inner], &b[column], inner, columns));
      }
    }
    return result;
  }

  // By cofactors along the first row. Value numbering shares the minors.
  Value determinant(const Lanes& matrix, size_t size) {
    if (size == 1) return matrix[0];
    Value result;
    for (size_t column = 0; column < size; ++column) {
      Lanes minor;
      for (size_t at = size; at < matrix.size(); ++at) {
        if (at % size != column) minor.push_back(matrix[at]);
      }
      const Value term = mul(matrix[column], determinant(minor, size - 1));
      result = column == 0 ? term : binary(column % 2 == 0 ? Op::Add : Op::Sub, result, term);
    }
    return result;
  }

 private:
  Value number(double value) { return builder_.constants().real(type_, value); }
  Value unary(Op op, Value a) { return builder_.emit(op, type_, {a}); }
  Value binary(Op op, Value a, Value b) { return builder_.emit(op, type_, {a, b}); }
  Value add(Value a, Value b) { return binary(Op::Add, a, b); }
  Value sub(Value a, Value b) { return binary(Op::Sub, a, b); }
  Value mul(Value a, Value b) { return binary(Op::Mul, a, b); }
  Value less(Value a, Value b) { return builder_.compare(Op::Lt, a, b); }

  Lanes scaled(Lanes a, Value factor) {
    for (Value& value : a) value = mul(value, factor);
    return a;
  }

  Value determinant(Value a, Value b, Value c, Value d) {
    const Value diagonal = mul(a, d);
    return sub(diagonal, mul(b, c));
  }

  Value sum_of_products(const Value* a, const Value* b, size_t count, size_t b_stride) {
    Value sum = mul(a[0], b[0]);
    for (size_t at = 1; at < count; ++at) sum = builder_.emit(Op::Mad, type_, {a[at], b[at * b_stride], sum});
    return sum;
  }

  Value sign(Value a) {
    const Value zero = number(0);
    const Value is_positive = less(zero, a);
    if (is_unsigned(scalar_)) return builder_.convert(is_positive, scalar_);
    const Scalar integer = is_float(scalar_) ? Scalar::Int32 : scalar_;
    const Value above = builder_.convert(is_positive, integer);
    return builder_.convert(builder_.binary(Op::Sub, above, builder_.convert(less(a, zero), integer)), scalar_);
  }

  // A square is a product, which unlike the logarithm takes a negative base. Shaders rely on DXC doing so.
  Value power(Value base, Value exponent) {
    const std::optional<double> known = builder_.constants().as_real(builder_.constants().splat_of(exponent));
    if (!known || !is_product(*known)) return unary(Op::Exp2, mul(unary(Op::Log2, base), exponent));
    const Value product = whole_power(base, static_cast<uint32_t>(std::abs(*known)));
    return *known < 0 ? binary(Op::Div, number(1), product) : product;
  }

  // Only a product has a value for a negative base. HLSL 2016 follows FXC, which takes one wherever that needs no more
  // instructions, if each multiplication serves all the lanes.
  bool is_product(double exponent) const {
    if (!builder_.module().context.options.language.follows_fxc()) return exponent == 2;
    if (std::abs(exponent) > INT32_MAX || exponent != std::trunc(exponent)) return false;
    const auto count = static_cast<uint32_t>(std::abs(exponent));
    const int multiplications = static_cast<int>(std::bit_width(count)) + std::popcount(count) - 2;
    return multiplications <= static_cast<int>(exponent < 0 ? lanes_ : 2 * lanes_) + 1;
  }

  Value whole_power(Value base, uint32_t exponent) {
    if (exponent <= 1) return exponent == 0 ? number(1) : base;
    const Value root = whole_power(base, exponent / 2);
    const Value square = mul(root, root);
    return exponent % 2 == 0 ? square : mul(square, base);
  }

  Value atan2(Value y, Value x) {
    const Value zero = number(0);
    const Value angle = unary(Op::Atan, binary(Op::Div, y, x));
    const Value is_below = less(y, zero);
    const auto toward_y = [&](double turn) {
      const Value up = number(turn);
      return builder_.select(is_below, number(-turn), up);
    };
    const Value opposite = add(angle, toward_y(std::numbers::pi));
    const Value off_axis = builder_.select(less(x, zero), opposite, angle);
    const Value on_axis = toward_y(std::numbers::pi / 2);
    return builder_.select(builder_.compare(Op::Eq, x, zero), on_axis, off_axis);
  }

  Value fmod(Value a, Value b) {
    const Value quotient = binary(Op::Div, a, b);
    const Value fraction = unary(Op::Frac, unary(Op::Abs, quotient));
    const Value negated = unary(Op::Neg, fraction);
    return mul(builder_.select(builder_.compare(Op::Ge, quotient, number(0)), fraction, negated), b);
  }

  Value smoothstep(Value low, Value high, Value x) {
    const Value range = sub(high, low);
    const Value t = unary(Op::Saturate, binary(Op::Div, sub(x, low), range));
    const Value twice = mul(t, number(2));
    const Value slope = sub(number(3), twice);
    return mul(mul(t, t), slope);
  }

  Builder& builder_;
  TypeId type_;
  Scalar scalar_;
  size_t lanes_;
};

Lanes transposed(const Lanes& matrix, size_t columns) {
  Lanes result;
  for (size_t column = 0; column < columns; ++column) {
    for (size_t at = column; at < matrix.size(); at += columns) result.push_back(matrix[at]);
  }
  return result;
}

}  // namespace

Lanes expand(Builder& builder, Op op, uint32_t columns, const std::array<Lanes, 3>& operands) {
  const auto& [a, b, c] = operands;
  Expander expander(builder, builder.type_of(a[0]), a.size());
  switch (op) {
    case Op::Dot: return {expander.dot(a, b)};
    case Op::Cross: return expander.cross(a, b);
    case Op::Length: return {expander.length(a)};
    case Op::Distance: return {expander.length(expander.difference(a, b))};
    case Op::Normalize: return expander.normalize(a);
    case Op::Reflect: return expander.reflect(a, b);
    case Op::Refract: return expander.refract(a, b, c[0]);
    case Op::Any: return {expander.reduce(Op::Or, a)};
    case Op::All: return {expander.reduce(Op::And, a)};
    case Op::MatMul: return expander.product(a, b, columns);
    case Op::Transpose: return transposed(a, columns);
    case Op::Determinant: return {expander.determinant(a, columns)};
    default: break;
  }
  Lanes result;
  for (size_t at = 0; at < a.size(); ++at) {
    result.push_back(expander.lane(op, a[at], b.empty() ? Value() : b[at], c.empty() ? Value() : c[at]));
  }
  return result;
}

}  // namespace sheen::ir
