#include "dxil/data_types.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/small_vector.h"

namespace sheen::dxil {
namespace {

using bc::Module;
using bc::TypeRef;
using iface::TypeKind;

// As a C++ compiler prints a template argument, which reflection expects.
std::string argument_name(const iface::Types& types, iface::TypeId id) {
  const iface::Type& type = types[id];
  if (!type.is_numeric()) return types.name(id);
  const std::string_view scalar = type.scalar == Scalar::Uint32 ? "unsigned int" : name_of(type.scalar);
  if (type.kind == TypeKind::Vector) return fmt::format("vector<{}, {}> ", scalar, type.columns);
  if (type.kind == TypeKind::Matrix) return fmt::format("matrix<{}, {}, {}> ", scalar, type.rows, type.columns);
  return std::string(scalar);
}

}  // namespace

TypeRef register_type(Scalar scalar) {
  if (scalar == Scalar::Bool) return Module::kI1;
  const uint32_t bits = is_min_precision(scalar) ? 16 : storage_bits(scalar);
  if (bits == 32) return is_float(scalar) ? Module::kFloat : Module::kI32;
  if (bits == 16) return is_float(scalar) ? Module::kHalf : Module::kI16;
  return is_float(scalar) ? Module::kDouble : Module::kI64;
}

Scalar buffer_scalar(Scalar scalar) {
  if (scalar != Scalar::Bool && !is_min_precision(scalar)) return scalar;
  if (is_float(scalar)) return Scalar::Float32;
  return is_signed(scalar) ? Scalar::Int32 : Scalar::Uint32;
}

TypeRef DataTypes::of(iface::TypeId type, bool row_major) {
  const iface::Type& info = types_[type];
  switch (info.kind) {
    case TypeKind::Void: return Module::kVoid;
    case TypeKind::Scalar:
    case TypeKind::Vector: return of_vector(info.scalar, info.columns, false);
    case TypeKind::Matrix:
      if (form_ == Form::Library) {
        return bitcode_.named_struct(
            fmt::format("class.matrix.{}.{}.{}", name_of(info.scalar), info.rows, info.columns),
            {bitcode_.array(of_vector(info.scalar, info.columns, true), info.rows)});
      }
      return bitcode_.array(of_vector(info.scalar, row_major ? info.columns : info.rows, true),
                            row_major ? info.rows : info.columns);
    case TypeKind::Array:
      return bitcode_.array(of(info.element, row_major), info.count == iface::Type::kUnbounded ? 0 : info.count);
    case TypeKind::Struct: return of_struct(type);
    case TypeKind::Object: return of_object(info);
    case TypeKind::Pointer: return bitcode_.pointer(of(info.element));
  }
  return {};
}

TypeRef DataTypes::of_vector(Scalar scalar, uint32_t length, bool keep_one) {
  const TypeRef component = stored_type(form_ == Form::Buffer ? buffer_scalar(scalar) : scalar);
  if (length == 1 && !keep_one) return component;
  return form_ == Form::Shader ? bitcode_.array(component, length) : bitcode_.vector(component, length);
}

bool DataTypes::differs_from_registers(iface::TypeId type) const {
  const iface::TypeId leaf = types_.innermost(type);
  const iface::Type& info = types_[leaf];
  if (info.kind == TypeKind::Struct) return bitcode_[by_struct_id_[info.count]].name.starts_with("hostlayout.");
  return info.kind == TypeKind::Matrix || (info.is_numeric() && is_min_precision(info.scalar));
}

TypeRef DataTypes::of_struct(iface::TypeId type) {
  const uint32_t id = types_[type].count;
  if (id >= by_struct_id_.size()) by_struct_id_.resize(id + 1);
  if (by_struct_id_[id]) return by_struct_id_[id];

  const iface::Struct& declaration = types_.struct_of(type);
  SmallVector<TypeRef, 16> members;
  for (const iface::Field& field : declaration.fields) members.push_back(of(field.type, field.row_major));
  const bool is_host_layout =
      form_ == Form::Buffer && std::ranges::any_of(declaration.fields, [&](const iface::Field& field) {
        return differs_from_registers(field.type);
      });
  const std::string_view keyword = declaration.is_class ? "class." : "struct.";
  const std::string name =
      fmt::format("{}{}{}", is_host_layout ? "hostlayout." : "", declaration.is_block ? "" : keyword,
                  declaration.name.empty() ? "anon" : declaration.name);
  by_struct_id_[id] = bitcode_.named_struct(name, members);
  structs_.push_back({type, by_struct_id_[id]});
  return by_struct_id_[id];
}

TypeRef DataTypes::of_object(const iface::Type& object, bool row_major) {
  const std::string name = object_name(object.object, object.access);
  if (!object.element || object.element == iface::Types::kVoid) {
    return bitcode_.named_struct("struct." + name, {Module::kI32});
  }
  const iface::Type& element = types_[object.element];
  const bool is_typed = is_texture(object.object) || object.object == ObjectKind::TypedBuffer;
  TypeRef contents = of(object.element, row_major);
  if (is_typed && element.kind != TypeKind::Matrix && element.is_numeric()) {
    const TypeRef component = stored_type(element.scalar);
    contents = element.columns == 1 ? component : bitcode_.vector(component, element.columns);
  }
  const bool is_host_layout = !is_typed && differs_from_registers(object.element);
  return bitcode_.named_struct(
      fmt::format("{}class.{}<{}>", is_host_layout ? "hostlayout." : "", name, argument_name(types_, object.element)),
      {contents});
}

}  // namespace sheen::dxil
