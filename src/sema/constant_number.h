#pragma once

// Arithmetic on the scalars of constant expressions.

#include <bit>
#include <cstdint>
#include <optional>
#include <span>

#include "ast/ast.h"

namespace sheen::sema {

// `bits` is as the payload of a literal: a double, or an integer extended by its signedness.
struct Number {
  Scalar scalar = Scalar::Bool;
  uint64_t bits = 0;

  // These round or wrap to `scalar`.
  static Number from_real(Scalar scalar, double value);
  static Number from_integer(Scalar scalar, uint64_t value);

  int64_t integer() const { return static_cast<int64_t>(bits); }
  double real() const;  // Of any type.
  bool is_true() const { return is_float(scalar) ? real() != 0 : bits != 0; }
  Number converted(Scalar to) const;
};

std::optional<Number> fold_unary(ast::Operator op, Number a);
std::optional<Number> fold_binary(ast::Operator op, Number a, Number b);
// Whether `fold_intrinsic` knows it. All of those work component by component.
bool is_foldable(ast::Intrinsic intrinsic);
std::optional<Number> fold_intrinsic(ast::Intrinsic intrinsic, std::span<const Number> arguments, Scalar result);

}  // namespace sheen::sema
