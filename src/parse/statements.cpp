// Each function here leaves what it has read on sema's stack of statements.

#include "sema/statements.h"

#include "base/sources.h"
#include "parse/parser.h"
#include "sema/annotations.h"
#include "sema/expressions.h"
#include "sema/names.h"

namespace sheen::parse {
namespace {

constexpr Warning kEmptyBody{"empty-body"};

}  // namespace

// Whether a `;` stands right behind the `)` of a header, with no room for a macro that expanded to nothing.
bool Parser::at_empty_body() const {
  if (!at(TokenKind::Semicolon) || token().starts_line || Sources::is_in_macro(loc())) return false;
  return loc().index - previous_token().loc.index == (token().follows_space ? 2U : 1U);
}

// A loop may do all its work in its header, so only the layout of what follows shows a slip.
void Parser::check_loop_has_body(const Token* keyword) {
  if (!at_empty_body() || peek().kind == TokenKind::RightBrace || peek().kind == TokenKind::End) return;
  const TokenKind before = keyword[-1].kind;
  if (before != TokenKind::Semicolon && before != TokenKind::LeftBrace && before != TokenKind::RightBrace) return;
  const Sources& sources = context_.sources;
  if (peek().kind == TokenKind::LeftBrace ||
      sources.position(peek().loc).column > sources.position(keyword->loc).column) {
    diags_.warn(kEmptyBody, loc(), "this ';' ends the loop, so what follows is not repeated");
  }
}

void Parser::ignore_attributes(Attributes attributes) {
  for (const sema::Attribute& attribute : attributes) sema::check_attribute(checker_, attribute, sema::kOtherSubject);
}

void Parser::parse_statement() {
  const auto nested = nest();
  const Attributes attributes = parse_attributes();
  switch (keyword()) {
    case Keyword::If: return parse_if(attributes);
    case Keyword::While: return parse_while(attributes);
    case Keyword::Do: return parse_do(attributes);
    case Keyword::For: return parse_for(attributes);
    case Keyword::Switch: return parse_switch(attributes);
    case Keyword::Case:
    case Keyword::Default: return parse_labels();
    case Keyword::Break: return parse_jump(StmtKind::Break, enclosing_.allows_break);
    case Keyword::Continue: return parse_jump(StmtKind::Continue, enclosing_.allows_continue);
    case Keyword::Discard: return parse_jump(StmtKind::Discard, true);
    case Keyword::Using:
    case Keyword::Namespace:
    case Keyword::CBuffer:
    case Keyword::TBuffer:
    case Keyword::Template:
    case Keyword::StaticAssert: return parse_declaration();
    case Keyword::Return: {
      ignore_attributes(attributes);
      const SourceLoc start = advance();
      sema::push_return(checker_, at(TokenKind::Semicolon) ? ExprId() : parse_expression(), start);
      return expect_semicolon("return statement");
    }
    default:
      if (!at(TokenKind::LeftBrace)) return parse_simple_statement(attributes, false);
      ignore_attributes(attributes);
      return parse_block();
  }
}

void Parser::parse_simple_statement(Attributes attributes, bool is_loop_variable) {
  if (accept(TokenKind::Semicolon)) return;
  if (at_declaration() || at_parenthesized_declaration()) {
    Declaration declaration{.is_loop_variable = is_loop_variable, .attributes = attributes};
    return parse_declarators(declaration);
  }
  ignore_attributes(attributes);
  const SourceLoc start = loc();
  const ExprId value = sema::discarded(checker_, parse_expression());
  checker_.push({.kind = StmtKind::Expression, .loc = start, .expr = value});
  expect_semicolon("expression");
}

void Parser::parse_block(bool joins_header) {
  const Guard guard(scopes_);
  if (!joins_header) scopes_.open_block();
  const size_t mark = checker_.statement_mark();
  const SourceLoc start = advance();
  parse_until_brace(&Parser::parse_statement);
  checker_.push(sema::take_block(checker_, mark, start));
  expect(TokenKind::RightBrace);
}

StmtId Parser::parse_substatement(Enclosing enclosing, bool joins_header) {
  const ScopedValue context(enclosing_, enclosing);
  const Guard guard(scopes_);
  if (!joins_header) scopes_.open_block();
  const size_t mark = checker_.statement_mark();
  const SourceLoc start = loc();
  if (at(TokenKind::LeftBrace)) {
    const auto nested = nest();
    parse_block(true);
  } else {
    parse_statement();
  }
  return sema::take_substatement(checker_, mark, start);
}

// An expression, or a declaration that stands for its variable.
ExprId Parser::parse_header_value() {
  if (!at_declaration()) return parse_expression();
  Declaration declaration;
  parse_specifiers(declaration);
  declaration.name.loc = loc();
  declaration.name.symbol = expect_name();
  if (!at(TokenKind::Equal)) fail("the condition tests this variable, so give it a value with '='");
  parse_variable(declaration);
  sema::look_up(checker_, declaration.name);
  return sema::name_value(checker_, declaration.name);
}

// Puts a block around a control statement whose header declared or did something.
void Parser::wrap_header(size_t mark, SourceLoc start) {
  if (checker_.statement_mark() > mark + 1) {
    checker_.push(sema::take_block(checker_, mark, start));
  }
}

void Parser::parse_if(Attributes attributes) {
  constexpr Warning kDanglingElse{.name = "dangling-else", .group = "parentheses"};
  struct Arm {
    Attributes attributes;
    size_t mark;
    SourceLoc loc;
    ExprId test;
    StmtId body;
  };
  const Guard guard(scopes_);
  SmallVector<Arm, 2> arms;
  StmtId otherwise;
  SourceLoc first_else;
  for (;;) {
    scopes_.open_block();
    Arm arm{attributes, checker_.statement_mark(), advance(), checker_.error_expr, {}};
    parse_head([&] {
      expect(TokenKind::LeftParen);
      arm.test = sema::condition(checker_, parse_header_value(), StmtKind::If);
      expect(TokenKind::RightParen);
    });
    if (at_empty_body() && keyword_of(peek()) != Keyword::Else) {
      diags_.warn(kEmptyBody, loc(), "this ';' ends the 'if', so what follows always runs");
    }
    arm.body = parse_substatement(enclosing_);
    arms.push_back(arm);
    if (!at(Keyword::Else)) {
      if (after_last_else_ == cursor_.place) {
        diags_.warn(kDanglingElse, last_else_, "this 'else' belongs to the nearest 'if'; add braces to show that");
        after_last_else_ = nullptr;
      }
      break;
    }
    const SourceLoc this_else = advance();
    if (!first_else) first_else = this_else;
    check_chain(static_cast<uint32_t>(arms.size()));
    const Cursor after_else = cursor_;
    attributes = parse_attributes();
    if (at(Keyword::If)) continue;
    move_to(after_else);
    otherwise = parse_substatement(enclosing_);
    break;
  }
  if (first_else) {
    last_else_ = first_else;
    after_last_else_ = cursor_.place;
  }
  for (; !arms.empty(); arms.pop_back()) {
    const Arm& arm = arms.back();
    const StmtId branches[] = {arm.body, otherwise};
    const std::span<const StmtId> children = arena_.copy(std::span(branches, otherwise ? 2 : 1));
    sema::push_control(checker_, {.kind = StmtKind::If, .loc = arm.loc, .expr = arm.test, .children = children},
                       arm.attributes);
    wrap_header(arm.mark, arm.loc);
    if (arms.size() > 1) otherwise = sema::take_substatement(checker_, arm.mark, arm.loc);
  }
}

// The variable of `while (int x = ...)` is made anew for each iteration, so the test moves into the body.
ExprId Parser::parse_loop_condition(StmtId& opening) {
  const size_t mark = checker_.statement_mark();
  const SourceLoc start = loc();
  const ExprId test = sema::condition(checker_, parse_header_value(), StmtKind::While);
  if (checker_.statement_mark() == mark) return test;
  checker_.push({.kind = StmtKind::Break, .loc = start});
  const std::span<const StmtId> leave = sema::take_statements(checker_, checker_.statement_mark() - 1);
  const ExprId fails = sema::unary(checker_, ast::Operator::LogicalNot, test, start);
  sema::push_control(checker_, {.kind = StmtKind::If, .loc = start, .expr = fails, .children = leave}, {});
  opening = sema::take_block(checker_, mark, start);
  return {};
}

std::span<const StmtId> Parser::parse_loop_body(StmtId opening, bool joins_header) {
  const size_t mark = checker_.statement_mark();
  const SourceLoc start = loc();
  if (opening) sema::push_children(checker_, opening);
  checker_.push(parse_substatement({.allows_break = true, .allows_continue = true, .in_switch = enclosing_.in_switch},
                                   joins_header));
  wrap_header(mark, start);
  return sema::take_statements(checker_, mark);
}

void Parser::parse_while(Attributes attributes) {
  const Guard guard(scopes_);
  scopes_.open_block();
  const Token* keyword = cursor_.place;
  ast::Stmt loop{.kind = StmtKind::While, .loc = advance()};
  StmtId opening;
  parse_head([&] {
    expect(TokenKind::LeftParen);
    loop.expr = parse_loop_condition(opening);
    expect(TokenKind::RightParen);
  });
  check_loop_has_body(keyword);
  loop.children = parse_loop_body(opening, true);
  sema::push_control(checker_, loop, attributes);
}

void Parser::parse_do(Attributes attributes) {
  ast::Stmt loop{.kind = StmtKind::DoWhile, .loc = advance()};
  loop.children = parse_loop_body({}, false);
  if (!accept(Keyword::While)) fail("a 'do' loop must end with 'while (condition);'");
  expect(TokenKind::LeftParen);
  loop.expr = sema::condition(checker_, parse_expression(), StmtKind::DoWhile);
  expect(TokenKind::RightParen);
  sema::push_control(checker_, loop, attributes);
  expect_semicolon("do/while statement");
}

void Parser::parse_for(Attributes attributes) {
  // Before HLSL 2021 the loop's variables belong to the block around it.
  const bool has_own_scope = version_ >= 2021;
  std::optional<Guard> guard;
  if (has_own_scope) {
    guard.emplace(scopes_);
    scopes_.open_block();
  }
  const size_t mark = checker_.statement_mark();
  const Token* keyword = cursor_.place;
  ast::Stmt loop{.kind = StmtKind::While, .loc = advance()};
  StmtId opening;
  parse_head([&] {
    expect(TokenKind::LeftParen);
    parse_simple_statement({}, !has_own_scope);
    if (!at(TokenKind::Semicolon)) loop.expr = parse_loop_condition(opening);
    expect(TokenKind::Semicolon);
    if (!at(TokenKind::RightParen)) loop.step = sema::discarded(checker_, parse_expression());
    expect(TokenKind::RightParen);
  });
  check_loop_has_body(keyword);
  loop.children = parse_loop_body(opening, has_own_scope);
  sema::push_control(checker_, loop, attributes);
  if (has_own_scope) wrap_header(mark, loop.loc);
}

void Parser::parse_switch(Attributes attributes) {
  const Guard guard(scopes_);
  scopes_.open_block();
  const size_t mark = checker_.statement_mark();
  ast::Stmt choice{.kind = StmtKind::Switch, .loc = advance(), .expr = checker_.error_expr};
  parse_head([&] {
    expect(TokenKind::LeftParen);
    choice.expr = sema::condition(checker_, parse_header_value(), StmtKind::Switch);
    expect(TokenKind::RightParen);
  });
  const size_t body_mark = checker_.statement_mark();
  checker_.push(
      parse_substatement({.allows_break = true, .allows_continue = enclosing_.allows_continue, .in_switch = true}));
  choice.children = sema::take_statements(checker_, body_mark);
  sema::push_control(checker_, choice, attributes);
  wrap_header(mark, choice.loc);
}

void Parser::parse_labels() {
  while (at(Keyword::Case) || at(Keyword::Default)) {
    if (!enclosing_.in_switch) fail("'case' and 'default' belong inside a switch");
    ast::Stmt label{.kind = at(Keyword::Case) ? StmtKind::Case : StmtKind::Default, .loc = advance()};
    if (label.kind == StmtKind::Case) label.expr = parse_conditional(parse_binary(1));
    expect(TokenKind::Colon);
    checker_.push(label);
  }
  if (at(TokenKind::RightBrace)) fail("nothing follows this label; add 'break;'");
  parse_statement();
}

void Parser::parse_jump(StmtKind kind, bool is_allowed) {
  if (!is_allowed) {
    fail(kind == StmtKind::Break ? "there is no loop or switch for this 'break' to leave"
                                 : "there is no loop for this 'continue' to repeat");
  }
  checker_.push({.kind = kind, .loc = advance()});
  expect_semicolon("statement");
}

}  // namespace sheen::parse
