#include "sema/constant_number.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "ast/intrinsics.h"
#include "base/half.h"

namespace sheen::sema {
namespace {

using ast::Intrinsic;
using ast::Operator;

Number truth(bool value) { return {Scalar::Bool, value ? 1U : 0U}; }

bool is_less(Number a, Number b) {
  if (is_float(a.scalar)) return a.real() < b.real();
  return is_signed(a.scalar) ? a.integer() < b.integer() : a.bits < b.bits;
}

bool is_equal(Number a, Number b) { return is_float(a.scalar) ? a.real() == b.real() : a.bits == b.bits; }

std::optional<double> real_arithmetic(Operator op, double a, double b) {
  switch (op) {
    case Operator::Add: return a + b;
    case Operator::Subtract: return a - b;
    case Operator::Multiply: return a * b;
    case Operator::Divide: return a / b;
    case Operator::Remainder: return std::fmod(a, b);
    default: return std::nullopt;
  }
}

std::optional<uint64_t> integer_division(Operator op, Number a, Number b) {
  const bool is_quotient = op == Operator::Divide;
  if (b.bits == 0) return std::nullopt;
  if (!is_signed(a.scalar)) return is_quotient ? a.bits / b.bits : a.bits % b.bits;
  if (b.integer() == -1) return is_quotient ? 0 - a.bits : 0;  // The most negative number would trap.
  return is_quotient ? a.integer() / b.integer() : a.integer() % b.integer();
}

std::optional<uint64_t> integer_arithmetic(Operator op, Number a, Number b) {
  const uint64_t shift = b.bits & (storage_bits(a.scalar) - 1);
  switch (op) {
    case Operator::Add: return a.bits + b.bits;
    case Operator::Subtract: return a.bits - b.bits;
    case Operator::Multiply: return a.bits * b.bits;
    case Operator::Divide:
    case Operator::Remainder: return integer_division(op, a, b);
    case Operator::ShiftLeft: return a.bits << shift;
    case Operator::ShiftRight:
      return is_signed(a.scalar) ? static_cast<uint64_t>(a.integer() >> shift) : a.bits >> shift;
    case Operator::BitAnd: return a.bits & b.bits;
    case Operator::BitOr: return a.bits | b.bits;
    case Operator::BitXor: return a.bits ^ b.bits;
    default: return std::nullopt;
  }
}

struct RealFunction {
  Intrinsic intrinsic;
  double (*apply)(double x, double y);
};

constexpr RealFunction kRealFunctions[] = {
    {Intrinsic::Acos, [](double x, double) { return std::acos(x); }},
    {Intrinsic::Asin, [](double x, double) { return std::asin(x); }},
    {Intrinsic::Atan, [](double x, double) { return std::atan(x); }},
    {Intrinsic::Atan2, [](double y, double x) { return std::atan2(y, x); }},
    {Intrinsic::Ceil, [](double x, double) { return std::ceil(x); }},
    {Intrinsic::Cos, [](double x, double) { return std::cos(x); }},
    {Intrinsic::Cosh, [](double x, double) { return std::cosh(x); }},
    {Intrinsic::Degrees, [](double x, double) { return x * (180 / std::numbers::pi); }},
    {Intrinsic::Exp, [](double x, double) { return std::exp(x); }},
    {Intrinsic::Exp2, [](double x, double) { return std::exp2(x); }},
    {Intrinsic::Floor, [](double x, double) { return std::floor(x); }},
    {Intrinsic::Fmod, [](double x, double y) { return std::fmod(x, y); }},
    {Intrinsic::Frac, [](double x, double) { return x - std::floor(x); }},
    {Intrinsic::Log, [](double x, double) { return std::log(x); }},
    {Intrinsic::Log10, [](double x, double) { return std::log10(x); }},
    {Intrinsic::Log2, [](double x, double) { return std::log2(x); }},
    {Intrinsic::Pow, [](double x, double y) { return std::pow(x, y); }},
    {Intrinsic::Radians, [](double x, double) { return x * (std::numbers::pi / 180); }},
    {Intrinsic::Rcp, [](double x, double) { return 1 / x; }},
    {Intrinsic::Round, [](double x, double) { return std::nearbyint(x); }},
    {Intrinsic::Rsqrt, [](double x, double) { return 1 / std::sqrt(x); }},
    {Intrinsic::Saturate, [](double x, double) { return x > 0 ? std::min(x, 1.0) : 0.0; }},
    {Intrinsic::Sin, [](double x, double) { return std::sin(x); }},
    {Intrinsic::Sinh, [](double x, double) { return std::sinh(x); }},
    {Intrinsic::Sqrt, [](double x, double) { return std::sqrt(x); }},
    {Intrinsic::Tan, [](double x, double) { return std::tan(x); }},
    {Intrinsic::Tanh, [](double x, double) { return std::tanh(x); }},
    {Intrinsic::Trunc, [](double x, double) { return std::trunc(x); }},
};

// Those that are not functions of reals alone.
constexpr Intrinsic kOtherFoldables[] = {Intrinsic::Abs,     Intrinsic::Min,   Intrinsic::Max,    Intrinsic::Clamp,
                                         Intrinsic::AsFloat, Intrinsic::AsInt, Intrinsic::AsUint, Intrinsic::Select,
                                         Intrinsic::And,     Intrinsic::Or};

const RealFunction* find_real_function(Intrinsic intrinsic) {
  for (const RealFunction& function : kRealFunctions) {
    if (function.intrinsic == intrinsic) return &function;
  }
  return nullptr;
}

Number smaller(Number a, Number b) { return is_less(b, a) || !is_equal(a, a) ? b : a; }
Number larger(Number a, Number b) { return is_less(a, b) || !is_equal(a, a) ? b : a; }

Number reinterpreted(Number a, Scalar to) {
  const uint32_t bits =
      is_float(a.scalar) ? std::bit_cast<uint32_t>(static_cast<float>(a.real())) : static_cast<uint32_t>(a.bits);
  return is_float(to) ? Number::from_real(to, std::bit_cast<float>(bits)) : Number::from_integer(to, bits);
}

}  // namespace

Number Number::from_real(Scalar scalar, double value) {
  if (storage_bits(scalar) == 32) value = static_cast<float>(value);
  if (storage_bits(scalar) == 16) value = half_to_double(double_to_half(value));
  return {scalar, std::bit_cast<uint64_t>(value)};
}

Number Number::from_integer(Scalar scalar, uint64_t value) {
  if (scalar == Scalar::Bool) return truth(value != 0);
  const uint32_t unused = 64 - storage_bits(scalar);
  value <<= unused;
  return {scalar, is_signed(scalar) ? static_cast<uint64_t>(static_cast<int64_t>(value) >> unused) : value >> unused};
}

double Number::real() const {
  if (is_float(scalar)) return std::bit_cast<double>(bits);
  return is_signed(scalar) ? static_cast<double>(integer()) : static_cast<double>(bits);
}

Number Number::converted(Scalar to) const {
  if (to == Scalar::Bool) return truth(is_true());
  if (is_float(to)) return from_real(to, real());
  if (!is_float(scalar)) return from_integer(to, bits);
  // A real outside the integer's range saturates, as on a GPU.
  const double value = real();
  const uint64_t highest = UINT64_MAX >> (64 - storage_bits(to) + (is_signed(to) ? 1 : 0));
  const uint64_t lowest = is_signed(to) ? ~highest : 0;
  if (std::isnan(value)) return {to, 0};
  if (value >= static_cast<double>(highest)) return {to, highest};
  if (value <= static_cast<double>(static_cast<int64_t>(lowest))) return {to, lowest};
  return {to, value < 0 ? static_cast<uint64_t>(static_cast<int64_t>(value)) : static_cast<uint64_t>(value)};
}

std::optional<Number> fold_unary(Operator op, Number a) {
  switch (op) {
    case Operator::Plus: return a;
    case Operator::Negate:
      return is_float(a.scalar) ? Number::from_real(a.scalar, -a.real()) : Number::from_integer(a.scalar, 0 - a.bits);
    case Operator::BitNot: return Number::from_integer(a.scalar, ~a.bits);
    case Operator::LogicalNot: return truth(!a.is_true());
    default: return std::nullopt;
  }
}

std::optional<Number> fold_binary(Operator op, Number a, Number b) {
  switch (op) {
    case Operator::Less: return truth(is_less(a, b));
    case Operator::Greater: return truth(is_less(b, a));
    case Operator::LessEqual: return truth(is_less(a, b) || is_equal(a, b));
    case Operator::GreaterEqual: return truth(is_less(b, a) || is_equal(a, b));
    case Operator::Equal: return truth(is_equal(a, b));
    case Operator::NotEqual: return truth(!is_equal(a, b));
    case Operator::LogicalAnd: return truth(a.is_true() && b.is_true());
    case Operator::LogicalOr: return truth(a.is_true() || b.is_true());
    default: break;
  }
  if (is_float(a.scalar)) {
    const auto value = real_arithmetic(op, a.real(), b.real());
    return value ? std::optional(Number::from_real(a.scalar, *value)) : std::nullopt;
  }
  const auto value = integer_arithmetic(op, a, b);
  return value ? std::optional(Number::from_integer(a.scalar, *value)) : std::nullopt;
}

bool is_foldable(Intrinsic intrinsic) {
  return find_real_function(intrinsic) != nullptr ||
         std::find(std::begin(kOtherFoldables), std::end(kOtherFoldables), intrinsic) != std::end(kOtherFoldables);
}

std::optional<Number> fold_intrinsic(Intrinsic intrinsic, std::span<const Number> arguments, Scalar result) {
  const Number a = arguments.front();
  const Number last = arguments.back();
  if (const RealFunction* function = find_real_function(intrinsic)) {
    return Number::from_real(result, function->apply(a.real(), last.real()));
  }
  switch (intrinsic) {
    case Intrinsic::Abs:
      if (is_float(result)) return Number::from_real(result, std::fabs(a.real()));
      return is_signed(result) && a.integer() < 0 ? fold_unary(Operator::Negate, a) : a;
    case Intrinsic::Min: return smaller(a, last);
    case Intrinsic::Max: return larger(a, last);
    case Intrinsic::Clamp: return smaller(larger(a, arguments[1]), last);
    case Intrinsic::AsFloat:
    case Intrinsic::AsInt:
    case Intrinsic::AsUint: return reinterpreted(a, result);
    case Intrinsic::Select: return a.is_true() ? arguments[1] : last;
    case Intrinsic::And: return fold_binary(Operator::LogicalAnd, a, last);
    case Intrinsic::Or: return fold_binary(Operator::LogicalOr, a, last);
    default: return std::nullopt;
  }
}

}  // namespace sheen::sema
