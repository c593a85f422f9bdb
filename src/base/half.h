#pragma once

// IEEE 754 half precision, which C++20 lacks.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

namespace sheen {

inline constexpr uint16_t kHalfSign = 0x8000, kHalfInfinity = 0x7C00, kHalfNan = 0x7E00;
inline constexpr int kHalfFractionBits = 10, kHalfMinExponent = -14;

inline double half_to_double(uint16_t bits) {
  const int exponent = (bits & kHalfInfinity) >> kHalfFractionBits;
  const int fraction = bits & ((1 << kHalfFractionBits) - 1);
  double magnitude = fraction == 0 ? std::numeric_limits<double>::infinity() : std::numeric_limits<double>::quiet_NaN();
  if ((bits & kHalfInfinity) != kHalfInfinity) {
    const int significand = exponent == 0 ? fraction : fraction + (1 << kHalfFractionBits);
    magnitude = std::ldexp(significand, std::max(exponent - 1, 0) + kHalfMinExponent - kHalfFractionBits);
  }
  return (bits & kHalfSign) != 0 ? -magnitude : magnitude;
}

// Rounds to the nearest, and ties to even.
inline uint16_t double_to_half(double number) {
  if (std::isnan(number)) return kHalfNan;
  const double magnitude = std::min(std::fabs(number), 65536.0);
  const int exponent = std::max(magnitude == 0 ? kHalfMinExponent : std::ilogb(magnitude), kHalfMinExponent);
  // The significand's leading one carries into the exponent field, as does rounding up to a power of two.
  const auto significand = static_cast<int>(std::nearbyint(std::ldexp(magnitude, kHalfFractionBits - exponent)));
  const int bits = ((exponent - kHalfMinExponent) << kHalfFractionBits) + significand;
  return static_cast<uint16_t>(std::signbit(number) ? bits | kHalfSign : bits);
}

}  // namespace sheen
