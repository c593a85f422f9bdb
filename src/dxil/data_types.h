#pragma once

// The LLVM types of HLSL's data.

#include <vector>

#include "dxil/bitcode/module.h"
#include "dxil/summary.h"
#include "interface/layout.h"

namespace sheen::dxil {

// A scalar in a register, and in memory, where a boolean takes 32 bits.
bc::TypeRef register_type(Scalar scalar);
inline bc::TypeRef stored_type(Scalar scalar) {
  return scalar == Scalar::Bool ? bc::Module::kI32 : register_type(scalar);
}

// The scalar that stands for another in a buffer: booleans and minimum precision take 32 bits there.
Scalar buffer_scalar(Scalar scalar);

// A query is an i32 in registers, and a struct of one in memory. Functions pass it by address.
inline bool is_ray_query(const iface::Type& type) {
  return type.kind == iface::TypeKind::Object && type.object == ObjectKind::RayQuery;
}

// Functions pass a hit object by address too.
inline bool passes_by_address(const iface::Type& type) {
  return is_ray_query(type) || (type.kind == iface::TypeKind::Object && type.object == ObjectKind::HitObject);
}

// Whether `opaque_handle` stands for it, in registers and in memory: a resource, a hit object or a work graph's object.
inline bool is_opaque_handle(const iface::Type& type) {
  return type.is_value_object() || (type.kind == iface::TypeKind::Object && is_resource(type.object));
}
bc::TypeRef opaque_handle(bc::Module& bitcode, ObjectKind kind);

// Such a field is bound on its own, and is no member of its struct in a buffer.
inline bool is_object_field(const iface::Types& types, const iface::Field& field) {
  return types[types.innermost(field.type)].kind == iface::TypeKind::Object;
}

// Where data lies in constant and texture buffers.
iface::LayoutEngine constant_layout(const ir::Module& module);

// Makes the types of data in memory. A matrix is an array of its rows or columns, as it is oriented; but in a library
// it is a struct that has the shape of its rows, whichever way its components fill that.
class DataTypes {
 public:
  enum class Form : uint8_t {
    Buffer,   // What a resource holds.
    Library,  // What a library's functions share.
    Shader,   // Elsewhere, and in a node's records, where short vectors must be arrays.
  };

  DataTypes(const iface::Types& types, bc::Module& bitcode, Form form)
      : types_(types), bitcode_(bitcode), form_(form) {}

  bc::TypeRef of(iface::TypeId type, bool row_major = false);
  // The struct that stands for a resource of this object type.
  bc::TypeRef of_object(const iface::Type& object, bool row_major = false, bool holds_one_vector = false);
  const std::vector<DeclaredStruct>& structs() const { return structs_; }

 private:
  bc::TypeRef of_vector(Scalar scalar, uint32_t length, bool keep_one);
  bc::TypeRef of_field(const iface::Field& field);
  bc::TypeRef of_struct(iface::TypeId type);
  bool differs_from_registers(iface::TypeId type) const;

  const iface::Types& types_;
  bc::Module& bitcode_;
  Form form_;
  std::vector<DeclaredStruct> structs_;
  std::vector<bc::TypeRef> by_struct_id_;
};

}  // namespace sheen::dxil
