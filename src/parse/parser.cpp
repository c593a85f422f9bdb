// The token cursor, and syntax errors.

#include "parse/parser.h"

#include "base/limits.h"

namespace sheen::parse {

Parser::Parser(Context& context, sema::Unit& unit, ParserStore& store)
    : context_(context),
      diags_(context.diags),
      symbols_(context.symbols),
      arena_(unit.arena),
      version_(context.options.language.version),
      checker_(context, unit),
      scopes_(checker_.scopes),
      observer_(unit.observer),
      function_types_(store.function_types) {
  classify_symbols(symbols_, version_, store.keywords);
  keywords_ = store.keywords.data();
}

void Parser::parse_tokens(std::span<const Token> tokens) {
  last_token_ = &tokens.back();
  cursor_ = {.place = tokens.data(), .token = tokens.front(), .orientation = checker_.open.default_orientation};
  peeked_ = {};
  after_last_else_ = nullptr;
  take_pragmas();
  for (parse_until_brace(&Parser::parse_declaration); !at(TokenKind::End);
       parse_until_brace(&Parser::parse_declaration)) {
    diags_.error(advance(), "this '}}' closes nothing");
  }
}

void Parser::take_pragmas() {
  while (is_pragma(token().kind)) {
    cursor_.orientation = at(TokenKind::PragmaRowMajor) ? ast::Orientation::RowMajor : ast::Orientation::ColumnMajor;
    cursor_.token = *++cursor_.place;
  }
  checker_.open.default_orientation = cursor_.orientation;
}

void Parser::move_to(const Cursor& cursor) {
  cursor_ = cursor;
  checker_.open.default_orientation = cursor_.orientation;
}

void Parser::fail_expecting_name() {
  reject_unusable_word();
  fail("expected identifier");
}

void Parser::report_no_semicolon(std::string_view after) {
  diags_.error(previous_token().loc, "expected ';' after {}", after);
  // At the end of a line it has merely been forgotten, and parsing can go on from here.
  if (!token().starts_line && !at(TokenKind::RightBrace)) throw SyntaxError{};
}

void Parser::fail(std::string_view message) {
  diags_.error(loc(), "{}", message);
  throw SyntaxError{};
}

void Parser::fail_expecting(TokenKind kind) {
  diags_.error(loc(), "expected '{}'", lex::spelling(kind));
  throw SyntaxError{};
}

void Parser::reject_unusable_word() {
  if (at(Keyword::Reserved)) {
    diags_.error(loc(), "HLSL sets the word '{}' aside, and a program cannot use it", text(token()));
  } else if (at(TokenKind::Unknown)) {
    diags_.error(loc(), "unexpected character in the program");
  } else {
    return;
  }
  throw SyntaxError{};
}

ScopedValue<uint32_t> Parser::nest() {
  if (depth_ >= limits::kNesting) diags_.fatal(loc(), "nesting exceeds the limit of {} levels", limits::kNesting);
  return {depth_, depth_ + 1};
}

// Passes the bracket at the cursor and all up to its partner, whether or not other kinds of bracket pair up between.
void Parser::skip_brackets() {
  const TokenKind opening = token().kind;
  const TokenKind closing = at(TokenKind::LeftBrace) ? TokenKind::RightBrace : TokenKind::RightParen;
  int open = 0;
  do {
    if (at(TokenKind::End)) fail("expected a closing bracket before the end of the file");
    const Token* last = cursor_.place;
    for (;; ++last) {
      open += int{last->kind == opening} - int{last->kind == closing};
      if (open == 0 || last[1].kind == TokenKind::End || last[1].kind >= kFirstPragma) break;
    }
    cursor_.place = last;
    advance();
  } while (open != 0);
}

}  // namespace sheen::parse
