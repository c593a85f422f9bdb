#pragma once

#include <cstdint>
#include <string_view>

#include "spirv/environment.h"
#include "spirv/types.h"

namespace sheen::spirv {

// A texture, typed buffer or subpass input, as OpTypeImage describes it.
struct ImageType {
  spv::Dim dim = spv::Dim2D;
  bool is_arrayed = false;
  bool is_multisampled = false;
  bool is_storage = false;
  Scalar texel = Scalar::Float32;
  spv::ImageFormat format = spv::ImageFormatUnknown;

  uint32_t size_components() const;
};

constexpr bool is_image(ObjectKind kind) {
  return is_texture(kind) || kind == ObjectKind::TypedBuffer || is_subpass_input(kind);
}

// `format` is the text of `[[vk::image_format]]`, or empty. Reports what Vulkan has no image for.
ImageType describe_image(const Types& types, const Type& object, std::string_view format, Environment& environment);
SpvId declare_image(const ImageType& image, TypeMap& types, Writer& writer, Environment& environment);
// Zero for an unknown format.
uint32_t component_count(spv::ImageFormat format);

}  // namespace sheen::spirv
