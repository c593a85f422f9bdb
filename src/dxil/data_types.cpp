#include "dxil/data_types.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/small_vector.h"
#include "dxil/type_names.h"

namespace sheen::dxil {
namespace {

using bc::Module;
using bc::TypeRef;
using iface::TypeKind;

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

TypeRef opaque_handle(Module& bitcode, ObjectKind kind) {
  const std::string_view name = is_resource(kind)                           ? "dx.types.Handle"
                                : kind == ObjectKind::HitObject             ? "dx.types.HitObject"
                                : class_of(kind) == ObjectClass::NodeOutput ? "dx.types.NodeHandle"
                                                                            : "dx.types.NodeRecordHandle";
  return bitcode.named_struct(name, {bitcode.pointer(Module::kI8)});
}

iface::LayoutEngine constant_layout(const ir::Module& module) {
  const auto& language = module.context.options.language;
  return {module.types,
          module.context.arena,
          iface::LayoutRules::ConstantBuffer,
          {.row_major = language.row_major, .native_16bit = language.native_16bit}};
}

TypeRef DataTypes::of(iface::TypeId type, bool row_major) {
  const iface::Type& info = types_[type];
  switch (info.kind) {
    case TypeKind::Opaque:  // Only SPIR-V has these two.
    case TypeKind::Bundle:
    case TypeKind::Void: return Module::kVoid;
    case TypeKind::Scalar:
    case TypeKind::Vector: return of_vector(info.scalar, info.columns, false);
    case TypeKind::Matrix:
      if (form_ == Form::Library) {
        return bitcode_.named_struct(
            fmt::format("class.matrix.{}.{}.{}", name_of(info.scalar), info.rows, info.columns),
            {bitcode_.array(of_vector(info.scalar, info.columns, true), info.rows)});
      }
      if (form_ == Form::Buffer && (row_major ? info.rows : info.columns) == 1) {
        return of_vector(info.scalar, info.components(), true);
      }
      return bitcode_.array(of_vector(info.scalar, row_major ? info.columns : info.rows, true),
                            row_major ? info.rows : info.columns);
    case TypeKind::Array:
      return bitcode_.array(of(info.element, row_major), info.count == iface::Type::kUnbounded ? 0 : info.count);
    case TypeKind::Struct: return of_struct(type);
    case TypeKind::Object:
      return form_ != Form::Buffer && is_resource(info.object) ? opaque_handle(bitcode_, info.object) : of_object(info);
    case TypeKind::Pointer: return bitcode_.pointer(of(info.element));
  }
  return {};
}

TypeRef DataTypes::of_vector(Scalar scalar, uint32_t length, bool keep_one) {
  const TypeRef component = stored_type(form_ == Form::Buffer ? buffer_scalar(scalar) : scalar);
  if (length == 1 && !keep_one) return component;
  return form_ == Form::Shader && length <= kShortVectorLength ? bitcode_.array(component, length)
                                                               : bitcode_.vector(component, length);
}

bool DataTypes::differs_from_registers(iface::TypeId type) const {
  const iface::TypeId leaf = types_.innermost(type);
  const iface::Type& info = types_[leaf];
  if (info.kind == TypeKind::Struct) return bitcode_[by_struct_id_[info.count]].name.starts_with("hostlayout.");
  return info.kind == TypeKind::Matrix || info.kind == TypeKind::Object ||
         (info.is_numeric() && is_min_precision(info.scalar));
}

// Reflection tells `float1` from `float` by this type.
TypeRef DataTypes::of_field(const iface::Field& field) {
  if (!field.is_one_vector || form_ != Form::Buffer) return of(field.type, field.row_major);
  SmallVector<uint32_t> lengths;
  iface::TypeId leaf = field.type;
  for (; types_[leaf].kind == TypeKind::Array; leaf = types_[leaf].element) lengths.push_back(types_[leaf].count);
  TypeRef type = of_vector(types_[leaf].scalar, 1, true);
  for (size_t i = lengths.size(); i-- > 0;) type = bitcode_.array(type, lengths[i]);
  return type;
}

TypeRef DataTypes::of_struct(iface::TypeId type) {
  const uint32_t id = types_[type].count;
  if (id >= by_struct_id_.size()) by_struct_id_.resize(id + 1);
  if (by_struct_id_[id]) return by_struct_id_[id];

  const iface::Struct& declaration = types_.struct_of(type);
  SmallVector<TypeRef, 16> members;
  for (const iface::Field& field : declaration.fields) {
    if (form_ != Form::Buffer || !is_object_field(types_, field)) members.push_back(of_field(field));
  }
  const bool is_host_layout =
      form_ == Form::Buffer && std::ranges::any_of(declaration.fields, [&](const iface::Field& field) {
        return differs_from_registers(field.type);
      });
  const std::string_view keyword = declaration.is_class ? "class." : "struct.";
  const std::string name = fmt::format("{}{}{}", is_host_layout ? "hostlayout." : "",
                                       declaration.is_block ? "" : keyword, cpp_type_name(declaration.name));
  const uint32_t type_count = bitcode_.type_count();
  by_struct_id_[id] = bitcode_.named_struct(name, members);
  // Each struct in a buffer has annotations of its own, so it needs a type of its own.
  if (form_ == Form::Buffer && by_struct_id_[id].index < type_count) {
    by_struct_id_[id] = bitcode_.named_struct(fmt::format("{}.{}", name, structs_.size()), members);
  }
  structs_.push_back({type, by_struct_id_[id]});
  return by_struct_id_[id];
}

TypeRef DataTypes::of_object(const iface::Type& object, bool row_major, bool holds_one_vector) {
  if (is_value_object(object.object)) return opaque_handle(bitcode_, object.object);
  if (is_ray_query(object)) {
    return bitcode_.named_struct(
        fmt::format("class.RayQuery<{}, {}>", ray_flags_of(object.count), query_flags_of(object.count)),
        {Module::kI32});
  }
  const std::string name = object_name(object.object, object.access);
  if (!object.element || object.element == iface::Types::kVoid) {
    return bitcode_.named_struct("struct." + name, {Module::kI32});
  }
  const iface::Type& element = types_[object.element];
  const bool is_typed = is_texture(object.object) || object.object == ObjectKind::TypedBuffer;
  TypeRef contents = of_field({.type = object.element, .row_major = row_major, .is_one_vector = holds_one_vector});
  if (is_typed && element.kind != TypeKind::Matrix && element.is_numeric()) {
    const TypeRef component = stored_type(element.scalar);
    contents = element.columns == 1 ? component : bitcode_.vector(component, element.columns);
  }
  const bool is_host_layout = !is_typed && differs_from_registers(object.element);
  return bitcode_.named_struct(
      (is_host_layout ? "hostlayout.class." : "class.") + cpp_type_name(name + "<" + types_.name(object.element) + ">"),
      {contents});
}

}  // namespace sheen::dxil
