// Structs and classes: their bases and fields.

#include <algorithm>

#include "base/limits.h"
#include "sema/conversions.h"
#include "sema/expression_rules.h"
#include "sema/sema.h"

namespace sheen::sema {

// How the name begins that a template's unnamed struct is given.
constexpr std::string_view kAnonymousRecord = "(anonymous ";

TypeId Sema::make_record(Symbol name, SourceLoc loc, Scope* parent) {
  const ast::RecordId id = ast_.records.add({.name = name, .loc = loc, .scope = parent->id});
  Scope* members = scopes_.make(ScopeKind::Record, parent);
  members->id = ast_.scopes.add({.name = name, .parent = parent->id, .record = id});
  members->type = types_.intern({.kind = TypeKind::Record, .count = id.index});
  info(id).members = members;
  return members->type;
}

TypeId Sema::find_or_declare_record(const Declaration& declaration) {
  const Name& name = declaration.name;
  TypeId earlier;
  if (name.has_arguments || name.is_qualified()) {
    ++outside_declarations_;
    if (name.has_arguments && declaration.is_definition && !declaration.is_specialization)
      diags_.warn(kNotPortable, name.loc, "write 'template <>' before this specialization");
    earlier = named_type(name);
    if (type(earlier).kind == TypeKind::Record && info(type(earlier).record()).members != nullptr) return earlier;
    if (earlier != error_type_)
      diags_.error(name.loc, "'{}' is not a struct that can be defined here", text(name.symbol));
    return make_record(name.symbol, name.loc, scopes_.at.scope);
  }
  const Binding* binding = name.symbol ? scopes_.find_redeclared(name.symbol) : nullptr;
  while (binding != nullptr && !binding->is_type()) binding = binding->previous;
  if (binding != nullptr && binding->is_tag && type(TypeId(binding->index)).kind == TypeKind::Record)
    return TypeId(binding->index);
  const TypeId id = make_record(name.symbol, name.loc, scopes_.at.scope);
  bind({.kind = BindingKind::Type, .is_tag = true, .index = id.index, .name = name.symbol, .loc = name.loc});
  return id;
}

Sema::OpenType Sema::begin_record(const Declaration& declaration) {
  if (in_pattern()) return open_pattern_type(declaration, ScopeKind::Record);
  TypeId id = find_or_declare_record(declaration);
  if (!declaration.is_definition) return {.type = id};
  if (info(type(id).record()).is_open) {
    report_redefinition(declaration.name.symbol, declaration.name.loc, ast_.records[type(id).record()].loc);
    id = make_record(declaration.name.symbol, declaration.name.loc, scopes_.at.scope);
  }
  return open_record(id, declaration);
}

Sema::OpenType Sema::open_record(TypeId id, const Declaration& declaration) {
  ast::Record& record = ast_.records[type(id).record()];
  RecordInfo& state = info(type(id).record());
  record.loc = declaration.name.loc;
  record.is_class = declaration.is_class;
  for (const Attribute& attribute : declaration.attributes)
    record.is_ray_payload |= check_attribute(attribute, kRecord);
  state.is_open = true;
  if (record.name) {
    scopes_.declare_in(state.members, {.kind = BindingKind::Type,
                                       .is_tag = true,
                                       .index = id.index,
                                       .name = record.name,
                                       .loc = record.loc,
                                       .generic = state.origin});
  }
  const OpenType open{.type = id, .members = state.members, .field_mark = fields_.size()};
  if (declaration.type) add_base(state.members, declaration.type, record.loc);
  return open;
}

void Sema::add_base(Scope* members, TypeId base, SourceLoc loc) {
  if (is_unknown(base)) return;
  if (type(base).kind != TypeKind::Record) return diags_.error(loc, "'{}' cannot be a base class", spell(base));
  if (!require_complete(base, loc, "this base class")) return;
  members->base = members_of(base, loc);
  if (members->is_pattern) return;
  fields_.push_back({.loc = loc, .type = types_.canonical(base), .is_base = true});
  note_field_register(info(type(members->type).record()), fields_.back());
}

// A struct or enum that is a template, or lies in one.
Sema::OpenType Sema::open_pattern_type(const Declaration& written, ScopeKind kind) {
  Declaration declaration = written;
  Name& name = declaration.name;
  // Instances find it by name, so it needs one.
  if (!name.symbol) {
    const std::string_view opening = kind == ScopeKind::Record ? kAnonymousRecord : "(unnamed enum ";
    name.symbol = ast_.symbols.intern(fmt::format("{}{})", opening, unnamed_patterns_++));
  }
  Binding binding{.kind = BindingKind::Type, .is_tag = true, .name = name.symbol, .loc = name.loc};
  OpenType open{.type = error_type_};
  Template* generic = nullptr;
  if (declaration.template_parameters.empty()) {
    open.pattern = keep_pattern(declaration);
    const Binding* earlier = scopes_.find_redeclared(name.symbol);
    name.binding = earlier != nullptr && earlier->is_tag ? earlier : bind(binding);
    open.type = named_type(name);
  } else {
    open.pattern = declare_template(declaration);
    const Binding* declared = name.has_arguments ? name.binding : scopes_.find_own(template_home(), name.symbol);
    generic = binding.generic = declared != nullptr && !name.dependent_qualifier ? declared->generic : nullptr;
    if (generic != nullptr && name.has_arguments) generic = generic->partial_specializations;
  }
  if (!declaration.is_definition) return open;
  const Scopes::Guard guard(scopes_);
  if (name.dependent_qualifier) enter_qualifier(name);
  open.members = scopes_.make(kind, scopes_.at.scope);
  if (generic != nullptr) generic->pattern_members = open.members;
  if (kind == ScopeKind::Record) {
    scopes_.declare_in(open.members, binding);
    if (declaration.type) add_base(open.members, declaration.type, name.loc);
  }
  open.statement_mark = statement_mark();
  return open;
}

void Sema::declare_field(const Declaration& declaration) {
  const Name& name = declaration.name;
  check_modifiers(declaration.declarator(), kInterpolations | Modifier::Precise, "field");
  ast::Field field{.name = name.symbol,
                   .loc = name.loc,
                   .type = declaration.type,
                   .is_precise = declaration.modifiers.has(Modifier::Precise),
                   .annotations = annotate(declaration.declarator(), kField)};
  const Type& declared = type(field.type);
  if (declaration.is_definition)
    diags_.error(name.loc, "a field takes no initializer; set it where the struct is made");
  if (!require_complete(field.type, name.loc, "this field")) {
    field.type = error_type_;
  } else if (declared.kind == TypeKind::Array && declared.count == Type::kUnbounded) {
    field.type = fail_type(name.loc, "give this field's array a size");
  } else if (type(types_.innermost(field.type)).kind == TypeKind::String) {
    field.type = fail_type(name.loc, "a string may only be declared alone and in global scope");
  }
  if (declaration.extra) check_bit_field(declaration, field);
  RecordInfo& owner = info(type(scopes_.at.scope->type).record());
  const uint32_t position = owner.field_count++ + (owner.members->base != nullptr ? 1 : 0);
  bind({.kind = BindingKind::Field, .index = position, .name = name.symbol, .loc = name.loc});
  if (!name.symbol && is_anonymous_record(field.type))
    adopt_members(info(declared.record()).members, field.type, position);
  if (ast_.records[type(scopes_.at.scope->type).record()].is_ray_payload) check_payload_qualifiers(field);
  note_field_register(owner, field);
  fields_.push_back(field);
}

bool Sema::is_anonymous_record(TypeId id) const {
  if (is_dependent(id)) return text(deferred_of(id).name.symbol).starts_with(kAnonymousRecord);
  if (type(id).kind != TypeKind::Record) return false;
  const Symbol name = ast_.records[type(id).record()].name;
  return !name || text(name).starts_with(kAnonymousRecord);
}

// The fields of `struct { ... };` are named as if they were those of the struct around it.
void Sema::adopt_members(const Scope* members, TypeId anonymous, uint32_t position) {
  for (const ast::Field& field : ast_.records[type(anonymous).record()].fields) {
    if (field.name) {
      bind({.kind = BindingKind::Field,
            .index = position,
            .name = field.name,
            .loc = field.loc,
            .inner = scopes_.find_own(members, field.name)});
    } else if (!field.is_base && is_anonymous_record(field.type)) {
      adopt_members(members, field.type, position);
    }
  }
}

void Sema::check_bit_field(const Declaration& declaration, ast::Field& field) {
  const Type& declared = type(field.type);
  const std::optional<int64_t> width = constant_integer(declaration.extra, "bit-field width");
  if (!width || field.type == error_type_) return;
  if (language_.version < 2021) {
    diags_.error(field.loc, "bit-fields are not supported before HLSL 2021");
  } else if (declaration.annotations != &ast::kNoAnnotations && !declaration.annotations->semantic.empty()) {
    diags_.error(field.loc, "a bit-field takes no semantic, register or packoffset");
  } else if ((declared.kind != TypeKind::Scalar && declared.kind != TypeKind::Enum) || is_float(declared.scalar)) {
    diags_.error(field.loc, "only integers and enums split into bit-fields, not '{}'", spell(field.type));
  } else if (*width < (field.name ? 1 : 0) || *width > storage_bits(declared.scalar)) {
    diags_.error(field.loc, "bit-field width must be between 1 and {}, not {}", storage_bits(declared.scalar), *width);
  } else {
    field.is_bit_field = true;
    field.bit_width = static_cast<uint8_t>(*width);
  }
}

uint32_t Sema::nesting_of(TypeId id) {
  uint32_t depth = 0;
  for (; type(id).element; id = type(id).element) ++depth;
  return depth + (type(id).kind == TypeKind::Record ? info(type(id).record()).depth : 0);
}

void Sema::end_record(const OpenType& open) {
  if (open.pattern != nullptr) {
    open.pattern->body = take_block(open.statement_mark, open.pattern->name.loc);
    return;
  }
  ast::Record& record = ast_.records[type(open.type).record()];
  RecordInfo& state = info(type(open.type).record());
  record.fields = ast_.arena.copy(std::span(fields_).subspan(open.field_mark));
  record.is_complete = true;
  fields_.resize(open.field_mark);
  for (const ast::Field& field : record.fields) state.depth = std::max(state.depth, nesting_of(field.type) + 1);
  if (state.depth > limits::kTypeDepth)
    diags_.fatal(record.loc, "type nesting exceeds the limit of {} levels", limits::kTypeDepth);
}

}  // namespace sheen::sema
