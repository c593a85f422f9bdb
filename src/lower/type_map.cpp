#include "lower/type_map.h"

#include <algorithm>

#include "base/spelling.h"

namespace sheen::lower {
namespace {

uint32_t saturate(uint64_t count) { return static_cast<uint32_t>(std::min<uint64_t>(count, UINT32_MAX)); }

// Whether a bit-field may go on in the integer before it. DXC's SPIR-V wants equal types, and counts enums as `int`.
bool share_integer(const iface::Field& integer, const iface::Field& next, const ir::Module& module) {
  const Scalar held = module.types[integer.type].scalar, wanted = module.types[next.type].scalar;
  if (storage_bits(held) != storage_bits(wanted)) return false;
  return module.context.target.bit_fields_share_any_sign ||
         (integer.is_enum || is_signed(held)) == (next.is_enum || is_signed(wanted));
}

}  // namespace

Scalar TypeMap::scalar(Scalar source) const {
  const bool native = module_.context.options.language.native_16bit;
  switch (source) {
    case Scalar::Half: return Scalar::Float32;
    case Scalar::MinFloat10:
    case Scalar::MinFloat16: return native ? Scalar::Float16 : Scalar::MinFloat16;
    case Scalar::Int16:  // `unpack_s8s16` gives it even without -enable-16bit-types.
    case Scalar::MinInt12:
    case Scalar::MinInt16: return native ? Scalar::Int16 : Scalar::MinInt16;
    case Scalar::Uint16:
    case Scalar::MinUint16: return native ? Scalar::Uint16 : Scalar::MinUint16;
    case Scalar::LiteralInt: return Scalar::Int64;
    case Scalar::LiteralFloat: return Scalar::Float64;
    case Scalar::PackedInt8:
    case Scalar::PackedUint8: return Scalar::Uint32;
    default: return source;
  }
}

TypeMap::View TypeMap::data_view(ast::TypeId source) {
  const bool keeps_objects = module_.context.target.structs_keep_resources &&
                             ast_.types[ast_.types.innermost(source)].kind == ast::TypeKind::Record;
  return keeps_objects || object_count(source) == 0 ? View::Whole : View::Data;
}

ir::TypeId TypeMap::data_type(ast::TypeId source) { return convert(source, data_view(source)).type; }

bool TypeMap::is_bound_whole(ast::TypeId source) const {
  const ast::Type& type = ast_.types[source];
  const ast::Type& inner = ast_.types[ast_.types.innermost(source)];
  if (inner.kind != ast::TypeKind::Object || is_patch(inner.object) ||
      (type.kind == ast::TypeKind::Array && type.count == 0))
    return false;
  return type.kind == ast::TypeKind::Object || type.count == ast::Type::kUnbounded ||
         module_.context.target.binds_arrays_whole;
}

uint32_t TypeMap::object_count(ast::TypeId source) { return convert(source, View::Whole).object_count; }

bool TypeMap::is_row_major(ast::TypeId source) const {
  const ast::Type& inner = ast_.types[ast_.types.innermost(source)];
  const Options& options = module_.context.options;
  if (inner.kind == ast::TypeKind::Object) {
    if (!inner.element) return false;
    return module_.context.target.orients_elements_by_option ? has_rows_by_option(source) : is_row_major(inner.element);
  }
  if (inner.kind != ast::TypeKind::Matrix) return false;
  if (inner.qualifiers.orientation == ast::Orientation::Unspecified) return options.language.row_major;
  return inner.qualifiers.orientation == ast::Orientation::RowMajor;
}

bool TypeMap::has_rows_by_option(ast::TypeId buffer) const {
  const ast::TypeId element = ast_.types[ast_.types.innermost(buffer)].element;
  const bool holds_matrices = ast_.types[ast_.types.innermost(element)].kind == ast::TypeKind::Matrix;
  return holds_matrices && module_.context.options.language.row_major;
}

bool TypeMap::is_one_vector(ast::TypeId source) const {
  const ast::Type& inner = ast_.types[ast_.types.innermost(source)];
  return inner.kind == ast::TypeKind::Vector && inner.columns == 1;
}

iface::Field TypeMap::field(Symbol name, SourceLoc loc, ast::TypeId source, const ast::Annotations* annotations) {
  const ast::Type& inner = ast_.types[ast_.types.innermost(source)];
  const auto is_semantic = [&](std::string_view text) { return equal_ignoring_case(text, annotations->semantic); };
  return {.name = ast_.symbols[name],
          .loc = loc,
          .type = type(source),
          .row_major = is_row_major(source),
          .is_precise = std::ranges::any_of(module_.context.options.dxil.precise_outputs, is_semantic),
          .is_enum = inner.kind == ast::TypeKind::Enum,
          .is_min_precision = inner.is_numeric() && is_min_precision(inner.scalar),
          .is_one_vector = is_one_vector(source),
          .normalization = inner.qualifiers.normalization,
          .annotations = annotations};
}

const TypeMap::Converted& TypeMap::convert_anew(ast::TypeId source, View view) {
  Converted& known = converted(view)[source];
  if (const ast::TypeId canonical = ast_.types.canonical(source); canonical != source)
    return known = convert(canonical, view);

  const ast::Type& from = ast_.types[source];
  ir::Types& types = module_.types;
  Converted result;
  switch (from.kind) {
    case ast::TypeKind::Scalar:
    case ast::TypeKind::Enum: result.type = types.scalar(scalar(from.scalar)); break;
    case ast::TypeKind::Vector: result.type = types.vector(scalar(from.scalar), from.columns); break;
    case ast::TypeKind::Matrix: result.type = types.matrix(scalar(from.scalar), from.rows, from.columns); break;
    case ast::TypeKind::Array:
      // Neither target has arrays without elements, and DXC lays one out as it does an empty struct.
      if (from.count == 0) {
        result.type = types.add_struct({.name = "empty"});
        break;
      }
      result.type = view == View::Whole ? type(from.element) : data_type(from.element);
      if (result.type) result.type = types.array(result.type, from.count);
      result.object_count = is_bound_whole(source) ? 1 : saturate(uint64_t{object_count(from.element)} * from.count);
      break;
    case ast::TypeKind::Record: result = convert_record(source, view); break;
    case ast::TypeKind::Object:
      if (view == View::Whole) result = convert_object(from);
      break;
    case ast::TypeKind::BufferPointer:
    case ast::TypeKind::Opaque: result.type = declare_opaque(source); break;
    case ast::TypeKind::String: result.type = ir::Types::kUint; break;
    default: result.type = ir::Types::kVoid; break;
  }
  return known = result;
}

TypeMap::Converted TypeMap::convert_object(const ast::Type& object) {
  if (is_patch(object.object)) return {.type = module_.types.array(type(object.element), object.count)};
  // A stream is its number, and an element of a heap its index, until it is used.
  if (!is_in_ir(object.object)) return {.type = ir::Types::kUint, .object_count = 1};
  const bool has_half_texels = module_.context.target.half_texels_are_narrow && object.element &&
                               ast_.types[object.element].scalar == Scalar::Half;
  return {.type = module_.types.intern({.kind = ir::TypeKind::Object,
                                        .scalar = has_half_texels ? Scalar::Half : Scalar::Bool,
                                        .object = object.object,
                                        .access = object.access,
                                        .has_sampler = object.has_sampler,
                                        .element = object.element ? type(object.element) : ir::TypeId(),
                                        .count = object.count}),
          .object_count = 1};
}

TypeMap::Converted TypeMap::convert_record(ast::TypeId source, View view) {
  const ast::Record& record = ast_.records[ast_.types[source].record()];
  Arena& arena = module_.context.arena;
  const std::span<FieldSlot> slots = arena.make_array<FieldSlot>(record.fields.size() + 1);
  const std::span<iface::Field> fields = arena.make_array<iface::Field>(record.fields.size());
  iface::BitField* next_bit_field = nullptr;
  uint32_t count = 0;
  uint32_t objects = 0;
  uint32_t free_bits = 0;          // In the integer that the last bit-field opened.
  uint32_t counted_free_bits = 0;  // Likewise, for Field::counted_times.

  for (size_t i = 0; i < record.fields.size(); ++i) {
    const ast::Field& member = record.fields[i];
    slots[i].objects_before = objects;
    objects = saturate(uint64_t{objects} + object_count(member.type));
    iface::Field stored = field(member.name, member.loc, member.type, member.annotations);
    require(*member.annotations);
    stored.is_base = member.is_base;
    stored.is_precise |= member.is_precise;
    if (view == View::Data) stored.type = data_type(member.type);
    if (!stored.type) continue;
    if (!member.is_bit_field || member.bit_width == 0) {
      free_bits = counted_free_bits = 0;
      slots[i].index = count;
      if (!member.is_bit_field) fields[count++] = stored;
      continue;
    }

    const Scalar unit = module_.types[stored.type].scalar;
    if (next_bit_field == nullptr) next_bit_field = arena.make_array<iface::BitField>(record.fields.size()).data();
    if (member.bit_width > free_bits || !share_integer(fields[count - 1], stored, module_)) {
      if (unit == Scalar::Bool) stored.type = ir::Types::kUint;
      stored.bit_fields = {next_bit_field, 0};
      stored.counted_times = 0;
      fields[count++] = stored;
      free_bits = storage_bits(unit);
    }
    if (member.bit_width > counted_free_bits || !ast_.types.same(member.type, record.fields[i - 1].type)) {
      ++fields[count - 1].counted_times;
      counted_free_bits = storage_bits(unit);
    }
    counted_free_bits -= member.bit_width;
    slots[i].index = count - 1;
    slots[i].bit_offset = static_cast<uint8_t>(storage_bits(unit) - free_bits);
    free_bits -= member.bit_width;
    *next_bit_field++ = {stored.name, unit, slots[i].bit_offset, member.bit_width};
    std::span<const iface::BitField>& held = fields[count - 1].bit_fields;
    held = {held.data(), held.size() + 1};
  }

  Converted result{.slots = slots.data(), .object_count = objects};
  if (view == View::Whole || count != 0) {
    result.type = module_.types.add_struct({.name = arena.copy_text(ast::type_name(ast_, source)),
                                            .fields = fields.first(count),
                                            .is_class = record.is_class,
                                            .is_ray_payload = record.is_ray_payload,
                                            .tracks_sharing = record.tracks_sharing});
  }
  return result;
}

}  // namespace sheen::lower
