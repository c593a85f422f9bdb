#include "sema/expressions.h"

#include <array>

#include "base/limits.h"
#include "parse/parser.h"
#include "sema/calls.h"
#include "sema/casts.h"
#include "sema/names.h"
#include "sema/types.h"

namespace sheen::parse {
namespace {

using ast::Operator;

struct Infix {
  Operator op = Operator::None;
  int8_t precedence = 0;
};

constexpr Infix infix_of(TokenKind kind) {
  switch (kind) {
    case TokenKind::PipePipe: return {Operator::LogicalOr, 1};
    case TokenKind::AmpAmp: return {Operator::LogicalAnd, 2};
    case TokenKind::Pipe: return {Operator::BitOr, 3};
    case TokenKind::Caret: return {Operator::BitXor, 4};
    case TokenKind::Amp: return {Operator::BitAnd, 5};
    case TokenKind::EqualEqual: return {Operator::Equal, 6};
    case TokenKind::BangEqual: return {Operator::NotEqual, 6};
    case TokenKind::Less: return {Operator::Less, 7};
    case TokenKind::Greater: return {Operator::Greater, 7};
    case TokenKind::LessEqual: return {Operator::LessEqual, 7};
    case TokenKind::GreaterEqual: return {Operator::GreaterEqual, 7};
    case TokenKind::LessLess: return {Operator::ShiftLeft, 8};
    case TokenKind::GreaterGreater: return {Operator::ShiftRight, 8};
    case TokenKind::Plus: return {Operator::Add, 9};
    case TokenKind::Minus: return {Operator::Subtract, 9};
    case TokenKind::Star: return {Operator::Multiply, 10};
    case TokenKind::Slash: return {Operator::Divide, 10};
    case TokenKind::Percent: return {Operator::Remainder, 10};
    default: return {};
  }
}

constexpr int kShiftPrecedence = infix_of(TokenKind::LessLess).precedence;

constexpr auto kInfixes = [] {
  std::array<Infix, lex::kTokenKindCount> infixes{};
  for (size_t kind = 0; kind < infixes.size(); ++kind) infixes[kind] = infix_of(static_cast<TokenKind>(kind));
  return infixes;
}();

constexpr bool is_assignment(TokenKind kind) { return group_of(kind) == lex::TokenGroup::Assignment; }

constexpr bool is_postfix(TokenKind kind) {
  using enum TokenKind;
  return is_any_of<Dot, LeftBracket, LeftParen, PlusPlus, MinusMinus, Arrow>(kind);
}

// What `+=` and the like compute. None for `=`.
constexpr Operator assignment_of(TokenKind kind) {
  switch (kind) {
    case TokenKind::PlusEqual: return Operator::Add;
    case TokenKind::MinusEqual: return Operator::Subtract;
    case TokenKind::StarEqual: return Operator::Multiply;
    case TokenKind::SlashEqual: return Operator::Divide;
    case TokenKind::PercentEqual: return Operator::Remainder;
    case TokenKind::AmpEqual: return Operator::BitAnd;
    case TokenKind::PipeEqual: return Operator::BitOr;
    case TokenKind::CaretEqual: return Operator::BitXor;
    case TokenKind::LessLessEqual: return Operator::ShiftLeft;
    case TokenKind::GreaterGreaterEqual: return Operator::ShiftRight;
    default: return Operator::None;
  }
}

constexpr Operator prefix_of(TokenKind kind) {
  switch (kind) {
    case TokenKind::Plus: return Operator::Plus;
    case TokenKind::Minus: return Operator::Negate;
    case TokenKind::Tilde: return Operator::BitNot;
    case TokenKind::Bang: return Operator::LogicalNot;
    case TokenKind::PlusPlus: return Operator::PreIncrement;
    case TokenKind::MinusMinus: return Operator::PreDecrement;
    default: return Operator::None;
  }
}

}  // namespace

void Parser::check_chain(uint32_t length) {
  if (length > limits::kChainLength) {
    diags_.fatal(loc(), "a chain of operators or 'else if' exceeds the limit of {} terms", limits::kChainLength);
  }
}

ExprId Parser::parse_expression() {
  ExprId value = parse_assignment();
  while (at(TokenKind::Comma)) {
    const SourceLoc comma = advance();
    value = sema::comma(checker_, value, parse_assignment(), comma);
  }
  return value;
}

ExprId Parser::parse_assignment() {
  const ExprId first = parse_unary();
  if (is_any_of<TokenKind::Comma, TokenKind::RightParen, TokenKind::Semicolon>(token().kind)) return first;
  const ExprId left = kInfixes[static_cast<size_t>(token().kind)].precedence != 0 ? parse_infixes(first, 1) : first;
  if (is_assignment(token().kind)) return parse_assignment_to(left);
  return at(TokenKind::Question) ? parse_conditional(left) : left;
}

ExprId Parser::parse_assignment_to(ExprId left) {
  const auto nested = nest();
  const Operator op = assignment_of(token().kind);
  const SourceLoc where = advance();
  return sema::assign(checker_, op, left, parse_assignment(), where);
}

ExprId Parser::parse_conditional(ExprId first_test) {
  if (!at(TokenKind::Question)) return first_test;
  struct Arm {
    ExprId test;
    SourceLoc loc;
    ExprId value;
  };
  const auto nested = nest();
  SmallVector<Arm, 2> arms;
  ExprId last = first_test;
  while (at(TokenKind::Question)) {
    const SourceLoc question = advance();
    check_test_precedence(infix_that_gave(last), question);
    if (at(TokenKind::Colon)) fail("omitting the middle operand of '?:' is unsupported in HLSL");
    {
      const ScopedValue closing(greater_closes_, false);
      arms.push_back({last, question, parse_expression()});
    }
    expect(TokenKind::Colon);
    last = parse_binary(1);
  }
  if (is_assignment(token().kind)) last = parse_assignment_to(last);
  for (; !arms.empty(); arms.pop_back()) {
    last = sema::conditional(checker_, arms.back().test, arms.back().value, last, arms.back().loc);
  }
  return last;
}

ExprId Parser::parse_binary(int lowest_precedence) {
  const ExprId left = parse_unary();
  const bool goes_on = kInfixes[static_cast<size_t>(token().kind)].precedence >= lowest_precedence;
  return goes_on ? parse_infixes(left, lowest_precedence) : left;
}

ExprId Parser::parse_infixes(ExprId left, int lowest_precedence) {
  BareInfix earlier;
  for (uint32_t terms = 2;; ++terms) {
    const Infix infix = kInfixes[static_cast<size_t>(token().kind)];
    if (infix.precedence < lowest_precedence) return left;
    if (greater_closes_ && (at(TokenKind::Greater) || at(TokenKind::GreaterGreater))) return left;
    check_chain(terms);
    const SourceLoc where = advance();
    BareInfix whole{infix.op, where, left, parse_binary(infix.precedence + 1)};
    if (infix.precedence <= kShiftPrecedence && (terms > 2 || last_infix_.result == whole.right))
      check_precedence(whole, earlier, infix_that_gave(whole.right));
    left = whole.result = sema::binary(checker_, infix.op, left, whole.right, where);
    last_infix_ = earlier = whole;
  }
}

ExprId Parser::parse_unary() {
  if (is_name(token())) return parse_postfix(parse_named_value());
  if (!at(TokenKind::Number)) return parse_prefixed();
  const Symbol number = token().text;
  return parse_postfix(sema::number(checker_, number, advance()));
}

// Whatever begins with neither a name nor a number.
ExprId Parser::parse_prefixed() {
  if (at(TokenKind::LeftParen)) return parse_parenthesized();
  const Operator op = prefix_of(token().kind);
  if (op == Operator::None) return at(Keyword::SizeOf) ? parse_size_of() : parse_postfix(parse_primary());
  const auto nested = nest();
  const SourceLoc where = advance();
  return sema::unary(checker_, op, parse_unary(), where);
}

// Behind the first `(` of `(name)(arguments)`, which keeps a macro of that name from expanding.
bool Parser::at_parenthesized_callee() {
  const bool may_be = peek().kind == TokenKind::RightParen ? peek(2).kind == TokenKind::LeftParen
                                                           : peek().kind == TokenKind::ColonColon;
  if (!may_be || !is_name(token())) return false;
  const PeekedName& peeked = peek_name();
  return peeked.name.binding != nullptr && peeked.name.binding->kind == sema::BindingKind::Function &&
         peeked.end.token.kind == TokenKind::RightParen && peeked.end.place[1].kind == TokenKind::LeftParen;
}

// A cast, or an expression in parentheses.
ExprId Parser::parse_parenthesized() {
  const auto nested = nest();
  const SourceLoc start = advance();
  if (at_type()) {
    const TypeId type = parse_type();
    expect(TokenKind::RightParen);
    if (at(TokenKind::LeftBrace)) fail("a list in braces cannot be cast; initialize a variable with it");
    return sema::cast(checker_, type, parse_unary(), start);
  }
  if (at_parenthesized_callee()) {
    const Name name = parse_name();
    advance();
    return parse_postfix(sema::call(checker_, name, parse_arguments()));
  }
  ExprId value;
  {
    const ScopedValue closing(greater_closes_, false);
    value = parse_expression();
  }
  expect(TokenKind::RightParen);
  checker_.open.last_parenthesized = value;
  last_infix_ = {};
  return parse_postfix(value);
}

inline ExprId Parser::parse_postfix(ExprId value) { return is_postfix(token().kind) ? parse_postfixes(value) : value; }

ExprId Parser::parse_postfixes(ExprId value) {
  for (;;) {
    switch (token().kind) {
      case TokenKind::Dot: {
        advance();
        const Name name = at_plain_name() ? Name{.symbol = token().text, .loc = advance()} : parse_member_name(value);
        if (observer_ != nullptr) [[unlikely]]
          observer_->used_member(checker_, value, name);
        value = at(TokenKind::LeftParen) ? sema::call_method(checker_, value, name, parse_arguments())
                                         : sema::member(checker_, value, name);
        break;
      }
      case TokenKind::LeftBracket: {
        const auto nested = nest();
        const ScopedValue closing(greater_closes_, false);
        const SourceLoc start = advance();
        const ExprId index = parse_expression();
        expect(TokenKind::RightBracket);
        value = sema::subscript(checker_, value, index, start);
        break;
      }
      case TokenKind::LeftParen: {
        const SourceLoc start = loc();
        value = sema::call_object(checker_, value, parse_arguments(), start);
        break;
      }
      case TokenKind::PlusPlus: value = sema::unary(checker_, Operator::PostIncrement, value, advance()); break;
      case TokenKind::MinusMinus: value = sema::unary(checker_, Operator::PostDecrement, value, advance()); break;
      case TokenKind::Arrow: fail("HLSL has no pointers; reach a member with '.'");
      default: return value;
    }
  }
}

ExprId Parser::parse_primary() {
  if (at(TokenKind::ColonColon) || at(Keyword::Operator)) return parse_use_of(parse_name());
  if (at(TokenKind::String)) return parse_string();
  if (at(TokenKind::Character)) {
    const std::string_view quoted = text(token());
    return sema::character(checker_, quoted, advance());
  }
  if (at(TokenKind::Star) || at(TokenKind::Amp))
    fail("HLSL has no pointers, so nothing has an address or can be dereferenced");
  const SourceLoc start = loc();
  switch (keyword()) {
    case Keyword::True: return sema::integer(checker_, Scalar::Bool, 1, advance());
    case Keyword::False: return sema::integer(checker_, Scalar::Bool, 0, advance());
    case Keyword::This: return sema::this_value(checker_, advance());
    case Keyword::Typename:
    case Keyword::Decltype: return parse_construction(parse_simple_type(), start);
    default: reject_unusable_word(); fail("a value is missing here");
  }
}

inline ExprId Parser::parse_named_value() {
  if (!at_plain_name()) return parse_use_of(parse_any_name(false));
  const Symbol symbol = token().text;
  const SourceLoc where = advance();
  const sema::Binding* binding = find_used(symbol, where);
  if (sema::is_usable_variable(checker_, binding) && !at(TokenKind::LeftParen))
    return sema::variable_value(checker_, ast::VarId(binding->index), where);
  return parse_use_of({.symbol = symbol, .loc = where, .binding = binding});
}

ExprId Parser::parse_use_of(const Name& name) {
  if (name.binding != nullptr && name.binding->is_type())
    return parse_construction(sema::named_type(checker_, name), name.loc);
  return at(TokenKind::LeftParen) ? sema::call(checker_, name, parse_arguments()) : sema::name_value(checker_, name);
}

ExprId Parser::parse_construction(TypeId type, SourceLoc start) {
  if (!at(TokenKind::LeftParen))
    fail("a type stands where a value is needed; to make a value, add arguments in parentheses");
  const ExprList arguments = parse_arguments();
  last_infix_ = {};  // A value that has the type already comes back as it is, but now stands in parentheses.
  return sema::construct(checker_, type, arguments, start);
}

ExprId Parser::parse_string() {
  const SourceLoc start = loc();
  SmallVector<std::string_view> pieces;
  for (; at(TokenKind::String); advance()) pieces.push_back(text(token()));
  return sema::string(checker_, pieces, start);
}

ExprId Parser::parse_size_of() {
  const auto nested = nest();
  const SourceLoc start = advance();
  const Cursor operand = cursor_;
  if (accept(TokenKind::LeftParen) && at_type()) {
    const TypeId type = parse_type();
    expect(TokenKind::RightParen);
    return sema::size_of(checker_, type, start);
  }
  move_to(operand);
  const auto unevaluated = checker_.leave_unevaluated();
  return sema::size_of(checker_, sema::declared_type_of(checker_, parse_unary()), start);
}

ExprId Parser::parse_initializer() {
  if (!at(TokenKind::LeftBrace)) return parse_assignment();
  const SourceLoc start = loc();
  ExprList elements;
  parse_list_elements(elements);
  return sema::list(checker_, elements, start);
}

// Inner braces mean nothing in HLSL.
void Parser::parse_list_elements(ExprList& elements) {
  const auto nested = nest();
  advance();
  while (!at(TokenKind::RightBrace)) {
    if (at(TokenKind::LeftBrace)) {
      parse_list_elements(elements);
    } else {
      elements.push_back(parse_assignment());
    }
    if (!accept(TokenKind::Comma)) break;
  }
  expect(TokenKind::RightBrace);
}

Parser::ExprList Parser::parse_arguments() {
  const auto nested = nest();
  const ScopedValue closing(greater_closes_, false);
  advance();
  ExprList arguments;
  if (!at(TokenKind::RightParen)) {
    do {
      arguments.push_back(parse_assignment());
    } while (accept(TokenKind::Comma));
  }
  expect(TokenKind::RightParen);
  return arguments;
}

}  // namespace sheen::parse
