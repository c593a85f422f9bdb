#pragma once

// Between numbers and the bits that a scalar constant stores.

#include <cstdint>

#include "base/shader.h"

namespace sheen::ir {

constexpr uint64_t all_ones(Scalar scalar) {
  return scalar == Scalar::Bool ? 1 : UINT64_MAX >> (64 - storage_bits(scalar));
}
constexpr uint64_t sign_bit(Scalar scalar) { return uint64_t{1} << (storage_bits(scalar) - 1); }

// Of an integer or boolean, extended by its signedness.
constexpr int64_t to_integer(Scalar scalar, uint64_t bits) {
  return static_cast<int64_t>(is_signed(scalar) && (bits & sign_bit(scalar)) != 0 ? bits | ~all_ones(scalar) : bits);
}
double to_real(Scalar scalar, uint64_t bits);  // Of a float.

// These convert to any type as a GPU does: integers wrap, while floats round, saturate and have one NaN.
uint64_t from_signed(Scalar scalar, int64_t number);
uint64_t from_unsigned(Scalar scalar, uint64_t number);
uint64_t from_real(Scalar scalar, double number);

}  // namespace sheen::ir
