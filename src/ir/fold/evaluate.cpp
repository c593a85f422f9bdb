// Operations on constants. Floats are computed as doubles and rounded once, which gives the correctly rounded
// result of the basic operations, and hides the last-place differences among C libraries for the rest.

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>

#include "base/half.h"
#include "ir/expand.h"
#include "ir/fold/folder.h"
#include "ir/number.h"

namespace sheen::ir {
namespace {

using Bits = std::optional<uint64_t>;
using Inputs = std::array<uint64_t, 3>;

constexpr uint64_t kNoBitFound = UINT32_MAX;

template <typename Number>
bool compare(Op op, Number a, Number b) {
  switch (op) {
    case Op::Eq: return a == b;
    case Op::Ne: return a != b;
    case Op::Lt: return a < b;
    case Op::Le: return a <= b;
    case Op::Gt: return a > b;
    default: return a >= b;
  }
}

// A NaN loses to a number.
double minimum(double a, double b) { return a < b || std::isnan(b) ? a : b; }
double maximum(double a, double b) { return a >= b || std::isnan(b) ? a : b; }

// F32ToF16 is left to the GPU, since they round it in different ways.
std::optional<double> compute(Op op, double a, double b, double c) {
  switch (op) {
    case Op::Convert: return a;
    case Op::Add: return a + b;
    case Op::Sub: return a - b;
    case Op::Mul: return a * b;
    case Op::Div: return a / b;
    case Op::Rem:
    case Op::Fmod: return std::fmod(a, b);
    case Op::Min: return minimum(a, b);
    case Op::Max: return maximum(a, b);
    case Op::Saturate: return a > 0 ? minimum(a, 1) : 0;
    case Op::Fma: return std::fma(a, b, c);
    case Op::Floor: return std::floor(a);
    case Op::Ceil: return std::ceil(a);
    case Op::Round: return std::nearbyint(a);
    case Op::Trunc: return std::trunc(a);
    case Op::Frac: return a - std::floor(a);
    case Op::Sqrt: return std::sqrt(a);
    case Op::Rsqrt: return 1 / std::sqrt(a);
    case Op::Exp: return std::exp(a);
    case Op::Exp2: return std::exp2(a);
    case Op::Log: return std::log(a);
    case Op::Log2: return std::log2(a);
    case Op::Pow: return std::pow(a, b);
    case Op::Sin: return std::sin(a);
    case Op::Cos: return std::cos(a);
    case Op::Tan: return std::tan(a);
    case Op::Asin: return std::asin(a);
    case Op::Acos: return std::acos(a);
    case Op::Atan: return std::atan(a);
    case Op::Atan2: return std::atan2(a, b);
    case Op::Sinh: return std::sinh(a);
    case Op::Cosh: return std::cosh(a);
    case Op::Tanh: return std::tanh(a);
    default: return std::nullopt;
  }
}

double smallest_normal(Scalar scalar) {
  if (storage_bits(scalar) == 16) return std::ldexp(1.0, kHalfMinExponent);
  return storage_bits(scalar) == 32 ? std::numeric_limits<float>::min() : std::numeric_limits<double>::min();
}

Bits evaluate_float(Op op, Scalar result, Scalar scalar, const Inputs& in) {
  const double a = to_real(scalar, in[0]);
  const double b = to_real(scalar, in[1]);
  if (is_comparison(op)) return compare(op, a, b);
  switch (op) {
    case Op::Neg: return in[0] ^ sign_bit(scalar);
    case Op::Abs: return in[0] & ~sign_bit(scalar);
    case Op::IsNan: return std::isnan(a);
    case Op::IsInf: return std::isinf(a);
    case Op::IsFinite: return std::isfinite(a);
    case Op::IsNormal: return std::isfinite(a) && std::fabs(a) >= smallest_normal(scalar);
    default: break;
  }
  const std::optional<double> number = compute(op, a, b, to_real(scalar, in[2]));
  return number ? Bits(from_real(result, *number)) : std::nullopt;
}

Bits divide(Op op, Scalar scalar, uint64_t a, uint64_t b) {
  if (b == 0) return std::nullopt;
  if (!is_signed(scalar)) return op == Op::Div ? a / b : a % b;
  if (a == sign_bit(scalar) && b == all_ones(scalar)) return std::nullopt;
  const int64_t dividend = to_integer(scalar, a);
  const int64_t divisor = to_integer(scalar, b);
  return static_cast<uint64_t>(op == Op::Div ? dividend / divisor : dividend % divisor);
}

uint64_t reverse_bits(uint64_t bits, uint32_t width) {
  uint64_t reversed = 0;
  for (uint32_t bit = 0; bit < width; ++bit) reversed = reversed << 1 | (bits >> bit & 1);
  return reversed;
}

// The sum of the absolute differences of the bytes, where the reference's are not zero.
uint64_t masked_difference(uint64_t reference, uint64_t source) {
  uint64_t sum = 0;
  for (; reference != 0; reference >>= 8, source >>= 8) {
    const uint64_t a = reference & 0xFF;
    const uint64_t b = source & 0xFF;
    if (a != 0) sum += std::max(a, b) - std::min(a, b);
  }
  return sum;
}

int64_t byte_of(uint64_t packed, uint32_t position, Scalar as) {
  const auto byte = static_cast<uint8_t>(packed >> (8 * position));
  return is_signed(as) && byte >= 0x80 ? byte - 0x100 : byte;
}

uint64_t dot_of_bytes(Scalar result, uint64_t a, uint64_t b) {
  int64_t sum = 0;
  for (uint32_t byte = 0; byte < 4; ++byte) sum += byte_of(a, byte, result) * byte_of(b, byte, result);
  return static_cast<uint64_t>(sum);
}

// The result is not yet cut to its width.
Bits evaluate_integer(Op op, Scalar result, Scalar scalar, const Inputs& in) {
  const auto [a, b, c] = in;
  const int64_t wide = to_integer(scalar, a);
  const auto holds = [&](Op comparison) {
    return is_signed(scalar) ? compare(comparison, wide, to_integer(scalar, in[1])) : compare(comparison, in[0], in[1]);
  };
  const uint64_t count = b % storage_bits(scalar);
  const bool is_negative = is_signed(scalar) && wide < 0;
  if (is_comparison(op)) return holds(op);
  switch (op) {
    case Op::Convert: return is_signed(scalar) ? from_signed(result, wide) : from_unsigned(result, a);
    case Op::Add: return a + b;
    case Op::Sub: return a - b;
    case Op::Mul: return a * b;
    case Op::Div:
    case Op::Rem: return divide(op, scalar, a, b);
    case Op::Neg: return 0 - a;
    case Op::And: return a & b;
    case Op::Or: return a | b;
    case Op::Xor: return a ^ b;
    case Op::Not: return ~a;
    case Op::Shl: return a << count;
    case Op::Shr: return is_signed(scalar) ? static_cast<uint64_t>(wide >> count) : a >> count;
    case Op::Abs: return is_negative ? 0 - a : a;
    case Op::Min: return holds(Op::Lt) ? a : b;
    case Op::Max: return holds(Op::Lt) ? b : a;
    case Op::ReverseBits: return reverse_bits(a, storage_bits(scalar));
    case Op::CountBits: return std::popcount(a);
    case Op::FirstBitLow: return a == 0 ? kNoBitFound : static_cast<uint64_t>(std::countr_zero(a));
    case Op::FirstBitHigh: return static_cast<uint64_t>(63 - std::countl_zero(is_negative ? a ^ all_ones(scalar) : a));
    case Op::F16ToF32: return from_real(result, half_to_double(static_cast<uint16_t>(a)));
    case Op::MakeDouble: return b << 32 | a;
    case Op::Msad: return std::min<uint64_t>(masked_difference(a, b) + c, UINT32_MAX);
    case Op::Dot4AddPacked: return dot_of_bytes(result, a, b) + c;
    default: return std::nullopt;
  }
}

Bits evaluate_lane(Op op, Scalar result, Scalar scalar, const Inputs& in) {
  if (op == Op::Bitcast || op == Op::NonUniform) return in[0];
  return is_float(scalar) ? evaluate_float(op, result, scalar, in) : evaluate_integer(op, result, scalar, in);
}

class Evaluator {
 public:
  Evaluator(Builder& builder, Op op, TypeId type, std::span<const Value> operands)
      : builder_(builder),
        constants_(builder.constants()),
        op_(op),
        type_(type),
        shape_(builder.types()[type]),
        operands_(operands) {}

