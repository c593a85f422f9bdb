#include "sema/sema.h"

namespace sheen::sema {

Sema::OpenType Sema::begin_enum(const Declaration& declaration) {
  if (!declaration.is_definition && !declaration.is_class && !declaration.type) {
    diags_.error(declaration.name.loc, "an enum without an underlying type cannot be declared before its definition");
  }
  if (declaration.is_class && !declaration.name.symbol)
    diags_.error(declaration.name.loc, "name this 'enum class', since its values are reached through its name");
  if (in_pattern()) {
    const OpenType open = open_pattern_type(declaration, ScopeKind::Enum);
    if (open.members != nullptr) open.members->exports_names = !declaration.is_class;
    return open;
  }
  const Name& name = declaration.name;
  Scalar underlying = Scalar::Int32;
  if (declaration.type && declaration.type != error_type_) {
    const Type& given = type(declaration.type);
    if (given.kind == TypeKind::Scalar && !is_float(given.scalar)) {
      underlying = given.scalar;
      if (context_.target.widens_narrow_enums && is_integer(underlying) &&
          (storage_bits(underlying) == 16 || is_min_precision(underlying))) {
        underlying = is_signed(underlying) ? Scalar::Int32 : Scalar::Uint32;
      }
    } else {
      diags_.error(name.loc, "an enum is stored as an integer, which '{}' is not", spell(declaration.type));
    }
  }

  if (name.is_qualified()) ++outside_declarations_;
  const Binding* earlier = name.is_qualified() ? name.binding
                           : name.symbol       ? scopes_.find_redeclared(name.symbol)
                                               : nullptr;
  TypeId id = earlier != nullptr && earlier->is_tag ? TypeId(earlier->index) : error_type_;
  if (type(id).kind != TypeKind::Enum || (declaration.is_definition && enum_infos_[type(id).count].is_defined)) {
    Scope* members = scopes_.make(ScopeKind::Enum, scopes_.at.scope);
    const ast::EnumId made = ast_.enums.add({name.symbol, name.loc, members->id, declaration.is_class});
    id = members->type = types_.intern({.kind = TypeKind::Enum, .scalar = underlying, .count = made.index});
    members->exports_names = !declaration.is_class;
    enum_infos_.resize(made.index + 1);
    enum_infos_.back().members = members;
    bind({.kind = BindingKind::Type, .is_tag = true, .index = id.index, .name = name.symbol, .loc = name.loc});
  }
  EnumInfo& state = enum_infos_[type(id).count];
  state.is_defined |= declaration.is_definition;
  return {.type = id, .members = state.members};
}

void Sema::declare_enumerator(const Declaration& declaration) {
  const Name& name = declaration.name;
  Scope* members = scopes_.at.scope;
  Binding binding{.kind = BindingKind::Constant, .name = name.symbol, .loc = name.loc};
  if (in_pattern()) {
    keep_pattern(declaration);
  } else {
    const std::optional<int64_t> given =
        declaration.initializer ? constant_integer(declaration.initializer, "enumerator value") : std::nullopt;
    int64_t& next = enum_infos_[type(members->type).count].next_value;
    const int64_t value = given.value_or(next);
    next = static_cast<int64_t>(static_cast<uint64_t>(value) + 1);
    binding.index = typed_integer(members->type, value, name.loc).index;
  }
  enumerators_.push_back(bind(binding));
}

void Sema::end_enum(const OpenType& open) {
  if (open.pattern != nullptr) open.pattern->body = take_block(open.statement_mark, open.pattern->name.loc);
  size_t first = enumerators_.size();
  while (first > 0 && enumerators_[first - 1]->owner == open.members) --first;
  for (size_t i = first; i < enumerators_.size() && open.members->exports_names; ++i) bind(*enumerators_[i]);
  if (open.pattern == nullptr && type(open.type).kind == TypeKind::Enum)
    enum_infos_[type(open.type).count].enumerators = ast_.arena.copy(std::span(enumerators_).subspan(first));
  enumerators_.resize(first);
}

}  // namespace sheen::sema
