#include "ir/number.h"

#include <bit>
#include <cmath>

#include "base/half.h"

namespace sheen::ir {
namespace {

constexpr uint32_t kFloatNan = 0x7FC00000;
constexpr uint64_t kDoubleNan = 0x7FF8000000000000;

template <typename Integer>
uint64_t from_integer(Scalar scalar, Integer number) {
  if (scalar == Scalar::Bool) return number != 0 ? 1 : 0;
  if (!is_float(scalar)) return static_cast<uint64_t>(number) & all_ones(scalar);
  // Going through double would round twice.
  if (storage_bits(scalar) == 32) return std::bit_cast<uint32_t>(static_cast<float>(number));
  return from_real(scalar, static_cast<double>(number));
}

uint64_t saturate_to_integer(Scalar scalar, double number) {
  if (std::isnan(number)) return 0;
  const double limit = std::ldexp(1.0, static_cast<int>(storage_bits(scalar)) - (is_signed(scalar) ? 1 : 0));
  if (!is_signed(scalar)) {
    if (number >= limit) return all_ones(scalar);
    return number <= 0 ? 0 : static_cast<uint64_t>(number);
  }
  if (number >= limit) return sign_bit(scalar) - 1;
  return number <= -limit ? sign_bit(scalar) : from_signed(scalar, static_cast<int64_t>(number));
}

}  // namespace

double to_real(Scalar scalar, uint64_t bits) {
  switch (storage_bits(scalar)) {
    case 16: return half_to_double(static_cast<uint16_t>(bits));
    case 32: return std::bit_cast<float>(static_cast<uint32_t>(bits));
    default: return std::bit_cast<double>(bits);
  }
}

uint64_t from_signed(Scalar scalar, int64_t number) { return from_integer(scalar, number); }

uint64_t from_unsigned(Scalar scalar, uint64_t number) { return from_integer(scalar, number); }

uint64_t from_real(Scalar scalar, double number) {
  if (scalar == Scalar::Bool) return number != 0 ? 1 : 0;
  if (!is_float(scalar)) return saturate_to_integer(scalar, number);
  switch (storage_bits(scalar)) {
    case 16: return double_to_half(number);
    case 32: return std::isnan(number) ? kFloatNan : std::bit_cast<uint32_t>(static_cast<float>(number));
    default: return std::isnan(number) ? kDoubleNan : std::bit_cast<uint64_t>(number);
  }
}

}  // namespace sheen::ir
