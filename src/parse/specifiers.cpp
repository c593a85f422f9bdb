// Modifiers and types, and telling them from expressions.

#include "parse/parser.h"
#include "sema/types.h"

namespace sheen::parse {
namespace {

constexpr Warning kDuplicateSpecifier{"duplicate-decl-specifier"};

// The modifiers that HLSL takes from C, which may also follow the type.
constexpr sema::Modifiers kTrailingModifiers =
    Modifier::Const | Modifier::Unsigned | Modifier::Static | Modifier::Extern | Modifier::Inline | Modifier::Typedef;

bool names_type(const Name& name) { return name.binding != nullptr && name.binding->is_type(); }

}  // namespace

bool Parser::at_soft_modifier() {
  if (peek().kind != TokenKind::Identifier) return false;
  // In `payload p;` the word can only be the name of a type.
  const TokenKind after = peek(2).kind;
  if (after == TokenKind::Identifier || after == TokenKind::ColonColon || after == TokenKind::Less) return true;
  const sema::Binding* binding = scopes_.find(token().text, loc());
  return binding == nullptr || !binding->is_type();
}

bool Parser::at_type_keyword() {
  switch (keyword()) {
    case Keyword::Modifier:
    case Keyword::Auto:
    case Keyword::Class:
    case Keyword::Decltype:
    case Keyword::Enum:
    case Keyword::Interface:
    case Keyword::Struct:
    case Keyword::Typename:
    case Keyword::Void: return true;
    case Keyword::String: return scopes_.find(token().text, loc()) == nullptr || at_type_name();
    case Keyword::SoftModifier: return at_soft_modifier() || at_type_name();
    default: return false;
  }
}

bool Parser::at_type_name() {
  const TokenKind next = next_token().kind;
  if (at(TokenKind::Identifier) && next != TokenKind::ColonColon) {
    if (next == TokenKind::LeftParen || next == TokenKind::Dot) return false;
    const sema::Binding* binding = scopes_.find(token().text, loc());
    if (binding == nullptr || !binding->is_type()) return false;
    if (next != TokenKind::Less) return true;
  }
  const PeekedName& peeked = peek_name();
  return names_type(peeked.name) && peeked.end.token.kind != TokenKind::LeftParen;
}

bool Parser::at_declaration() {
  if (at_type()) return true;
  // No expression has two names in a row, so the first is a dependent or misspelt type.
  if (peeked_.start == cursor_.place) return is_name(peeked_.end.token);
  return is_name(token()) && is_name(next_token()) && !next_token().starts_line;
}

// As in C++, the statement `T (name)[2];` declares, though it could be read as a cast.
bool Parser::at_parenthesized_declaration() {
  if (!is_name(token()) || next_token().kind != TokenKind::LeftParen || !at_parenthesized_name(1)) return false;
  const TokenKind next = peek(4).kind;
  if (next != TokenKind::LeftBracket && next != TokenKind::Equal && next != TokenKind::Semicolon) return false;
  const sema::Binding* binding = scopes_.find(token().text, loc());
  return binding != nullptr && binding->is_type();
}

void Parser::parse_any_modifiers(Declaration& declaration) {
  for (;;) {
    if (at(TokenKind::LeftBracket) && peek().kind == TokenKind::LeftBracket) {
      declaration.attributes = parse_attributes(declaration.attributes);
    }
    if (!at_modifier()) return;
    const Modifier modifier = keywords_[token().text.index].modifier;
    if (declaration.modifiers.has(modifier)) {
      if (sema::kDirections.has(modifier)) {
        diags_.error(loc(), "duplicate usages specified");
      } else {
        diags_.warn(kDuplicateSpecifier, loc(), "'{}' is given twice", name_of(modifier));
      }
    }
    declaration.modifiers = declaration.modifiers | modifier;
    advance();
  }
}

bool Parser::parse_specifiers(Declaration& declaration) {
  parse_modifiers(declaration);
  if (!at(Keyword::None) || !at_plain_name() || declaration.modifiers.has(Modifier::Unsigned))
    return parse_any_specifiers(declaration);
  const Symbol name = token().text;
  const SourceLoc start = advance();
  declaration.type = sema::named_type(checker_, {.symbol = name, .loc = start, .binding = find_used(name, start)});
  modify_type(declaration, start, false);
  return false;
}

bool Parser::parse_any_specifiers(Declaration& declaration) {
  const SourceLoc start = loc();
  TypeId base;
  bool defines_type = false;
  if (at(Keyword::Struct) || at(Keyword::Class) || at(Keyword::Interface) || at(Keyword::Enum)) {
    base = at(Keyword::Enum) ? parse_enum() : parse_record(declaration);
    defines_type = previous_token().kind == TokenKind::RightBrace || at(TokenKind::Semicolon);
    // A type on the next line begins another declaration, so the `;` was forgotten. Go on as if it were there.
    if (defines_type && token().starts_line && at_type()) {
      diags_.error(previous_token().loc, "expected ';' after the definition of a type");
      cursor_.token = {.kind = TokenKind::Semicolon, .loc = (--cursor_.place)->loc};
    }
  } else if (declaration.modifiers.has(Modifier::Unsigned) && !at_type()) {
    base = checker_.int_type();
  } else {
    base = parse_simple_type();
  }
  declaration.type = base;
  modify_type(declaration, start, defines_type);
  return defines_type;
}

// From behind the type's name, which began at `start`.
inline void Parser::modify_type(Declaration& declaration, SourceLoc start, bool defines_type) {
  if (!at(Keyword::None) || at(TokenKind::LeftBracket) || !declaration.attributes.empty())
    parse_late_modifiers(declaration, start, defines_type);
  declaration.type = sema::modified_type(checker_, declaration.type, declaration.modifiers, start);
}

void Parser::parse_late_modifiers(Declaration& declaration, SourceLoc start, bool defines_type) {
  const sema::Modifiers leading = declaration.modifiers;
  parse_modifiers(declaration);
  if (const sema::Modifiers late = declaration.modifiers.without(leading | kTrailingModifiers);
      !late.empty() && !defines_type) {
    diags_.error(start, "write '{}' before the type", name_of(late.first()));
  }
  if (!declaration.attributes.empty()) {
    declaration.modifiers = declaration.modifiers | sema::modifiers_among(declaration.attributes);
  }
}

TypeId Parser::parse_simple_type() {
  if (accept(Keyword::Void)) return checker_.void_type;
  if (accept(Keyword::Auto)) return checker_.auto_type;
  if (at(Keyword::String) && scopes_.find(token().text, loc()) == nullptr) {
    advance();
    return checker_.string_type;
  }
  if (accept(Keyword::Decltype)) {
    const auto nested = nest();
    const ScopedValue closing(greater_closes_, false);
    expect(TokenKind::LeftParen);
    const auto unevaluated = checker_.leave_unevaluated();
    const ExprId operand = parse_expression();
    const sema::Ending ending = previous_token().kind == TokenKind::RightParen ? sema::Ending::Parenthesis
                                : cursor_.place[-2].kind == TokenKind::Dot     ? sema::Ending::MemberName
                                                                               : sema::Ending::Other;
    const TypeId type = sema::declared_type_of(checker_, operand, ending);
    expect(TokenKind::RightParen);
    return type;
  }
  accept(Keyword::Typename);
  reject_unusable_word();
  if (!is_name(token()) && !at(TokenKind::ColonColon)) {
    if (at(Keyword::Operator)) parse_operator_name();
    fail("expected a type");
  }
  return sema::named_type(checker_, parse_name(true));
}

TypeId Parser::parse_type() {
  const SourceLoc start = loc();
  Declaration specified;
  parse_specifiers(specified);
  reject_indirection();
  const sema::Modifiers stray = specified.modifiers.without(sema::kTypeModifiers | Modifier::Precise);
  if (!stray.empty()) diags_.error(start, "'{}' is not allowed in a type name", name_of(stray.first()));
  if (specified.type == checker_.auto_type) fail("name the type; 'auto' has no initializer to take it from");
  return parse_dimensions(specified.type);
}

TypeId Parser::parse_array_of(TypeId element) {
  if (next_token().kind == TokenKind::LeftBracket) return element;
  const auto nested = nest();
  const ScopedValue closing(greater_closes_, false);
  const SourceLoc start = advance();
  const ExprId length = at(TokenKind::RightBracket) ? ExprId() : parse_expression();
  expect(TokenKind::RightBracket);
  return sema::array_type(checker_, parse_dimensions(element), length, start);
}

void Parser::reject_indirection() {
  for (; at(TokenKind::Star) || at(TokenKind::Amp) || at(TokenKind::AmpAmp); advance()) {
    diags_.error(loc(), "HLSL has no {}; use an 'inout' parameter to change a caller's variable",
                 at(TokenKind::Star) ? "pointers" : "references");
  }
}

}  // namespace sheen::parse