  Value lane_by_lane() {
    const Scalar scalar = builder_.type(operands_[0]).scalar;
    return result([&](uint32_t lane) {
      Inputs in{};
      for (size_t at = 0; at < operands_.size(); ++at) in[at] = bits(at, lane);
      return evaluate_lane(op_, shape_.scalar, scalar, in);
    });
  }

  Value halves_of(uint64_t wide) {
    return result([wide](uint32_t lane) { return Bits(wide >> (32 * lane)); });
  }

  Value unpack() {
    return result([&](uint32_t lane) { return Bits(byte_of(bits(0), lane, shape_.scalar)); });
  }

  Value pack(PackMode mode) {
    uint64_t packed = 0;
    for (uint32_t lane = 0; lane < 4; ++lane) {
      int64_t number = to_integer(builder_.type(operands_[0]).scalar, bits(0, lane));
      if (mode == PackMode::ClampUnsigned) number = std::clamp<int64_t>(number, 0, UINT8_MAX);
      if (mode == PackMode::ClampSigned) number = std::clamp<int64_t>(number, INT8_MIN, INT8_MAX);
      packed |= static_cast<uint64_t>(number & 0xFF) << (8 * lane);
    }
    return constants_.from_bits(type_, packed);
  }

  // In terms of simpler operations, each of which folds.
  Value expanded() {
    std::array<Lanes, 3> lanes;
    for (size_t at = 0; at < operands_.size(); ++at) lanes[at].append(builder_.components(operands_[at]));
    return builder_.from_components(type_, expand(builder_, op_, builder_.type(operands_[0]).columns, lanes));
  }

