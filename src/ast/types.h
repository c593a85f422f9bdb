#pragma once

#include <cstdint>

#include "base/hash_index.h"
#include "base/shader.h"
#include "base/table.h"

namespace sheen::ast {

using TypeId = Id<struct TypeTag>;
using RecordId = Id<struct RecordTag>;
using EnumId = Id<struct EnumTag>;
using OpaqueId = Id<struct OpaqueTag>;

enum class TypeKind : uint8_t {
  Error,  // Already diagnosed; converts to and from anything in silence.
  Void,
  Scalar,
  Vector,
  Matrix,
  Array,
  Record,
  Enum,
  Object,
  BufferPointer,  // To `element`; `count` is its alignment, or zero for that of what it reads.
  Opaque,         // A type of inline SPIR-V.
  String,
  Dependent,  // Names template parameters; `count` is sema's handle for it. Lowering never sees one.
};

enum class Orientation : uint8_t { Unspecified, RowMajor, ColumnMajor };

// Carried through typedefs and templates, but no part of a type's identity.
struct Qualifiers {
  bool is_const = false;
  bool is_reference = false;  // From `__decltype(a[0])`. Only templates tell it from the plain type.
  bool globally_coherent = false;
  bool reorder_coherent = false;
  // Sema sets this on every matrix in a declaration, following `#pragma pack_matrix`. Where it is left
  // unspecified, the command line decides.
  Orientation orientation = Orientation::Unspecified;
  Normalization normalization = Normalization::None;
  bool operator==(const Qualifiers&) const = default;
};

struct Type {
  static constexpr uint32_t kUnbounded = UINT32_MAX;

  TypeKind kind = TypeKind::Error;
  Scalar scalar = Scalar::Bool;  // Of a scalar, vector or matrix; the underlying type of an enum.
  uint8_t rows = 1;
  uint16_t columns = 1;  // A vector's length.
  ObjectKind object = ObjectKind::Texture1D;
  Access access = Access::Read;
  bool has_sampler = false;  // Of a texture: it is a `vk::SampledTexture`.
  Qualifiers qualifiers;     // Those of an array stand on its innermost element.
  TypeId element;            // Of an array, or an object's template argument.
  // An array's or patch's length, a sample count, a feedback type, ray flags, or the index of a record, enum or
  // opaque type.
  uint32_t count = 0;

  bool operator==(const Type&) const = default;
  bool is_numeric() const { return kind == TypeKind::Scalar || kind == TypeKind::Vector || kind == TypeKind::Matrix; }
  bool is_long_vector() const { return columns > kShortVectorLength; }
  bool is_object(ObjectKind wanted) const { return kind == TypeKind::Object && object == wanted; }
  bool is_object(ObjectClass wanted) const { return kind == TypeKind::Object && class_of(object) == wanted; }
  bool is_buffer_view() const { return is_object(ObjectClass::BufferView); }
  uint32_t components() const { return uint32_t{rows} * columns; }
  RecordId record() const { return RecordId(count); }
  EnumId enumeration() const { return EnumId(count); }
  OpaqueId opaque() const { return OpaqueId(count); }
};

// Interns types, so that equal canonical ids mean the same type.
class Types {
 public:
  TypeId intern(const Type& type);
  // For a type without qualifiers that nothing will ask `intern` for.
  TypeId add_unique(const Type& type) { return entries_.add({type, TypeId(entries_.size())}); }
  // For an enum without a stated type, once its values are known.
  void set_underlying(TypeId enumeration, Scalar s);
  const Type& operator[](TypeId id) const { return entries_[id].type; }
  // The type without qualifiers at any depth.
  TypeId canonical(TypeId id) const { return entries_[id].canonical; }
  bool same(TypeId a, TypeId b) const { return canonical(a) == canonical(b); }
  uint32_t size() const { return entries_.size(); }

  TypeId error() { return intern({}); }
  TypeId void_type() { return intern({.kind = TypeKind::Void}); }
  TypeId scalar(Scalar s) { return numeric(TypeKind::Scalar, s, 1, 1); }
  TypeId vector(Scalar s, uint32_t length) { return numeric(TypeKind::Vector, s, 1, length); }
  TypeId matrix(Scalar s, uint32_t rows, uint32_t columns) { return numeric(TypeKind::Matrix, s, rows, columns); }
  TypeId array(TypeId element, uint32_t length) {
    return intern({.kind = TypeKind::Array, .element = element, .count = length});
  }
  // The numeric type of the same shape, without qualifiers.
  TypeId with_scalar(TypeId id, Scalar s) {
    const Type& shape = (*this)[id];
    if (shape.kind == TypeKind::Enum) return scalar(s);
    return shape.scalar == s ? canonical(id) : numeric(shape.kind, s, shape.rows, shape.columns);
  }
  // For any type but an array.
  TypeId constant(TypeId id) { return entries_[id].constant ? entries_[id].constant : add_constant(id); }
  // The type under all array dimensions.
  TypeId innermost(TypeId id) const {
    while ((*this)[id].kind == TypeKind::Array) id = (*this)[id].element;
    return id;
  }

 private:
  struct alignas(16) Entry {  // A size that is a power of two is quickest to index.
    Type type;
    TypeId canonical;
    TypeId constant;  // Once it has been asked for.
  };

  TypeId add_constant(TypeId id);
  [[gnu::noinline]] TypeId intern_numeric(TypeKind kind, Scalar s, uint32_t rows, uint32_t columns);

  TypeId numeric(TypeKind kind, Scalar s, uint32_t rows, uint32_t columns) {
    if (kind == TypeKind::Matrix || columns > kShortVectorLength) return intern_numeric(kind, s, rows, columns);
    TypeId& known = short_types_[static_cast<size_t>(s)][kind == TypeKind::Scalar ? 0 : columns];
    return known ? known : known = intern_numeric(kind, s, rows, columns);
  }

  TypeId short_types_[kScalarCount][kShortVectorLength + 1];  // Each scalar, then its vectors.
  FlatTable<TypeId, Entry> entries_;
  HashIndex<TypeId> index_;
};

}  // namespace sheen::ast
