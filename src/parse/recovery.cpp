// Going on after a syntax error. A line that is being typed lacks its closing brackets and its `;`, so indentation is
// the best sign of where the next statement or declaration begins.

#include "base/sources.h"
#include "parse/parser.h"

namespace sheen::parse {
namespace {

struct OpenBrackets {
  int braces = 0;
  int parentheses = 0;

  OpenBrackets(const Token* first, const Token* end) {
    for (; first < end; ++first) count(first->kind);
  }
  void count(TokenKind kind) {
    braces += int{kind == TokenKind::LeftBrace} - int{kind == TokenKind::RightBrace};
    parentheses += int{kind == TokenKind::LeftParen} - int{kind == TokenKind::RightParen};
  }
};

}  // namespace

void Parser::parse_until_brace(void (Parser::*parse_item)()) {
  while (!at(TokenKind::RightBrace) && !at(TokenKind::End)) {
    const Token* start = cursor_.place;
    try {
      (this->*parse_item)();
    } catch (const SyntaxError& error) {
      if (error.is_nested_function && start->starts_line && indentation(*start) == 0) {
        resume_at(start);
        throw UnclosedBody{};
      }
      recover(start);
    }
  }
}

// Moves to the `{` behind the faulty head that began at `start`, if one comes before anything else begins.
bool Parser::skip_to_body(const Token* start) {
  using enum TokenKind;
  const bool is_for = keyword_of(start[-1]) == Keyword::For;
  OpenBrackets open(start, start);
  for (const Token* ahead = start; !is_any_of<End, RightBrace>(ahead->kind); ++ahead) {
    if (ahead->kind == LeftBrace) {
      const bool begins_list = !ahead->starts_line && is_any_of<LeftParen, Comma, Equal>(ahead[-1].kind);
      if (begins_list || ahead < cursor_.place) return false;
      resume_at(ahead);
      return true;
    }
    if (ahead->kind == Semicolon && (!is_for || open.parentheses <= 0)) return false;
    if (begins_next_item(*ahead, start[-1])) return false;
    open.count(ahead->kind);
  }
  return false;
}

// Passes the rest of the faulty statement or declaration that began at `start`.
void Parser::recover(const Token* start) {
  using enum TokenKind;
  // An unfinished line, such as `surface.`, takes the first words of the next as its own. Those are read again.
  const Token* line = cursor_.place;
  while (line > start && !line->starts_line) --line;
  const Keyword first = keyword_of(*start);
  if (line > start && first != Keyword::Case && first != Keyword::Default &&
      !is_any_of<RightParen, RightBracket, RightBrace, Greater, Semicolon>(line[-1].kind) &&
      line[-1].kind != Identifier && OpenBrackets(start, line).braces == 0 && begins_next_item(*line, *start)) {
    return resume_at(line);
  }

  OpenBrackets open(start, cursor_.place);
  while (!at(End)) {
    const TokenKind kind = token().kind;
    if (open.braces <= 0 && (kind == RightBrace || (cursor_.place > start && begins_next_item(token(), *start))))
      return;
    open.count(kind);
    advance();
    const bool ends = kind == RightBrace || (kind == Semicolon && (first != Keyword::For || open.parentheses <= 0));
    if (ends && open.braces <= 0 && !at(Keyword::Else)) return;
  }
}

bool Parser::begins_next_item(const Token& word, const Token& start) const {
  return word.starts_line && is_any_of<TokenKind::Identifier, TokenKind::LeftBracket>(word.kind) &&
         keyword_of(word) != Keyword::Else && indentation(word) <= indentation(start);
}

// Of the line that holds the token.
size_t Parser::indentation(const Token& word) const {
  return context_.sources.line_text(word.loc).find_first_not_of(" \t");
}

void Parser::resume_at(const Token* place) {
  cursor_.place = place;
  cursor_.token = *place;
}

}  // namespace sheen::parse
