#include <utility>

#include "sema/conversions.h"
#include "sema/expressions.h"
#include "sema/names.h"
#include "sema/records.h"
#include "sema/statements.h"

namespace sheen::sema {
namespace {

// Until an enum's values have given it a type, each has that of its initialiser.
TypeId provisional_type(Checker& c, ExprId initializer, int64_t value) {
  if (initializer) {
    const Scalar given = promoted_scalar(c.ast, c.type_of(initializer));
    if (storage_bits(given) >= 32 && given != Scalar::Bool) return c.types.scalar(given);
  }
  return c.types.scalar(std::in_range<int32_t>(value) ? Scalar::Int32 : Scalar::Int64);
}

// Notes what types hold the values. An enum that they give a type gets the narrowest, and so do its enumerators.
void measure_values(Checker& c, TypeId id, std::span<const Binding* const> enumerators) {
  bool has_negative = false;
  bool fits_int = true;
  bool fits_uint = true;
  bool each_fits_a_word = true;
  for (const Binding* enumerator : enumerators) {
    const Expr& literal = c.expr(ExprId(enumerator->index));
    const auto value = static_cast<int64_t>(literal.payload);
    const bool is_negative = value < 0 && is_signed(c.type(literal.type).scalar);
    has_negative |= is_negative;
    const bool is_int = is_negative ? std::in_range<int32_t>(value) : std::in_range<int32_t>(literal.payload);
    fits_int &= is_int;
    fits_uint &= std::in_range<uint32_t>(value);
    each_fits_a_word &= is_int || std::in_range<uint32_t>(value);
  }
  ast::Enum& declared = c.ast.enums[c.type(id).enumeration()];
  declared.has_small_values = fits_int && fits_uint;
  if (!declared.is_typed_by_values) return;

  Scalar scalar = has_negative ? Scalar::Int64 : Scalar::Uint64;
  if (fits_int || (each_fits_a_word && c.target.prefers_int_enums)) scalar = Scalar::Int32;
  if (fits_uint && (!fits_int || !c.target.prefers_int_enums)) scalar = Scalar::Uint32;
  c.types.set_underlying(id, scalar);
  for (const Binding* enumerator : enumerators) {
    const ExprId literal(enumerator->index);
    const ExprId typed = typed_integer(c, id, static_cast<int64_t>(c.expr(literal).payload), enumerator->loc);
    c.ast.exprs.edit(literal) = c.expr(typed);
  }
}

void list_enumerators(Checker& c, ast::EnumId id, std::span<const Binding* const> bindings) {
  c.unit.enum_infos[id].enumerators = c.ast.arena.copy(bindings);
  const std::span<ast::Enumerator> listed = c.ast.arena.make_array<ast::Enumerator>(bindings.size());
  for (size_t i = 0; i < bindings.size(); ++i)
    listed[i] = {bindings[i]->name, static_cast<int64_t>(c.ast.exprs[ExprId(bindings[i]->index)].payload)};
  if (!listed.empty()) c.ast.enums[id].enumerators = listed;
}

}  // namespace

OpenType begin_enum(Checker& c, const Declaration& declaration) {
  if (!declaration.is_definition && !declaration.is_scoped && !declaration.type) {
    c.diags.error(declaration.name.loc, "an enum without an underlying type cannot be declared before its definition");
  }
  if (declaration.is_scoped && !declaration.name.symbol)
    c.diags.error(declaration.name.loc, "name this 'enum class', since its values are reached through its name");
  if (c.in_pattern()) {
    const OpenType open = open_pattern_type(c, declaration, ScopeKind::Enum);
    if (open.members != nullptr) open.members->exports_names = !declaration.is_scoped;
    return open;
  }
  const Name& name = declaration.name;
  Scalar underlying = Scalar::Int32;
  if (declaration.type && declaration.type != c.error_type) {
    const Type& given = c.type(declaration.type);
    if (given.kind == TypeKind::Scalar && !is_float(given.scalar)) {
      underlying = given.scalar;
      if (c.target.widens_narrow_enums && is_integer(underlying) &&
          (storage_bits(underlying) == 16 || is_min_precision(underlying))) {
        underlying = is_signed(underlying) ? Scalar::Int32 : Scalar::Uint32;
      }
    } else {
      c.diags.error(name.loc, "an enum is stored as an integer, which '{}' is not", c.spell(declaration.type));
    }
  }

  if (name.is_qualified()) ++c.tally.outside_declarations;
  const Binding* earlier = name.is_qualified() ? name.binding
                           : name.symbol       ? c.scopes.find_redeclared(name.symbol)
                                               : nullptr;
  if (name.is_qualified() && earlier == nullptr) report_new_qualified_name(c, name);
  TypeId id = earlier != nullptr && earlier->is_tag ? TypeId(earlier->index) : c.error_type;
  if (c.type(id).kind != TypeKind::Enum ||
      (declaration.is_definition && c.unit.enum_infos[c.type(id).enumeration()].is_defined)) {
    Scope* members = c.scopes.make(ScopeKind::Enum, c.scopes.at.scope);
    const bool is_typed_by_values = !declaration.is_scoped && !declaration.type;
    const ast::EnumId made =
        c.ast.enums.add({name.symbol, name.loc, members->id, declaration.is_class, is_typed_by_values});
    id = members->type = c.types.intern({.kind = TypeKind::Enum, .scalar = underlying, .count = made.index});
    members->exports_names = !declaration.is_scoped;
    c.unit.enum_infos.add({.members = members});
    bind(c, {.kind = BindingKind::Type, .is_tag = true, .index = id.index, .name = name.symbol, .loc = name.loc});
  }
  EnumInfo& state = c.unit.enum_infos[c.type(id).enumeration()];
  state.is_defined |= declaration.is_definition;
  return {.type = id, .members = state.members};
}

void declare_enumerator(Checker& c, const Declaration& declaration) {
  const Name& name = declaration.name;
  Scope* members = c.scopes.at.scope;
  Binding binding{.kind = BindingKind::Constant, .name = name.symbol, .loc = name.loc};
  if (c.in_pattern()) {
    c.keep_pattern(declaration);
  } else {
    const std::optional<int64_t> given =
        declaration.initializer ? constant_integer(c, declaration.initializer, "enumerator value") : std::nullopt;
    const ast::EnumId id = c.type(members->type).enumeration();
    EnumInfo& state = c.unit.enum_infos[id];
    const int64_t value = given.value_or(state.next_value);
    state.next_value = static_cast<int64_t>(static_cast<uint64_t>(value) + 1);
    const TypeId type = c.ast.enums[id].is_typed_by_values
                            ? provisional_type(c, given ? declaration.initializer : ExprId(), value)
                            : members->type;
    binding.index = typed_integer(c, type, value, name.loc).index;
  }
  c.open.enumerators.push_back(bind(c, binding));
}

void end_enum(Checker& c, const OpenType& open) {
  if (open.pattern != nullptr) open.pattern->body = take_block(c, open.statement_mark, open.pattern->name.loc);
  size_t first = c.open.enumerators.size();
  while (first > 0 && c.open.enumerators[first - 1]->owner == open.members) --first;
  for (size_t i = first; i < c.open.enumerators.size() && open.members->exports_names; ++i)
    bind(c, *c.open.enumerators[i]);
  if (open.pattern == nullptr && c.type(open.type).kind == TypeKind::Enum) {
    const auto enumerators = std::span(c.open.enumerators).subspan(first);
    measure_values(c, open.type, enumerators);
    list_enumerators(c, c.type(open.type).enumeration(), enumerators);
  }
  c.open.enumerators.resize(first);
}

}  // namespace sheen::sema
