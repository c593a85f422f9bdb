#pragma once

// The types of data, as layout rules, signatures and the IR see them.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "ast/annotations.h"
#include "base/hash_index.h"
#include "base/shader.h"
#include "base/table.h"

// Not `interface`, which Windows headers define as a macro.
namespace sheen::iface {

using TypeId = Id<struct TypeTag>;
using StructId = Id<struct StructTag>;
using OpaqueId = Id<struct OpaqueTag>;

enum class TypeKind : uint8_t {
  Void,
  Scalar,
  Vector,
  Matrix,
  Array,
  Struct,
  Object,
  Pointer,
  Opaque,  // A value that only the back end can look into. See `Opaque`.
  Bundle,  // The struct or array `element` as one value, on its way to or from an inline instruction.
};

// A vector has at least two components: `float1` is a scalar here. A matrix is `rows` rows of `columns`
// components whatever its orientation in memory, and either may be one.
struct Type {
  static constexpr uint32_t kUnbounded = UINT32_MAX;

  TypeKind kind = TypeKind::Void;
  Scalar scalar = Scalar::Bool;
  uint8_t rows = 1;
  uint16_t columns = 1;
  ObjectKind object = ObjectKind::Texture1D;
  Access access = Access::Read;
  bool has_sampler = false;  // Of a texture, which is then sampled without another.
  TypeId element;            // Of an array or object; what a pointer points to.
  uint32_t count = 0;        // An array's length, a StructId or OpaqueId, a sample count, a feedback type or ray flags.

  bool operator==(const Type&) const = default;
  bool is_numeric() const { return kind == TypeKind::Scalar || kind == TypeKind::Vector || kind == TypeKind::Matrix; }
  bool is_long_vector() const { return columns > kShortVectorLength; }
  // Whether `opt::scalarize` takes it apart.
  bool is_split_into_scalars() const {
    return kind == TypeKind::Matrix || (kind == TypeKind::Vector && !is_long_vector());
  }
  bool is_value_object() const { return kind == TypeKind::Object && sheen::is_value_object(object); }
  bool is_aggregate() const { return kind == TypeKind::Array || kind == TypeKind::Struct; }
  uint32_t components() const { return uint32_t{rows} * columns; }
};

struct BitField {
  std::string_view name;
  Scalar scalar = Scalar::Uint32;
  uint8_t offset = 0;
  uint8_t width = 0;
};

struct Field {
  std::string_view name;
  SourceLoc loc;
  TypeId type;
  bool row_major = false;  // Of the matrix, or array of matrices, that it is.
  bool is_base = false;
  bool is_precise = false;
  bool is_enum = false;
  bool is_min_precision = false;  // As declared, though with -enable-16bit-types its type is a 16-bit one.
  bool is_one_vector = false;     // Declared as `float1` or the like, which only reflection tells apart.
  // DXC's SPIR-V sizes a struct as if bit-fields of different enums, or of an enum and `int`, never shared an integer.
  // This is how many integers it then counts for this field.
  uint8_t counted_times = 1;
  Normalization normalization = Normalization::None;
  std::span<const BitField> bit_fields;  // Those that this integer stores.
  const ast::Annotations* annotations = &ast::kNoAnnotations;
};

struct Struct {
  std::string_view name;
  std::span<const Field> fields;
  bool is_class = false;
  bool is_ray_payload = false;
  bool tracks_sharing = false;  // As a node's input, it can tell which thread group finishes last.
  bool is_block = false;        // Made of the members of a `cbuffer` or `tbuffer`, or of $Globals.
  // Set by `add_struct`.
  bool holds_object = false;
  bool holds_opaque = false;
  bool holds_precise = false;
  uint32_t leaf_count = 0;
};

// A buffer pointer, or a type of inline SPIR-V.
struct Opaque {
  struct Operand {
    enum class Kind : uint8_t { Type, Constant, Literal };
    Kind kind = Kind::Type;
    TypeId type;
    uint64_t bits = 0;
  };

  std::string_view name;
  bool is_buffer_pointer = false;  // Then its one operand is what it points to.
  std::optional<uint32_t> opcode;  // None also for a `vk::ext_type` that nothing defines.
  uint32_t size = 0;
  uint32_t alignment = 1;
  std::span<const Operand> operands;  // They may lead back to this type.
};

// Interns types. Structs and opaque types are distinct by declaration.
class Types {
 public:
  // These have the same ids in every table.
  static constexpr TypeId kVoid{0}, kBool{1}, kInt{2}, kUint{3}, kFloat{4};

  explicit Types(Arena& arena);

  TypeId intern(const Type& type);
  const Type& operator[](TypeId id) const { return types_[id]; }
  uint32_t size() const { return types_.size(); }

  TypeId scalar(Scalar s) { return vector(s, 1); }
  // A scalar for length one.
  TypeId vector(Scalar s, uint32_t length) {
    const TypeId known = length <= kShortVectorLength ? vectors_[static_cast<size_t>(s)][length] : TypeId();
    return known ? known : add_vector(s, length);
  }
  TypeId matrix(Scalar s, uint32_t rows, uint32_t columns);
  TypeId array(TypeId element, uint32_t length) {
    return intern({.kind = TypeKind::Array, .element = element, .count = length});
  }
  TypeId pointer(TypeId pointee) {
    return pointee.index < pointers_.size() && pointers_[pointee.index] ? pointers_[pointee.index]
                                                                        : add_pointer(pointee);
  }
  TypeId add_struct(Struct declaration);
  TypeId add_opaque(const Opaque& opaque) {
    return intern({.kind = TypeKind::Opaque, .count = opaques_.add(opaque).index});
  }
  TypeId bundle(TypeId aggregate) { return intern({.kind = TypeKind::Bundle, .element = aggregate}); }
  TypeId with_scalar(TypeId numeric, Scalar s);

  Opaque& opaque_of(TypeId type) { return opaques_[OpaqueId(types_[type].count)]; }
  const Opaque& opaque_of(TypeId type) const { return opaques_[OpaqueId(types_[type].count)]; }
  const Struct& struct_of(TypeId type) const { return structs_[StructId(types_[type].count)]; }
  std::span<const Field> fields(TypeId type) const { return struct_of(type).fields; }
  // The members of a composite: fields, elements, a matrix's rows or a vector's components. Zero for others.
  uint32_t member_count(TypeId type) const;
  TypeId member(TypeId type, uint32_t index);
  // The type under all array dimensions, and the product of those dimensions (kUnbounded if one is).
  TypeId innermost(TypeId type) const;
  uint32_t flat_length(TypeId type) const;
  // How many variables it makes when structs are split into their fields, under arrays too. Saturates.
  uint32_t leaf_count(TypeId type) const;
  bool holds_object(TypeId type) const;
  bool holds_opaque(TypeId type) const;
  bool holds_precise(TypeId type) const;  // A field that is `precise`, at any depth.

  std::string name(TypeId type) const;  // As HLSL spells it.

 private:
  TypeId add_vector(Scalar s, uint32_t length);
  TypeId add_pointer(TypeId pointee);

  TypeId vectors_[kScalarCount][kShortVectorLength + 1];
  PlainVector<TypeId> pointers_;  // By pointee.
  FlatTable<TypeId, Type> types_;
  Table<StructId, Struct> structs_;
  Table<OpaqueId, Opaque> opaques_;
  HashIndex<TypeId> index_;
};

}  // namespace sheen::iface
