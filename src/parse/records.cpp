// Structs, classes, interfaces and enums.

#include "sema/records.h"

#include "parse/parser.h"
#include "sema/expression_rules.h"
#include "sema/names.h"
#include "sema/templates.h"
#include "sema/types.h"

namespace sheen::parse {

TypeId Parser::parse_record(const Declaration& outer) {
  const auto nested = nest();
  Declaration record{.kind = DeclarationKind::Record,
                     .is_class = at(Keyword::Class),
                     .is_interface = at(Keyword::Interface),
                     .name = {.loc = loc()}};
  advance();
  record.attributes = parse_attributes();
  if (!at(TokenKind::LeftBrace) && !at(TokenKind::Colon)) record.name = parse_declared_name();
  if (record.name.is_invalid) throw SyntaxError{};
  if (at(TokenKind::Identifier) && text(token()) == "final" && peek().kind != TokenKind::Semicolon) advance();
  record.is_definition = at(TokenKind::LeftBrace) || at(TokenKind::Colon);
  if (!record.is_definition && !at(TokenKind::Semicolon)) {
    if (const TypeId known = elaborated_type(record.name)) return known;
  } else {
    record.is_specialization = outer.is_specialization;
    record.template_parameters = outer.template_parameters;
    record.owner_parameters = outer.owner_parameters;
  }
  if (accept(TokenKind::Colon)) parse_bases(record);
  if (record.is_definition) expect(TokenKind::LeftBrace);
  const sema::OpenType open = sema::begin_record(checker_, record);
  if (!record.is_definition) return open.type;

  const size_t first_body = delayed_bodies_.size();
  {
    const Guard guard(scopes_);
    const ScopedValue inside(in_record_, true);
    const ScopedValue closing(greater_closes_, false);
    scopes_.enter(open.members);
    parse_until_brace(&Parser::parse_declaration);
  }
  sema::end_record(checker_, open);
  if (!in_record_) parse_delayed_bodies(first_body);
  expect(TokenKind::RightBrace);
  if (!record.template_parameters.empty() && !at(TokenKind::Semicolon)) fail("expected ';' after a class template");
  return open.type;
}

void Parser::parse_bases(Declaration& derived) {
  const Guard guard(scopes_);
  if (derived.name.is_qualified()) sema::enter_qualifier(checker_, derived.name);
  derived.type = parse_simple_type();
  SmallVector<TypeId> further;
  while (accept(TokenKind::Comma)) further.push_back(parse_simple_type());
  derived.further_bases = checker_.ast.arena.copy(further);
}

void Parser::parse_delayed_bodies(size_t first) {
  const std::vector<DelayedBody> bodies(delayed_bodies_.begin() + static_cast<std::ptrdiff_t>(first),
                                        delayed_bodies_.end());
  delayed_bodies_.resize(first);
  const Cursor resume = cursor_;
  for (const DelayedBody& body : bodies) {
    const Guard guard(scopes_);
    scopes_.enter(body.scope);
    move_to(body.start);
    parse_body(body.function);
  }
  move_to(resume);
}

// The type in `struct Name variable`; none if this is its first mention.
TypeId Parser::elaborated_type(const Name& written) {
  Name name = written;
  if (name.binding == nullptr) sema::look_up(checker_, name);
  if (name.binding != nullptr) name.binding = scopes_.find_hidden_scope(name.symbol, name.binding);
  if (observer_ != nullptr) observer_->used(checker_, name);
  const sema::Binding* found = name.binding;
  if (found != nullptr && found->kind == sema::BindingKind::Type && found->loc && !found->is_tag)
    diags_.warn(sema::kNotPortable, name.loc, "'{}' is another name for a type, so write it without a keyword",
                symbols_[name.symbol]);
  return name.binding != nullptr || name.is_qualified() ? sema::named_type(checker_, name) : TypeId();
}

TypeId Parser::parse_enum() {
  const auto nested = nest();
  Declaration enumeration{.kind = DeclarationKind::Enum, .name = {.loc = advance()}};
  enumeration.is_class = accept(Keyword::Class);
  enumeration.is_scoped = enumeration.is_class || accept(Keyword::Struct);
  if (!at(TokenKind::LeftBrace) && !at(TokenKind::Colon)) enumeration.name = parse_declared_name();
  if (accept(TokenKind::Colon)) enumeration.type = parse_type();
  // An enum without a name can only be a definition.
  enumeration.is_definition = at(TokenKind::LeftBrace) || !enumeration.name.symbol;
  if (enumeration.is_definition) expect(TokenKind::LeftBrace);
  if (!enumeration.is_definition && !at(TokenKind::Semicolon)) {
    if (const TypeId known = elaborated_type(enumeration.name)) return known;
  }
  const sema::OpenType open = sema::begin_enum(checker_, enumeration);
  if (!enumeration.is_definition) return open.type;
  {
    const Guard guard(scopes_);
    const ScopedValue closing(greater_closes_, false);
    scopes_.enter(open.members);
    while (!at(TokenKind::RightBrace)) {
      Declaration enumerator{.kind = DeclarationKind::Enumerator, .name = {.loc = loc()}};
      enumerator.name.symbol = expect_name();
      if (accept(TokenKind::Equal)) enumerator.initializer = parse_assignment();
      sema::declare_enumerator(checker_, enumerator);
      if (!accept(TokenKind::Comma)) break;
    }
  }
  sema::end_enum(checker_, open);
  expect(TokenKind::RightBrace);
  return open.type;
}

}  // namespace sheen::parse
