#pragma once

#include "base/shader.h"

namespace sheen {

// One choice for each class of scalar, such as the opcodes that add floats and integers.
template <typename Choice>
struct ByClass {
  Choice floats;
  Choice with_sign;
  Choice without_sign;
  Choice booleans = without_sign;

  constexpr Choice of(Scalar scalar) const {
    if (is_float(scalar)) return floats;
    if (scalar == Scalar::Bool) return booleans;
    return is_signed(scalar) ? with_sign : without_sign;
  }
};

}  // namespace sheen
