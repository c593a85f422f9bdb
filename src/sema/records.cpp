// Structs and classes: their bases and fields.

#include "sema/records.h"

#include <algorithm>

#include "base/limits.h"
#include "sema/annotations.h"
#include "sema/conversions.h"
#include "sema/expression_rules.h"
#include "sema/expressions.h"
#include "sema/interfaces.h"
#include "sema/names.h"
#include "sema/statements.h"
#include "sema/substitution.h"
#include "sema/templates.h"
#include "sema/types.h"
#include "sema/variables.h"

namespace sheen::sema {
namespace {

// In a template, an unnamed struct is given a name that begins like this.
constexpr std::string_view kAnonymousRecord = "(anonymous ";

TypeId find_or_declare_record(Checker& c, const Declaration& declaration) {
  const Name& name = declaration.name;
  TypeId earlier;
  if (name.has_arguments || name.is_qualified()) {
    ++c.tally.outside_declarations;
    if (name.has_arguments && declaration.is_definition && !declaration.is_specialization)
      c.diags.warn(kNotPortable, name.loc, "write 'template <>' before this specialization");
    earlier = named_type(c, name);
    if (c.type(earlier).kind == TypeKind::Record && c.info(c.type(earlier).record()).members != nullptr) return earlier;
    if (earlier != c.error_type)
      c.diags.error(name.loc, "'{}' is not a struct that can be defined here", c.text(name.symbol));
    return make_record(c, name.symbol, name.loc, c.scopes.at.scope);
  }
  const Binding* binding = name.symbol ? c.scopes.find_redeclared(name.symbol) : nullptr;
  while (binding != nullptr && !binding->is_type()) binding = binding->previous;
  if (binding != nullptr && binding->is_tag && c.type(TypeId(binding->index)).kind == TypeKind::Record)
    return TypeId(binding->index);
  const TypeId id = make_record(c, name.symbol, name.loc, c.scopes.at.scope);
  bind(c, {.kind = BindingKind::Type, .is_tag = true, .index = id.index, .name = name.symbol, .loc = name.loc});
  return id;
}

void add_base(Checker& c, Scope* members, TypeId base, SourceLoc loc) {
  if (c.is_unknown(base)) return;
  if (c.type(base).kind != TypeKind::Record) return c.diags.error(loc, "'{}' cannot be a base class", c.spell(base));
  if (!require_complete(c, base, loc, "this base class")) return;
  if (c.info(c.type(base).record()).is_interface) return add_interface(c, members, base);
  if (members->base != nullptr)
    return c.diags.error(loc, "a struct can derive from only one other, and from interfaces");
  if (members->serial <= c.history.earlier_scopes) c.history.will_change(members->base);
  members->base = members_of(c, base, loc);
  if (members->is_pattern) return;
  c.open.fields.push_back({.loc = loc, .type = c.types.canonical(base), .is_base = true});
  note_field_register(c, c.info(c.type(members->type).record()), c.open.fields.back());
  inherit_duties(c, members->type, base);
}

void add_bases(Checker& c, Scope* members, const Declaration& derived) {
  if (!derived.type) return;
  const SourceLoc loc = derived.name.loc;
  if (derived.is_interface) return c.diags.error(loc, "an interface cannot derive from another type");
  add_base(c, members, derived.type, loc);
  for (const TypeId base : derived.further_bases)
    add_base(c, members, members->is_pattern ? base : substitute(c, base), loc);
}

// The fields of `struct { ... };` are named as if they were those of the struct around it.
void adopt_members(Checker& c, const Scope* members, TypeId anonymous, uint32_t position) {
  for (const ast::Field& field : c.ast.records[c.type(anonymous).record()].fields) {
    if (field.name) {
      bind(c, {.kind = BindingKind::Field,
               .index = position,
               .name = field.name,
               .loc = field.loc,
               .inner = c.scopes.find_own(members, field.name)});
    } else if (!field.is_base && is_anonymous_record(c, field.type)) {
      adopt_members(c, members, field.type, position);
    }
  }
}

void check_bit_field(Checker& c, const Declaration& declaration, ast::Field& field) {
  const Type& declared = c.type(field.type);
  const std::optional<int64_t> width = constant_integer(c, declaration.extra, "bit-field width");
  if (!width || field.type == c.error_type) return;
  if (c.language.version < 2021) {
    c.diags.error(field.loc, "bit-fields are not supported before HLSL 2021");
  } else if (declaration.annotations != &ast::kNoAnnotations && !declaration.annotations->semantic.empty()) {
    c.diags.error(field.loc, "a bit-field takes no semantic, register or packoffset");
  } else if ((declared.kind != TypeKind::Scalar && declared.kind != TypeKind::Enum) || is_float(declared.scalar)) {
    c.diags.error(field.loc, "only integers and enums split into bit-fields, not '{}'", c.spell(field.type));
  } else if (*width < (field.name ? 1 : 0) || *width > storage_bits(declared.scalar)) {
    c.diags.error(field.loc, "bit-field width must be between 1 and {}, not {}", storage_bits(declared.scalar), *width);
  } else {
    field.is_bit_field = true;
    field.bit_width = static_cast<uint8_t>(*width);
    const bool is_signless = declared.kind == TypeKind::Enum && c.ast.enums[declared.enumeration()].is_signless();
    field.extends_sign = is_signed(declared.scalar) && !is_signless;
  }
}

}  // namespace

TypeId make_record(Checker& c, Symbol name, SourceLoc loc, Scope* parent) {
  const ast::RecordId id = c.ast.records.add({.name = name, .loc = loc, .scope = parent->id});
  Scope* members = c.scopes.make(ScopeKind::Record, parent);
  members->id = c.ast.scopes.add({.name = name, .parent = parent->id, .record = id});
  members->type = c.types.intern({.kind = TypeKind::Record, .count = id.index});
  c.info(id).members = members;
  return members->type;
}

OpenType begin_record(Checker& c, const Declaration& declaration) {
  if (c.in_pattern()) return open_pattern_type(c, declaration, ScopeKind::Record);
  TypeId id = find_or_declare_record(c, declaration);
  if (!declaration.is_definition) return {.type = id};
  if (c.info(c.type(id).record()).is_open) {
    report_redefinition(c, declaration.name.symbol, declaration.name.loc, c.ast.records[c.type(id).record()].loc);
    id = make_record(c, declaration.name.symbol, declaration.name.loc, c.scopes.at.scope);
  }
  return open_record(c, id, declaration);
}

OpenType open_record(Checker& c, TypeId id, const Declaration& declaration) {
  ast::Record& record = c.ast.records[c.type(id).record()];
  RecordInfo& state = c.info(c.type(id).record());
  record.loc = declaration.name.loc;
  record.is_class = declaration.is_class;
  for (const Attribute& attribute : declaration.attributes) {
    if (!check_attribute(c, attribute, kRecord)) continue;
    record.is_ray_payload |= attribute.rule->kind == AttributeKind::RayPayload;
    record.tracks_sharing |= attribute.rule->is(NodeAttribute::TrackInputSharing);
  }
  state.is_open = true;
  state.is_interface = declaration.is_interface;
  if (record.name) {
    c.scopes.declare_in(state.members, {.kind = BindingKind::Type,
                                        .is_tag = true,
                                        .index = id.index,
                                        .name = record.name,
                                        .loc = record.loc,
                                        .generic = state.origin});
  }
  const OpenType open{.type = id, .members = state.members, .field_mark = c.open.fields.size()};
  add_bases(c, state.members, declaration);
  return open;
}

OpenType open_pattern_type(Checker& c, const Declaration& written, ScopeKind kind) {
  Declaration declaration = written;
  Name& name = declaration.name;
  // An instance finds its own copy of the type by name, so even an unnamed one is given a name.
  if (!name.symbol) {
    const std::string_view opening = kind == ScopeKind::Record ? kAnonymousRecord : "(unnamed enum ";
    name.symbol = c.ast.symbols.intern(fmt::format("{}{})", opening, c.file_notes().unnamed_patterns++));
  }
  Binding binding{.kind = BindingKind::Type, .is_tag = true, .name = name.symbol, .loc = name.loc};
  OpenType open{.type = c.error_type};
  Template* generic = nullptr;
  if (declaration.template_parameters.empty()) {
    open.pattern = c.keep_pattern(declaration);
    const Binding* earlier = c.scopes.find_redeclared(name.symbol);
    name.binding = earlier != nullptr && earlier->is_tag ? earlier : bind(c, binding);
    open.type = named_type(c, name);
  } else {
    open.pattern = declare_template(c, declaration);
    const Binding* declared = name.has_arguments ? name.binding : c.scopes.find_own(template_home(c), name.symbol);
    generic = binding.generic = declared != nullptr && !name.dependent_qualifier ? declared->generic : nullptr;
    if (generic != nullptr && name.has_arguments) generic = generic->partial_specializations;
  }
  if (!declaration.is_definition) return open;
  const Scopes::Guard guard(c.scopes);
  if (name.is_qualified()) enter_qualifier(c, name);
  open.members = c.scopes.make(kind, c.scopes.at.scope);
  if (generic != nullptr) c.revise(*generic).pattern_members = open.members;
  if (kind == ScopeKind::Record) {
    c.scopes.declare_in(open.members, binding);
    add_bases(c, open.members, declaration);
  }
  open.statement_mark = c.statement_mark();
  return open;
}

void declare_field(Checker& c, const Declaration& declaration) {
  const Name& name = declaration.name;
  check_modifiers(c, declaration.declarator(), kInterpolations | Modifier::Precise, "field");
  ast::Field field{.name = name.symbol,
                   .loc = name.loc,
                   .type = declaration.type,
                   .is_precise = declaration.modifiers.has(Modifier::Precise),
                   .annotations = annotate(c, declaration.declarator(), kField)};
  const Type& declared = c.type(field.type);
  if (declaration.is_definition)
    c.diags.error(name.loc, "a field takes no initializer; set it where the struct is made");
  if (!require_storable(c, field.type, name.loc, "this field")) {
    field.type = c.error_type;
  } else if (declared.kind == TypeKind::Array && declared.count == Type::kUnbounded) {
    field.type = c.fail_type(name.loc, "give this field's array a size");
  } else if (c.type(c.types.innermost(field.type)).kind == TypeKind::String) {
    field.type = c.fail_type(name.loc, "a string may only be declared alone and in global scope");
  }
  if (declaration.extra) check_bit_field(c, declaration, field);
  RecordInfo& owner = c.info(c.type(c.scopes.at.scope->type).record());
  const uint32_t position = owner.field_count++ + (owner.members->base != nullptr ? 1 : 0);
  bind(c, {.kind = BindingKind::Field, .index = position, .name = name.symbol, .loc = name.loc});
  if (!name.symbol && is_anonymous_record(c, field.type))
    adopt_members(c, c.info(declared.record()).members, field.type, position);
  if (c.ast.records[c.type(c.scopes.at.scope->type).record()].is_ray_payload) check_payload_qualifiers(c, field);
  note_field_register(c, owner, field);
  c.open.fields.push_back(field);
}

bool is_anonymous_record(const Checker& c, TypeId id) {
  if (c.is_dependent(id)) return c.text(c.deferred_of(id).name.symbol).starts_with(kAnonymousRecord);
  if (c.type(id).kind != TypeKind::Record) return false;
  const Symbol name = c.ast.records[c.type(id).record()].name;
  return !name || c.text(name).starts_with(kAnonymousRecord);
}

uint32_t nesting_of(Checker& c, TypeId id) {
  uint32_t depth = 0;
  for (; c.type(id).element; id = c.type(id).element) ++depth;
  return depth + (c.type(id).kind == TypeKind::Record ? c.info(c.type(id).record()).depth : 0);
}

void end_record(Checker& c, const OpenType& open) {
  if (open.pattern != nullptr) {
    open.pattern->body = take_block(c, open.statement_mark, open.pattern->name.loc);
    return;
  }
  ast::Record& record = c.ast.records[c.type(open.type).record()];
  RecordInfo& state = c.info(c.type(open.type).record());
  const std::span<ast::Field> fields = c.ast.arena.copy(std::span(c.open.fields).subspan(open.field_mark));
  record.extent = measure_fields(c.ast, fields, c.language.native_16bit);
  record.fields = fields;
  record.is_complete = true;
  c.open.fields.resize(open.field_mark);
  if (state.is_interface || !state.unimplemented.empty()) match_interfaces(c, open.type);
  for (const ast::Field& field : record.fields) state.depth = std::max(state.depth, nesting_of(c, field.type) + 1);
  if (state.depth > limits::kTypeDepth)
    c.diags.fatal(record.loc, "type nesting exceeds the limit of {} levels", limits::kTypeDepth);
}

}  // namespace sheen::sema
