#pragma once

// The built-in object types, such as textures, buffers and samplers. objects.def has a row for each.

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string>
#include <string_view>

namespace sheen {

enum class ObjectKind : uint8_t {
#define SHEEN_OBJECT(kind, ...) kind,
#include "base/objects.def"
#undef SHEEN_OBJECT
};

// Tells Texture2D from RWTexture2D and RasterizerOrderedTexture2D, which share a kind.
enum class Access : uint8_t { Read, ReadWrite, RasterizerOrdered };

// Kinds that most code treats alike.
enum class ObjectClass : uint8_t {
  Texture,
  TypedBuffer,
  RawBuffer,
  StructuredBuffer,
  BufferView,  // ConstantBuffer<T> or TextureBuffer<T>, which reads like the struct T.
  Sampler,
  FeedbackTexture,
  SubpassInput,
  Patch,
  Stream,
  HeapElement,
  Other,
};

enum class Writability : uint8_t {
  Never,
  ByPrefix,  // Where its name begins with `RW` or `RasterizerOrdered`.
  Always,
};

namespace object_table {

enum Trait : uint8_t {
  kBound = 1 << 0,    // A global of this kind takes a register or a descriptor.
  kInIr = 1 << 1,     // The IR has it too. Lowering replaces the other kinds.
  kLayered = 1 << 2,  // Its last coordinate chooses a layer.
  kMultisampled = 1 << 3,
  kCube = 1 << 4,
  kNoCopies = 1 << 5,  // It cannot be kept in an `auto` variable.
};

struct Row {
  std::string_view spelling;
  ObjectClass object_class;
  uint8_t dimensions;  // The components of its coordinates, without the layer.
  Writability writability;
  uint8_t traits;

  constexpr bool has(Trait trait) const { return (traits & trait) != 0; }
};

inline constexpr Row kRows[] = {
#define SHEEN_OBJECT(kind, spelling, object_class, dimensions, writability, traits) \
  {spelling, ObjectClass::object_class, dimensions, Writability::writability, traits},
#include "base/objects.def"
#undef SHEEN_OBJECT
};

}  // namespace object_table

inline constexpr size_t kObjectKindCount = std::size(object_table::kRows);

constexpr const object_table::Row& info(ObjectKind kind) { return object_table::kRows[static_cast<size_t>(kind)]; }
constexpr ObjectClass class_of(ObjectKind kind) { return info(kind).object_class; }

constexpr bool is_texture(ObjectKind kind) { return class_of(kind) == ObjectClass::Texture; }
constexpr bool is_structured(ObjectKind kind) { return class_of(kind) == ObjectClass::StructuredBuffer; }
constexpr bool is_buffer_view(ObjectKind kind) { return class_of(kind) == ObjectClass::BufferView; }
constexpr bool is_sampler(ObjectKind kind) { return class_of(kind) == ObjectClass::Sampler; }
constexpr bool is_feedback_texture(ObjectKind kind) { return class_of(kind) == ObjectClass::FeedbackTexture; }
constexpr bool is_subpass_input(ObjectKind kind) { return class_of(kind) == ObjectClass::SubpassInput; }
constexpr bool is_patch(ObjectKind kind) { return class_of(kind) == ObjectClass::Patch; }
constexpr bool is_stream(ObjectKind kind) { return class_of(kind) == ObjectClass::Stream; }

constexpr bool is_resource(ObjectKind kind) { return info(kind).has(object_table::kBound); }
constexpr bool is_in_ir(ObjectKind kind) { return info(kind).has(object_table::kInIr); }
constexpr bool has_layers(ObjectKind kind) { return info(kind).has(object_table::kLayered); }
constexpr bool is_multisampled(ObjectKind kind) { return info(kind).has(object_table::kMultisampled); }
constexpr bool is_cube(ObjectKind kind) { return info(kind).has(object_table::kCube); }

constexpr bool is_writable(ObjectKind kind, Access access) {
  return access != Access::Read || info(kind).writability == Writability::Always;
}

constexpr uint32_t dimensions_of(ObjectKind kind) { return info(kind).dimensions; }
constexpr uint32_t coordinates_of(ObjectKind kind) { return dimensions_of(kind) + (has_layers(kind) ? 1 : 0); }

// The letter of the registers that a resource is bound to.
constexpr char register_class_of(ObjectKind kind, Access access) {
  if (kind == ObjectKind::ConstantBuffer) return 'b';
  return is_sampler(kind) ? 's' : is_writable(kind, access) ? 'u' : 't';
}

// As HLSL spells it, without template arguments.
std::string object_name(ObjectKind kind, Access access);

}  // namespace sheen
