#include "spirv/image_type.h"

#include <algorithm>
#include <iterator>

namespace sheen::spirv {
namespace {

struct Format {
  std::string_view name;
  spv::ImageFormat format;
  Scalar texel;
  uint8_t components;
  uint8_t bits;  // Of a component, where an element type implies this format.
  bool is_extended;
};

constexpr Scalar kFloatTexel = Scalar::Float32, kIntTexel = Scalar::Int32, kUintTexel = Scalar::Uint32;

constexpr Format kFormats[] = {
    {"rgba32f", spv::ImageFormatRgba32f, kFloatTexel, 4, 32, false},
    {"rgba16f", spv::ImageFormatRgba16f, kFloatTexel, 4, 16, false},
    {"r32f", spv::ImageFormatR32f, kFloatTexel, 1, 32, false},
    {"rgba8", spv::ImageFormatRgba8, kFloatTexel, 4, 0, false},
    {"rgba8snorm", spv::ImageFormatRgba8Snorm, kFloatTexel, 4, 0, false},
    {"rg32f", spv::ImageFormatRg32f, kFloatTexel, 2, 32, true},
    {"rg16f", spv::ImageFormatRg16f, kFloatTexel, 2, 16, true},
    {"r11g11b10f", spv::ImageFormatR11fG11fB10f, kFloatTexel, 3, 0, true},
    {"r16f", spv::ImageFormatR16f, kFloatTexel, 1, 16, true},
    {"rgba16", spv::ImageFormatRgba16, kFloatTexel, 4, 0, true},
    {"rgb10a2", spv::ImageFormatRgb10A2, kFloatTexel, 4, 0, true},
    {"rg16", spv::ImageFormatRg16, kFloatTexel, 2, 0, true},
    {"rg8", spv::ImageFormatRg8, kFloatTexel, 2, 0, true},
    {"r16", spv::ImageFormatR16, kFloatTexel, 1, 0, true},
    {"r8", spv::ImageFormatR8, kFloatTexel, 1, 0, true},
    {"rgba16snorm", spv::ImageFormatRgba16Snorm, kFloatTexel, 4, 0, true},
    {"rg16snorm", spv::ImageFormatRg16Snorm, kFloatTexel, 2, 0, true},
    {"rg8snorm", spv::ImageFormatRg8Snorm, kFloatTexel, 2, 0, true},
    {"r16snorm", spv::ImageFormatR16Snorm, kFloatTexel, 1, 0, true},
    {"r8snorm", spv::ImageFormatR8Snorm, kFloatTexel, 1, 0, true},
    {"rgba32i", spv::ImageFormatRgba32i, kIntTexel, 4, 32, false},
    {"rgba16i", spv::ImageFormatRgba16i, kIntTexel, 4, 16, false},
    {"rgba8i", spv::ImageFormatRgba8i, kIntTexel, 4, 0, false},
    {"r32i", spv::ImageFormatR32i, kIntTexel, 1, 32, false},
    {"rg32i", spv::ImageFormatRg32i, kIntTexel, 2, 32, true},
    {"rg16i", spv::ImageFormatRg16i, kIntTexel, 2, 16, true},
    {"rg8i", spv::ImageFormatRg8i, kIntTexel, 2, 0, true},
    {"r16i", spv::ImageFormatR16i, kIntTexel, 1, 16, true},
    {"r8i", spv::ImageFormatR8i, kIntTexel, 1, 0, true},
    {"rgba32ui", spv::ImageFormatRgba32ui, kUintTexel, 4, 32, false},
    {"rgba16ui", spv::ImageFormatRgba16ui, kUintTexel, 4, 16, false},
    {"rgba8ui", spv::ImageFormatRgba8ui, kUintTexel, 4, 0, false},
    {"r32ui", spv::ImageFormatR32ui, kUintTexel, 1, 32, false},
    {"rgb10a2ui", spv::ImageFormatRgb10a2ui, kUintTexel, 4, 0, true},
    {"rg32ui", spv::ImageFormatRg32ui, kUintTexel, 2, 32, true},
    {"rg16ui", spv::ImageFormatRg16ui, kUintTexel, 2, 16, true},
    {"rg8ui", spv::ImageFormatRg8ui, kUintTexel, 2, 0, true},
    {"r16ui", spv::ImageFormatR16ui, kUintTexel, 1, 16, true},
    {"r8ui", spv::ImageFormatR8ui, kUintTexel, 1, 0, true},
    {"r64ui", spv::ImageFormatR64ui, Scalar::Uint64, 1, 64, false},
    {"r64i", spv::ImageFormatR64i, Scalar::Int64, 1, 64, false},
};

template <typename Matches>
const Format* find_format(Matches matches) {
  const Format* found = std::find_if(std::begin(kFormats), std::end(kFormats), matches);
  return found == std::end(kFormats) ? nullptr : found;
}

spv::Dim dim_of(ObjectKind kind) {
  if (kind == ObjectKind::TypedBuffer) return spv::DimBuffer;
  if (is_subpass_input(kind)) return spv::DimSubpassData;
  if (is_cube(kind)) return spv::DimCube;
  return dimensions_of(kind) == 1 ? spv::Dim1D : dimensions_of(kind) == 2 ? spv::Dim2D : spv::Dim3D;
}

// Vulkan's texels have 32-bit components, or 64-bit integers.
Scalar texel_scalar(Scalar element) {
  if (is_float(element)) return kFloatTexel;
  if (storage_bits(element) == 64) return element;
  return is_signed(element) ? kIntTexel : kUintTexel;
}

spv::ImageFormat named_format(std::string_view name, Scalar texel, Environment& environment) {
  if (name == "unknown") return spv::ImageFormatUnknown;
  const Format* format = find_format([&](const Format& row) { return row.name == name; });
  if (format == nullptr) {
    environment.error("unknown image format '{}'", name);
    return spv::ImageFormatUnknown;
  }
  if (format->texel != texel) {
    environment.error("image format '{}' holds '{}' components, not '{}'", name, name_of(format->texel),
                      name_of(texel));
  }
  return format->format;
}

// Lowering marks an object whose element was declared `half`, since that implies 16 bits even where it has 32.
spv::ImageFormat implied_format(const Type& object, const Type& element, Scalar texel) {
  const uint32_t bits =
      is_min_precision(element.scalar) || object.scalar == Scalar::Half ? 16 : storage_bits(element.scalar);
  const Format* format = find_format([&](const Format& row) {
    return row.texel == texel && row.components == element.components() && row.bits == bits;
  });
  return format != nullptr ? format->format : spv::ImageFormatUnknown;
}

}  // namespace

uint32_t ImageType::size_components() const {
  if (dim == spv::Dim3D) return 3;
  return (dim == spv::Dim1D || dim == spv::DimBuffer ? 1 : 2) + (is_arrayed ? 1 : 0);
}

ImageType describe_image(const Types& types, const Type& object, std::string_view format, Environment& environment) {
  const ObjectKind kind = object.object;
  ImageType image{.dim = dim_of(kind),
                  .is_arrayed = has_layers(kind),
                  .is_multisampled = is_multisampled(kind),
                  .is_storage = object.access != Access::Read};
  const Type& element = types[object.element];
  if (!element.is_numeric() || is_true_matrix(element) || element.scalar == Scalar::Float64) {
    environment.error("Vulkan has no image with texels of type '{}'", types.name(object.element));
    return image;
  }
  if (element.scalar == Scalar::Float16 && environment.options().vulkan) {
    environment.error("Vulkan has no image with 16-bit float texels; use 'float' or 'min16float'");
  }
  image.texel = texel_scalar(element.scalar);
  if (!format.empty()) {
    image.format = named_format(format, image.texel, environment);
  } else if ((image.is_storage || image.dim == spv::DimBuffer) && !environment.options().unknown_image_format) {
    image.format = implied_format(object, element, image.texel);
  }
  return image;
}

SpvId declare_image(const ImageType& image, TypeMap& types, Writer& writer, Environment& environment) {
  constexpr uint32_t kDepthUnknown = 2, kWithSampler = 1, kWithoutSampler = 2;
  const bool storage = image.is_storage;
  if (image.dim == spv::Dim1D) environment.require(storage ? spv::CapabilityImage1D : spv::CapabilitySampled1D);
  if (image.dim == spv::DimBuffer) {
    environment.require(storage ? spv::CapabilityImageBuffer : spv::CapabilitySampledBuffer);
  }
  if (image.dim == spv::DimSubpassData) environment.require(spv::CapabilityInputAttachment);
  if (storage && image.is_multisampled) {
    environment.require(spv::CapabilityStorageImageMultisample);
    if (image.is_arrayed) environment.require(spv::CapabilityImageMSArray);
  }
  if (storage_bits(image.texel) == 64) environment.require(spv::CapabilityInt64ImageEXT);
  if (find_format([&](const Format& row) { return row.format == image.format && row.is_extended; }) != nullptr) {
    environment.require(spv::CapabilityStorageImageExtendedFormats);
  }
  return writer.type(
      spv::OpTypeImage,
      {types.vector(image.texel), image.dim, kDepthUnknown, image.is_arrayed ? 1U : 0U, image.is_multisampled ? 1U : 0U,
       storage || image.dim == spv::DimSubpassData ? kWithoutSampler : kWithSampler, image.format});
}

uint32_t component_count(spv::ImageFormat format) {
  const Format* found = find_format([&](const Format& row) { return row.format == format; });
  return found != nullptr ? found->components : 0;
}

}  // namespace sheen::spirv
