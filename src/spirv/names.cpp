#include "spirv/names.h"

#include <cctype>

#include "spirv/image_type.h"
#include "spirv/types.h"

namespace sheen::spirv {
namespace {

using iface::Resource;
using iface::ResourceOrigin;

std::string_view scalar_word(Scalar scalar) {
  switch (scalar) {
    case Scalar::Int16: return "short";
    case Scalar::Uint16: return "ushort";
    case Scalar::Int64: return "int64";
    case Scalar::Uint64: return "uint64";
    case Scalar::Float16: return "half";
    default: return name_of(scalar);
  }
}

std::string element_word(const Types& types, const Type& object) {
  const Type& element = types[object.element];
  if (element.kind == TypeKind::Struct) return std::string(bare_name(types.struct_of(object.element).name));
  if (!element.is_numeric()) return {};
  const std::string_view scalar = object.scalar == Scalar::Half ? "half" : scalar_word(element.scalar);
  if (is_true_matrix(element)) return fmt::format("mat{}v{}{}", element.rows, element.columns, scalar);
  return element.components() > 1 ? fmt::format("v{}{}", element.components(), scalar) : std::string(scalar);
}

}  // namespace

std::string_view bare_name(std::string_view name) {
  size_t first = 0, last = name.size();
  uint32_t depth = 0;
  for (size_t i = 0; i < name.size(); ++i) {
    if (name[i] == '<' && depth++ == 0) last = i;
    if (name[i] == '>') --depth;
    if (name[i] != ':' || depth != 0) continue;
    first = i + 1;
    last = name.size();
  }
  name = name.substr(first, last - first);
  return name == "(anonymous)" ? "" : name;
}

std::string block_name(const Types& types, const Resource& resource, const Type& object,
                       const Environment& environment) {
  const ast::VulkanAnnotations& vk = resource.annotations->vk;
  const bool is_block = resource.origin == ResourceOrigin::Block || resource.origin == ResourceOrigin::Globals;
  const std::string contents = is_block                                 ? std::string(bare_name(resource.name))
                               : object.object == ObjectKind::RawBuffer ? ""
                                                                        : element_word(types, object);
  if (vk.shader_record && resource.origin != ResourceOrigin::Variable) {
    return fmt::format("type.ShaderRecordBuffer{}.{}", environment.uses_nv_ray_tracing() ? "NV" : "KHR", contents);
  }
  if (is_block) return "type." + contents;
  if (resource.origin == ResourceOrigin::Data) return "type.PushConstant." + contents;
  if (object.object != ObjectKind::RawBuffer)
    return fmt::format("type.{}.{}", object_name(object.object, object.access), contents);
  return object.access == Access::Read ? "type.ByteAddressBuffer" : "type.RWByteAddressBuffer";
}

std::string user_type(const Types& types, const Resource& resource, const Type& object) {
  if (resource.origin == ResourceOrigin::Block)
    return object.object == ObjectKind::ConstantBuffer ? "cbuffer" : "tbuffer";
  std::string text = object_name(object.object, object.access);
  for (char& letter : text) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  if (resource.globally_coherent) text.insert(0, "globallycoherent ");
  if (object.object == ObjectKind::RawBuffer || !object.element) return text;
  if (is_multisampled(object.object) && object.count != 0) {
    return fmt::format("{}:<{},{}>", text, types.name(object.element), object.count);
  }
  return fmt::format("{}:<{}>", text, types.name(object.element));
}

}  // namespace sheen::spirv
