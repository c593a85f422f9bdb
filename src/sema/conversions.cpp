#include "sema/conversions.h"

#include <algorithm>
#include <array>
#include <bit>

#include "base/limits.h"
#include "sema/conversions_flat.h"

namespace sheen::sema {
namespace {

using ast::Type;
using ast::TypeId;
using ast::TypeKind;

// ---- Component types

// The order in which types of one class absorb each other. Booleans and literals give way to everything.
constexpr uint32_t width(Scalar s) {
  switch (s) {
    case Scalar::Bool:
    case Scalar::LiteralInt:
    case Scalar::LiteralFloat: return 0;
    case Scalar::MinFloat10: return 10;
    case Scalar::MinInt12: return 12;
    case Scalar::MinFloat16:
    case Scalar::MinInt16:
    case Scalar::MinUint16: return 15;
    case Scalar::Half: return 31;
    default: return storage_bits(s);
  }
}

constexpr Scalar unsigned_of(Scalar s) {
  switch (s) {
    case Scalar::MinInt12:
    case Scalar::MinInt16: return Scalar::MinUint16;
    case Scalar::Int16: return Scalar::Uint16;
    case Scalar::Int32:
    case Scalar::PackedInt8:
    case Scalar::PackedUint8: return Scalar::Uint32;
    case Scalar::Int64: return Scalar::Uint64;
    default: return s;
  }
}

constexpr Scalar combine_scalars(Scalar left, Scalar right) {
  if (left == right) return left;
  // A 32-bit `half` keeps its name only beside what has no precision of its own.
  if (width(left) != 0 && width(right) != 0 && (left == Scalar::Half || right == Scalar::Half)) {
    return combine_scalars(left == Scalar::Half ? right : left, Scalar::Float32);
  }
  if (is_float(left) != is_float(right)) {
    const Scalar real = is_float(left) ? left : right;
    return real == Scalar::LiteralFloat && !(is_literal(left) && is_literal(right)) ? Scalar::Float32 : real;
  }
  const Scalar wider = width(left) >= width(right) ? left : right;
  if (width(wider) == 0) return Scalar::Int32;
  return is_unsigned(left) || is_unsigned(right) ? unsigned_of(wider) : wider;
}

constexpr bool loses_precision(Scalar from, Scalar to) {
  if (to == Scalar::Bool || is_literal(from) || is_literal(to)) return false;
  const auto bits = [](Scalar s) { return s == Scalar::Half ? 32 : width(s); };
  return bits(to) < bits(from);
}

// ---- Costs. Each kind of change outweighs any number of the kinds before it.

// A conversion goes by way of the type that its two ends combine to: "up" to that type, and "down" from it.
enum class Change : uint8_t { Splat, Promotion, SignDown, SignUp, CastDown, CastUp, Truncation };

constexpr uint64_t cost_of(Change change) { return uint64_t{1} << (8 * static_cast<uint32_t>(change)); }

// Whether a literal takes the type for nothing.
constexpr bool adopts(Scalar literal, Scalar s) {
  return is_literal(literal) && s != Scalar::Bool && !is_min_precision(s) && is_float(s) == is_float(literal);
}

constexpr bool differs_only_in_sign(Scalar a, Scalar b) {
  return is_integer(a) && is_integer(b) && !is_min_precision(a) && width(a) == width(b);
}

constexpr bool is_promotion(Scalar from, Scalar to) {
  if (width(from) == 0 || width(from) >= width(to) || is_float(from) != is_float(to)) return false;
  if (!is_min_precision(from) || is_float(from)) return true;
  return is_unsigned(from) == is_unsigned(to) && storage_bits(to) != 16;
}

constexpr uint64_t component_cost(Scalar from, Scalar to) {
  const Scalar common = combine_scalars(from, to);
  uint64_t cost = 0;
  if (from != common && !adopts(from, common)) {
    cost += cost_of(is_promotion(from, common)           ? Change::Promotion
                    : differs_only_in_sign(from, common) ? Change::SignUp
                                                         : Change::CastUp);
  }
  if (to != common) cost += cost_of(differs_only_in_sign(to, common) ? Change::SignDown : Change::CastDown);
  return cost;
}

// The answers to all of the above, worked out when Sheen is built.
struct ScalarPair {
  uint64_t cost;
  Scalar common;
  bool loses_precision;
};

constexpr auto kScalarPairs = [] {
  std::array<ScalarPair, kScalarCount * kScalarCount> pairs{};
  for (size_t at = 0; at < pairs.size(); ++at) {
    const auto from = static_cast<Scalar>(at / kScalarCount);
    const auto to = static_cast<Scalar>(at % kScalarCount);
    pairs[at] = {component_cost(from, to), combine_scalars(from, to), loses_precision(from, to)};
  }
  return pairs;
}();

const ScalarPair& pair_of(Scalar from, Scalar to) {
  return kScalarPairs[static_cast<size_t>(from) * kScalarCount + static_cast<size_t>(to)];
}

// ---- Numbers

bool is_number(const Type& type) { return type.is_numeric() || type.kind == TypeKind::Enum; }
bool is_aggregate(const Type& type) { return type.kind == TypeKind::Array || type.kind == TypeKind::Record; }
bool is_unbounded(const Type& type) { return type.kind == TypeKind::Array && type.count == Type::kUnbounded; }
bool is_one_row_or_column(const Type& type) { return type.rows == 1 || type.columns == 1; }

bool shape_converts(const Type& from, const Type& to) {
  if (from.components() == 1 || to.components() == 1) return true;
  if (from.kind == to.kind) return to.rows <= from.rows && to.columns <= from.columns;
  if (is_one_row_or_column(from) && is_one_row_or_column(to)) return to.components() <= from.components();
  return from.components() == to.components();
}

Conversion numeric_conversion(const Type& from, const Type& to) {
  if (!shape_converts(from, to)) return {};
  Conversion result{.is_valid = true,
                    .truncates = to.components() < from.components(),
                    .loses_precision = pair_of(from.scalar, to.scalar).loses_precision,
                    .cost = pair_of(from.scalar, to.scalar).cost};
  if (result.truncates) result.cost += cost_of(Change::Truncation);
  if (to.components() > from.components()) result.cost += cost_of(Change::Splat);
  return result;
}

// To DXC it is one cast to any component type but `bool`, which is worse. Where that leaves a tie, the nearest wins.
Conversion enum_conversion(const ast::Enum& declared, const Type& from, const Type& to) {
  if (declared.is_class) return {};
  const ScalarPair& pair = pair_of(declared.is_signless() ? Scalar::Int32 : from.scalar, to.scalar);
  const uint64_t distance = std::bit_width(to.scalar == Scalar::Bool ? UINT64_MAX : pair.cost) / 8;
  return {.is_valid = true,
          .loses_precision = pair.loses_precision,
          .cost = cost_of(Change::CastDown) + (to.components() > 1 ? cost_of(Change::Promotion) : 0) + distance};
}

// ---- Objects and aggregates

// The target's type decides which heap is read, but overloads prefer the heap that was named.
Conversion heap_element_conversion(const Type& from, const Type& to) {
  const bool names_samplers = from.object == ObjectKind::HeapSampler;
  if (to.kind != TypeKind::Object || !is_resource(to.object)) return {};
  return {.is_valid = names_samplers || from.object == ObjectKind::HeapResource,
          .cost = cost_of(Change::Splat) * (names_samplers == is_sampler(to.object) ? 1 : 2)};
}

// How many steps of inheritance lead from `derived` to `base`; zero if none do.
uint32_t distance_to_base(const ast::Ast& ast, TypeId derived, TypeId base) {
  for (uint32_t steps = 1; (derived = base_of(ast, derived)); ++steps) {
    if (ast.types.same(derived, base)) return steps;
  }
  return 0;
}

enum class Leaves : uint8_t { Identical, Convertible };

// Whether the leaves of `from` fill `to`. Identical leaves must also be as many.
bool leaves_fill(const ast::Ast& ast, TypeId from, TypeId to, Leaves wanted) {
  const uint64_t available = flat_count(ast, from);
  const uint64_t needed = flat_count(ast, to);
  if (wanted == Leaves::Identical ? available != needed : available < needed) return false;
  if (wanted == Leaves::Convertible && !contains_object(ast, from) && !contains_object(ast, to)) return true;
  if (needed > limits::kFlatComponents) return false;
  FlatCursor source(ast, from);
  for (FlatCursor target(ast, to); !target.done();) {
    const Type& a = ast.types[source.leaf()];
    const Type& b = ast.types[target.leaf()];
    const bool matches = is_number(a) && is_number(b) ? wanted == Leaves::Convertible || a.scalar == b.scalar
                                                      : ast.types.same(source.leaf(), target.leaf());
    if (!matches) return false;
    const uint64_t step = std::min(source.run(), target.run());
    source.advance(step);
    target.advance(step);
  }
  return true;
}

bool aggregate_converts(const ast::Ast& ast, const LanguageOptions& language, TypeId from, TypeId to) {
  const Type& source = ast.types[from];
  const Type& target = ast.types[to];
  if (!is_aggregate(target)) return false;
  if (is_unbounded(source) || is_unbounded(target)) {
    return source.kind == target.kind && ast.types.same(source.element, target.element);
  }
  // From HLSL 2021, records with names are distinct though they hold the same things.
  const bool is_distinct =
      target.kind == TypeKind::Record ? bool(ast.records[target.record()].name) : source.kind == TypeKind::Record;
  if (is_distinct && language.version >= 2021) return false;
  return leaves_fill(ast, from, to, Leaves::Identical);
}

}  // namespace

Scalar common_scalar(Scalar left, Scalar right) { return pair_of(left, right).common; }

Scalar promoted_scalar(const ast::Ast& ast, const Type& number) {
  const bool is_small_enum = number.kind == TypeKind::Enum && ast.enums[number.enumeration()].has_small_values;
  return is_small_enum && number.scalar == Scalar::Uint32 ? Scalar::Int32 : number.scalar;
}

TypeId common_type(ast::Ast& ast, TypeId left, TypeId right) {
  const Type& a = ast.types[left];
  const Type& b = ast.types[right];
  const bool to_left = shape_converts(b, a);
  const bool to_right = shape_converts(a, b);
  if (!to_left && !to_right) return {};
  // Both convert when one is a single component, which is repeated, or when they are of one size.
  const bool takes_left = to_left && (!to_right || a.components() >= b.components());
  const Type& shape = takes_left ? a : b;
  return ast.types.intern({.kind = shape.kind == TypeKind::Enum ? TypeKind::Scalar : shape.kind,
                           .scalar = common_scalar(promoted_scalar(ast, a), promoted_scalar(ast, b)),
                           .rows = shape.rows,
                           .columns = shape.columns});
}

TypeId base_of(const ast::Ast& ast, TypeId derived) {
  if (ast.types[derived].kind != TypeKind::Record) return {};
  const auto fields = ast.records[ast.types[derived].record()].fields;
  return !fields.empty() && fields[0].is_base ? fields[0].type : TypeId();
}

bool is_recast_place(const ast::Ast& ast, ast::ExprId value) {
  const ast::Expr& cast = ast.exprs[value];
  if (cast.kind != ast::ExprKind::Convert || ast.types[cast.type].kind != TypeKind::Record) return false;
  const ast::Expr& place = ast.exprs[cast.operands[0]];
  return place.is_writable && ast.types[place.type].kind == TypeKind::Record &&
         flat_count(ast, place.type) == flat_count(ast, cast.type);
}

bool is_derived_from(const ast::Ast& ast, TypeId derived, TypeId base) {
  return distance_to_base(ast, derived, base) != 0;
}

Conversion implicit_conversion(const ast::Ast& ast, const LanguageOptions& language, TypeId from, TypeId to) {
  const Type& source = ast.types[from];
  const Type& target = ast.types[to];
  if (ast.types.same(from, to) || source.kind == TypeKind::Error || target.kind == TypeKind::Error) {
    return {.is_valid = true};
  }
  if (source.kind == TypeKind::BufferPointer && target.kind == TypeKind::Scalar)
    return {.is_valid = target.scalar == Scalar::Uint64, .cost = cost_of(Change::CastDown)};
  if (target.is_numeric()) {
    if (source.is_numeric()) return numeric_conversion(source, target);
    return source.kind == TypeKind::Enum ? enum_conversion(ast.enums[source.enumeration()], source, target)
                                         : Conversion();
  }
  if (source.is_buffer_view() && target.kind == TypeKind::Record) {
    Conversion contents = implicit_conversion(ast, language, source.element, to);
    contents.cost += cost_of(Change::Splat);
    return contents;
  }
  if (source.kind == TypeKind::Object) return heap_element_conversion(source, target);
  if (const uint32_t steps = distance_to_base(ast, from, to)) {
    return {.is_valid = true, .cost = steps * cost_of(Change::Promotion)};
  }
  return {.is_valid = is_aggregate(source) && aggregate_converts(ast, language, from, to),
          .cost = cost_of(Change::CastDown)};
}

bool can_cast(const ast::Ast& ast, const LanguageOptions& language, TypeId from, TypeId to) {
  const Type& source = ast.types[from];
  const Type& target = ast.types[to];
  if (target.kind == TypeKind::Void || implicit_conversion(ast, language, from, to).is_valid) return true;
  if (is_number(source) && is_number(target)) return shape_converts(source, target);
  if (target.kind == TypeKind::BufferPointer && source.kind == TypeKind::Scalar) return is_integer(source.scalar);
  if (source.kind == TypeKind::BufferPointer && target.kind == TypeKind::Scalar) return !is_float(target.scalar);
  if (source.is_buffer_view() && target.kind != TypeKind::Object) return can_cast(ast, language, source.element, to);
  if (source.kind == TypeKind::Void || (!is_aggregate(source) && !is_aggregate(target))) return false;
  if (is_unbounded(source) || is_unbounded(target)) return false;

  if (is_number(source) && source.components() == 1) return !contains_object(ast, to);
  return leaves_fill(ast, from, to, Leaves::Convertible);
}

}  // namespace sheen::sema
