#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace sheen::ast {

enum class Intrinsic : uint16_t {
#define SHEEN_INTRINSIC(name, ...) name,
#include "ast/intrinsics.def"
#undef SHEEN_INTRINSIC
};

enum class IntrinsicTrait : uint8_t {
  None,
  Filters,       // It blends texels through a sampler.
  MovesCounter,  // It changes a structured buffer's hidden counter.
  HasEffect,     // It gives a value, but a call may be meant even if that is dropped.
  ChangesObject,
};

struct IntrinsicInfo {
  std::string_view spelling;
  IntrinsicTrait trait = IntrinsicTrait::None;
};

inline constexpr IntrinsicInfo kIntrinsics[] = {
#define SHEEN_INTRINSIC(name, family, spelling, ...) {spelling, __VA_ARGS__},
#include "ast/intrinsics.def"
#undef SHEEN_INTRINSIC
};

constexpr std::string_view name_of(Intrinsic intrinsic) { return kIntrinsics[static_cast<size_t>(intrinsic)].spelling; }
constexpr IntrinsicTrait trait_of(Intrinsic intrinsic) { return kIntrinsics[static_cast<size_t>(intrinsic)].trait; }

}  // namespace sheen::ast
