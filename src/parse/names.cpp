// Qualified names, operator names and template arguments.

#include "sema/names.h"

#include <string>

#include "base/limits.h"
#include "parse/parser.h"
#include "sema/expressions.h"
#include "sema/templates.h"

namespace sheen::parse {
namespace {

using sema::Binding;
using sema::BindingKind;

bool is_user_template(const Binding* binding) {
  for (; binding != nullptr; binding = binding->previous) {
    if (binding->generic != nullptr) return true;
    if (binding->kind != BindingKind::Function) break;
  }
  return false;
}

bool takes_arguments(const Binding* binding) {
  return binding != nullptr &&
         (binding->kind == BindingKind::Template || binding->kind == BindingKind::BuiltinTemplate ||
          binding->kind == BindingKind::BuiltinFunction || is_user_template(binding));
}

}  // namespace

Name Parser::parse_any_name(bool is_type) {
  Name name;
  if (peeked_.start == cursor_.place) {
    move_to(peeked_.end);
    name = peeked_.name;
    return name;
  }
  if (accept(TokenKind::ColonColon)) name.qualifier = scopes_.global();
  for (uint32_t parts = 1;; ++parts) {
    if (parts > limits::kNesting) diags_.fatal(loc(), "nesting exceeds the limit of {} levels", limits::kNesting);
    const bool is_template = name.is_qualified() && accept(Keyword::Template);
    name.loc = loc();
    name.is_operator = at(Keyword::Operator);
    name.symbol = name.is_operator ? parse_operator_name() : expect_name();
    sema::look_up(checker_, name);
    if (observer_ != nullptr) observer_->used(checker_, name);
    if (at(TokenKind::Less) && (is_template || takes_arguments(name.binding) || (is_type && name.binding == nullptr))) {
      parse_template_arguments(name);
    }
    if (!accept(TokenKind::ColonColon)) return name;
    name = sema::qualify(checker_, name);
  }
}

const Parser::PeekedName& Parser::peek_name() {
  if (peeked_.start != cursor_.place) {
    const Cursor start = cursor_;
    const Name name = parse_name();
    peeked_ = {start.place, cursor_, name};
    move_to(start);
  }
  return peeked_;
}

// The name in a declarator, which is looked up only if it refers to an earlier declaration.
Name Parser::parse_declared_name() {
  if (at_plain_name()) return {.symbol = token().text, .loc = advance()};
  const SourceLoc start = loc();
  if (at(Keyword::Operator)) return {.symbol = parse_operator_name(), .loc = start, .is_operator = true};
  if (at(TokenKind::ColonColon) || peek().kind == TokenKind::ColonColon) return parse_name();
  if (peek().kind == TokenKind::Less && is_name(token()) && is_user_template(scopes_.find(token().text, start))) {
    return parse_name();
  }
  return {.symbol = expect_name(), .loc = start};
}

Name Parser::parse_member_name(ExprId object) {
  const bool is_template = accept(Keyword::Template);
  if (peek().kind == TokenKind::ColonColon) return parse_name();
  Name name{.loc = loc(), .is_operator = at(Keyword::Operator)};
  name.symbol = name.is_operator ? parse_operator_name() : expect_name();
  if (!at(TokenKind::Less)) return name;
  bool has_arguments = is_template || sema::has_member_template(checker_, object, name.symbol) ||
                       (sema::may_have_member_template(checker_, object, name.symbol) && at_arguments_of_call());
  if (!has_arguments) {
    // If a type follows, the `<` cannot be a comparison.
    const Cursor less = cursor_;
    advance();
    has_arguments = at_type();
    move_to(less);
  }
  if (has_arguments) parse_template_arguments(name);
  return name;
}

// Whether this `<` has a `>`, with a `(` behind it.
bool Parser::at_arguments_of_call() const {
  constexpr uint32_t kMostTokens = 256;
  int angles = 1;
  int parentheses = 0;
  for (uint32_t ahead = 1; ahead < kMostTokens && parentheses >= 0; ++ahead) {
    const TokenKind kind = peek(ahead).kind;
    if (kind == TokenKind::Semicolon || kind == TokenKind::LeftBrace || kind == TokenKind::End) break;
    parentheses += int{kind == TokenKind::LeftParen} - int{kind == TokenKind::RightParen};
    if (parentheses != 0) continue;
    angles +=
        int{kind == TokenKind::Less} - int{kind == TokenKind::Greater} - 2 * int{kind == TokenKind::GreaterGreater};
    if (angles <= 0) return peek(ahead + 1).kind == TokenKind::LeftParen;
  }
  return false;
}

Symbol Parser::parse_operator_name() {
  advance();
  std::string spelled = "operator";
  if (at(TokenKind::Identifier)) {
    const std::string_view word = text(token());
    if (word != "new" && word != "delete") fail("a struct cannot define its own conversions; write a named method");
    diags_.error(loc(), "a program cannot define 'operator {}'", word);
    throw SyntaxError{};
  }
  if (accept(TokenKind::LeftParen)) {
    expect(TokenKind::RightParen);
    spelled += "()";
  } else if (accept(TokenKind::LeftBracket)) {
    expect(TokenKind::RightBracket);
    spelled += "[]";
  } else if (at(TokenKind::Comma) || group_of(token().kind) == lex::TokenGroup::Operator ||
             group_of(token().kind) == lex::TokenGroup::Assignment) {
    spelled += lex::spelling(token().kind);
    advance();
  } else {
    fail("expected an operator");
  }
  return symbols_.intern(spelled);
}

void Parser::parse_template_arguments(Name& name) {
  const auto nested = nest();
  advance();
  SmallVector<sema::Argument, 4> arguments;
  if (!at(TokenKind::Greater) && !at(TokenKind::GreaterGreater)) {
    do {
      arguments.push_back(parse_template_argument());
    } while (accept(TokenKind::Comma));
  }
  close_angle();
  name.has_arguments = true;
  name.arguments = arena_.copy(arguments);
}

sema::Argument Parser::parse_template_argument() {
  const ScopedValue closing(greater_closes_, true);
  const SourceLoc start = loc();
  if (!at_type()) return {.value = parse_conditional(parse_binary(1)), .loc = start};
  if (keyword() == Keyword::None) {
    const PeekedName& peeked = peek_name();
    const TokenKind next = peeked.end.token.kind;
    const bool is_bare = !peeked.name.has_arguments && peeked.name.binding != nullptr &&
                         peeked.name.binding->kind != BindingKind::Type &&
                         (next == TokenKind::Comma || next == TokenKind::Greater || next == TokenKind::GreaterGreater);
    if (is_bare) return {.type = sema::bare_template_argument(checker_, parse_name()), .loc = start};
  }
  return {.type = parse_type(), .loc = start};
}

void Parser::close_angle() {
  switch (token().kind) {
    case TokenKind::GreaterGreater:
      if (version_ <= 2021) {
        diags_.error(loc(), "this version of HLSL reads '>>' as a shift; write '> >'");
      }
      cursor_.token.kind = TokenKind::Greater;
      break;
    case TokenKind::GreaterEqual: cursor_.token.kind = TokenKind::Equal; break;
    default: expect(TokenKind::Greater); break;
  }
}

}  // namespace sheen::parse
