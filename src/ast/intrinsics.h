#pragma once

#include <cstdint>
#include <iterator>
#include <string_view>

namespace sheen::ast {

enum class Intrinsic : uint16_t {
#define SHEEN_INTRINSIC(name, spelling) name,
#include "ast/intrinsics.def"
#undef SHEEN_INTRINSIC
};

inline constexpr std::string_view kIntrinsicSpellings[] = {
#define SHEEN_INTRINSIC(name, spelling) spelling,
#include "ast/intrinsics.def"
#undef SHEEN_INTRINSIC
};

inline constexpr size_t kIntrinsicCount = std::size(kIntrinsicSpellings);

constexpr std::string_view name_of(Intrinsic intrinsic) { return kIntrinsicSpellings[static_cast<size_t>(intrinsic)]; }

}  // namespace sheen::ast
