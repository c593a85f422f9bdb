#pragma once

#include <cstdint>
#include <iterator>
#include <string_view>

#include "base/shader.h"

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

// The components of an object's offsets and gradients.
constexpr uint32_t dimensions_of(ObjectKind kind) {
  if (kind <= ObjectKind::Texture1DArray) return 1;
  if (kind >= ObjectKind::Texture3D && kind <= ObjectKind::TextureCubeArray) return 3;
  return is_texture(kind) || (kind >= ObjectKind::FeedbackTexture2D && kind <= ObjectKind::SubpassInputMS) ? 2 : 1;
}

constexpr bool has_layers(ObjectKind kind) {
  return kind == ObjectKind::Texture1DArray || kind == ObjectKind::Texture2DArray ||
         kind == ObjectKind::Texture2DMSArray || kind == ObjectKind::TextureCubeArray ||
         kind == ObjectKind::FeedbackTexture2DArray;
}

// The components of its coordinates, the layer included.
constexpr uint32_t coordinates_of(ObjectKind kind) { return dimensions_of(kind) + (has_layers(kind) ? 1 : 0); }

}  // namespace sheen::ast
