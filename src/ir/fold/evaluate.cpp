// Operations on constants. Floats are computed as doubles and rounded once, which gives the correctly rounded
// result of the basic operations, and hides the last-place differences among C libraries for the rest.
//
// The last column of ir/ops.def says how one component of the result comes from `a`, `b` and `c`, the operands'
// components, or from `in`, which holds all there is to know:
//
//   REAL(expression)    if the operands are floats, given as doubles. The number is converted to the result's type.
//   WHOLE(expression)   if they are integers or booleans, given as bits. The bits are cut to the result's width.
//   BITS(expression)    as WHOLE, for operands of any type.

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <compare>
#include <limits>

#include "base/half.h"
#include "ir/expand.h"
#include "ir/fold/folder.h"
#include "ir/number.h"

namespace sheen::ir {
namespace {

// None if the operation would trap.
using Bits = std::optional<uint64_t>;

struct Inputs {
  Constants& constants;
  std::span<const Value> operands;
  Scalar scalar;  // Of the first operand.
  Scalar result;
  uint16_t mode;
  uint32_t lane = 0;  // Of the result.
  std::array<uint64_t, 3> bits{};

  // A scalar serves every lane, and what is undefined reads as zero.
  uint64_t component(size_t operand, uint32_t position) const {
    return constants[constants.member(operands[operand], position)].bits;
  }
  double real(size_t operand) const { return to_real(scalar, bits[operand]); }
  int64_t integer(size_t operand) const { return to_integer(scalar, bits[operand]); }
  bool is_negative() const { return is_signed(scalar) && integer(0) < 0; }
};

std::partial_ordering order(const Inputs& in) {
  if (is_float(in.scalar)) return in.real(0) <=> in.real(1);
  return is_signed(in.scalar) ? in.integer(0) <=> in.integer(1) : in.bits[0] <=> in.bits[1];
}

// ---- Signs and extremes

uint64_t negated(const Inputs& in) { return is_float(in.scalar) ? in.bits[0] ^ sign_bit(in.scalar) : 0 - in.bits[0]; }

uint64_t magnitude(const Inputs& in) {
  if (is_float(in.scalar)) return in.bits[0] & ~sign_bit(in.scalar);
  return in.is_negative() ? negated(in) : in.bits[0];
}

// A NaN loses to a number.
double minimum(double a, double b) { return a < b || std::isnan(b) ? a : b; }
double maximum(double a, double b) { return a >= b || std::isnan(b) ? a : b; }
uint64_t lesser(const Inputs& in) { return in.bits[std::is_lt(order(in)) ? 0 : 1]; }
uint64_t greater(const Inputs& in) { return in.bits[std::is_lt(order(in)) ? 1 : 0]; }

bool is_normal(double number, Scalar scalar) {
  if (!std::isfinite(number)) return false;
  if (storage_bits(scalar) == 16) return std::fabs(number) >= std::ldexp(1.0, kHalfMinExponent);
  return storage_bits(scalar) == 32 ? std::fabs(number) >= std::numeric_limits<float>::min() : std::isnormal(number);
}

// ---- Integers

bool division_traps(const Inputs& in) {
  const bool overflows = is_signed(in.scalar) && in.bits[0] == sign_bit(in.scalar) && in.integer(1) == -1;
  return in.bits[1] == 0 || overflows;
}

Bits quotient(const Inputs& in) {
  if (division_traps(in)) return std::nullopt;
  return is_signed(in.scalar) ? static_cast<uint64_t>(in.integer(0) / in.integer(1)) : in.bits[0] / in.bits[1];
}

Bits remainder_of(const Inputs& in) {
  if (division_traps(in)) return std::nullopt;
  return is_signed(in.scalar) ? static_cast<uint64_t>(in.integer(0) % in.integer(1)) : in.bits[0] % in.bits[1];
}

uint64_t converted(const Inputs& in) {
  return is_signed(in.scalar) ? from_signed(in.result, in.integer(0)) : from_unsigned(in.result, in.bits[0]);
}

uint64_t widened_half(const Inputs& in) {
  return from_real(in.result, half_to_double(static_cast<uint16_t>(in.bits[0])));
}

uint64_t shift_count(const Inputs& in) { return in.bits[1] % storage_bits(in.scalar); }

uint64_t shifted_right(const Inputs& in) {
  return is_signed(in.scalar) ? static_cast<uint64_t>(in.integer(0) >> shift_count(in)) : in.bits[0] >> shift_count(in);
}

uint64_t reversed(const Inputs& in) {
  uint64_t result = 0;
  for (uint32_t bit = 0; bit < storage_bits(in.scalar); ++bit) result = result << 1 | (in.bits[0] >> bit & 1);
  return result;
}

// These two give -1 if there is no such bit. In a negative number, the highest is the first that is clear.
int lowest_bit(uint64_t bits) { return bits == 0 ? -1 : std::countr_zero(bits); }
int highest_bit(const Inputs& in) {
  return 63 - std::countl_zero(in.is_negative() ? in.bits[0] ^ all_ones(in.scalar) : in.bits[0]);
}

// ---- Bytes

// Adds the absolute differences of the bytes, where the reference's are not zero.
uint64_t masked_difference(uint64_t reference, uint64_t source, uint64_t sum) {
  for (; reference != 0; reference >>= 8, source >>= 8) {
    const uint64_t a = reference & 0xFF;
    const uint64_t b = source & 0xFF;
    if (a != 0) sum += std::max(a, b) - std::min(a, b);
  }
  return std::min<uint64_t>(sum, UINT32_MAX);
}

int64_t byte_of(uint64_t packed, uint32_t position, Scalar as) {
  const auto byte = static_cast<uint8_t>(packed >> (8 * position));
  return is_signed(as) && byte >= 0x80 ? byte - 0x100 : byte;
}

uint64_t dot_of_bytes(const Inputs& in) {
  int64_t sum = 0;
  for (uint32_t byte = 0; byte < 4; ++byte)
    sum += byte_of(in.bits[0], byte, in.result) * byte_of(in.bits[1], byte, in.result);
  return static_cast<uint64_t>(sum);
}

uint64_t packed_bytes(const Inputs& in) {
  const auto mode = static_cast<PackMode>(in.mode);
  uint64_t packed = 0;
  for (uint32_t byte = 0; byte < 4; ++byte) {
    int64_t number = to_integer(in.scalar, in.component(0, byte));
    if (mode == PackMode::ClampUnsigned) number = std::clamp<int64_t>(number, 0, UINT8_MAX);
    if (mode == PackMode::ClampSigned) number = std::clamp<int64_t>(number, INT8_MIN, INT8_MAX);
    packed |= static_cast<uint64_t>(number & 0xFF) << (8 * byte);
  }
  return packed;
}

// ---- The table

using Rule = Bits (*)(const Inputs&);

struct Evaluator {
  Rule on_floats = nullptr;
  Rule on_integers = nullptr;
};

// NOLINTBEGIN(bugprone-macro-parentheses): these are designated initialisers, not expressions.
#define SHEEN_RULE(inputs, result)                  \
  [](const Inputs& in) -> Bits {                    \
    [[maybe_unused]] const auto [a, b, c] = inputs; \
    return result;                                  \
  }
#define REAL(number) \
  .on_floats = SHEEN_RULE((std::array{in.real(0), in.real(1), in.real(2)}), from_real(in.result, number)),
#define WHOLE(result) .on_integers = SHEEN_RULE(in.bits, result),
#define BITS(result) .on_floats = SHEEN_RULE(in.bits, result), WHOLE(result)
#define SHEEN_OP(name, text, operands, family, type_rule, immediate, traits, cost, evaluator) {evaluator},
// NOLINTEND(bugprone-macro-parentheses)
constexpr Evaluator kEvaluators[] = {
#include "ir/ops.def"
};
#undef SHEEN_OP
#undef BITS
#undef WHOLE
#undef REAL
#undef SHEEN_RULE

Value apply(Rule rule, Inputs in, Types& types, TypeId type) {
  const TypeId scalar = types[type].kind == TypeKind::Scalar ? type : types.scalar(in.result);
  Values lanes;
  for (; in.lane < types[type].columns; ++in.lane) {
    for (size_t at = 0; at < in.operands.size(); ++at) in.bits[at] = in.component(at, in.lane);
    const Bits bits = rule(in);
    if (!bits) return {};
    const Value number = in.constants.from_bits(scalar, *bits);
    if (scalar == type) return number;
    lanes.push_back(number);
  }
  return in.constants.composite(type, lanes);
}

}  // namespace

Value evaluate(Builder& builder, Op op, TypeId type, std::span<const Value> operands, uint16_t mode) {
  Types& types = builder.types();
  const Type& first = builder.type(operands[0]);
  const Evaluator& evaluator = kEvaluators[static_cast<size_t>(op)];
  if (const Rule rule = is_float(first.scalar) ? evaluator.on_floats : evaluator.on_integers)
    return apply(rule, {builder.constants(), operands, first.scalar, types[type].scalar, mode}, types, type);
  if (!has_trait(op, kCompound)) return {};

  // Each of the simpler operations folds.
  std::array<Lanes, 3> lanes;
  for (size_t at = 0; at < operands.size(); ++at) lanes[at].append(builder.components(operands[at]));
  return builder.from_components(type, expand(builder, op, first.columns, lanes));
}

}  // namespace sheen::ir