  // Zero where it is undefined.
  uint64_t bits(size_t operand, uint32_t lane = 0) {
    return constants_[constants_.member(operands_[operand], lane)].bits;
  }

 private:
  template <typename EvaluateLane>
  Value result(EvaluateLane evaluate_one) {
    const TypeId scalar = shape_.kind == TypeKind::Scalar ? type_ : builder_.types().scalar(shape_.scalar);
    Values lanes;
    for (uint32_t lane = 0; lane < shape_.columns; ++lane) {
      const Bits value = evaluate_one(lane);
      if (!value) return {};
      lanes.push_back(constants_.from_bits(scalar, *value));
    }
    return scalar == type_ ? lanes[0] : constants_.composite(type_, lanes);
  }

  Builder& builder_;
  Constants& constants_;
  Op op_;
  TypeId type_;
  const Type& shape_;
  std::span<const Value> operands_;
};

}  // namespace

Value evaluate(Builder& builder, Op op, TypeId type, std::span<const Value> operands, uint16_t mode) {
  Evaluator evaluator(builder, op, type, operands);
  switch (op) {
    case Op::SplitDouble: return evaluator.halves_of(evaluator.bits(0));
    case Op::AddCarry: return evaluator.halves_of(evaluator.bits(0) + evaluator.bits(1));
    case Op::Pack4x8: return evaluator.pack(static_cast<PackMode>(mode));
    case Op::Unpack4x8: return evaluator.unpack();
    case Op::Msad:
    case Op::Dot4AddPacked: return evaluator.lane_by_lane();
    default: break;
  }
  if (has_trait(op, kLanewise)) {
    if (const Value value = evaluator.lane_by_lane()) return value;
  }
  return can_expand(op) ? evaluator.expanded() : Value();
}

}  // namespace sheen::ir
