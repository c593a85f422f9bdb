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
  NodeInput,
  NodeOutput,
  OutputRecords,
  Other,
};

enum class Writability : uint8_t {
  Never,
  ByPrefix,  // Where its name begins with `RW` or `RasterizerOrdered`.
  Always,
};

namespace object_table {

enum Trait : uint16_t {
  kBound = 1 << 0,    // A global of this kind takes a register or a descriptor.
  kInIr = 1 << 1,     // The IR has it too. Lowering replaces the other kinds.
  kLayered = 1 << 2,  // Its last coordinate chooses a layer.
  kMultisampled = 1 << 3,
  kCube = 1 << 4,
  kNoCopies = 1 << 5,  // It cannot be kept in an `auto` variable.
  kValue = 1 << 6,     // It exists only while the shader runs, and is copied and chosen as a number is.
  kRecords = 1 << 7,   // It leads to the memory of a work graph's records.
  kOutputArray = 1 << 8,
};

struct Row {
  std::string_view spelling;
  ObjectClass object_class;
  uint8_t dimensions;  // The components of its coordinates, without the layer.
  Writability writability;
  uint16_t traits;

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
constexpr bool is_node_object(ObjectKind kind) {
  const ObjectClass found = class_of(kind);
  return found == ObjectClass::NodeInput || found == ObjectClass::NodeOutput || found == ObjectClass::OutputRecords;
}

constexpr bool is_resource(ObjectKind kind) { return info(kind).has(object_table::kBound); }
constexpr bool is_in_ir(ObjectKind kind) { return info(kind).has(object_table::kInIr); }
constexpr bool has_layers(ObjectKind kind) { return info(kind).has(object_table::kLayered); }
constexpr bool is_multisampled(ObjectKind kind) { return info(kind).has(object_table::kMultisampled); }
constexpr bool is_cube(ObjectKind kind) { return info(kind).has(object_table::kCube); }
constexpr bool is_value_object(ObjectKind kind) { return info(kind).has(object_table::kValue); }
constexpr bool has_records(ObjectKind kind) { return info(kind).has(object_table::kRecords); }
constexpr bool is_output_array(ObjectKind kind) { return info(kind).has(object_table::kOutputArray); }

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

// The type of a RayQuery keeps both of its template arguments in one count: the ray flags, and this bit above them.
inline constexpr uint32_t kAllowsMicromaps = 1U << 31;
constexpr uint32_t ray_flags_of(uint32_t count) { return count & ~kAllowsMicromaps; }
constexpr uint32_t query_flags_of(uint32_t count) { return (count & kAllowsMicromaps) != 0 ? 1 : 0; }

// As HLSL spells it, without template arguments.
std::string object_name(ObjectKind kind, Access access);

}  // namespace sheen
