#pragma once

#include <string>
#include <string_view>

#include "base/context.h"
#include "lex/macro.h"
#include "lex/token.h"

namespace sheen::lex {

inline std::string_view text_of(const Token& token, const Symbols& symbols) {
  return token.text ? symbols[token.text] : spelling(token.kind);
}

// Splits one text into tokens, knowing nothing of macros. The text is in SourceText's form.
class Lexer {
 public:
  Lexer(Context& context, std::string_view text, SourceLoc start)
      : context_(&context), begin_(text.data()), end_(text.data() + text.size()), cursor_(begin_), start_(start) {}

  // Gives End, again and again, at the end of the text or of a directive's line.
  void next(Token& token) { scan_token(token, context_->symbols); }
  // Outside directives. Reads tokens into [first, last] until one is End, `#` or a macro's name, and gives the last.
  [[gnu::noinline]] Token* next_run(Token* first, const Token* last, const MacroTable& macros);

  void begin_directive() { in_directive_ = true; }
  // Discards what is left of the directive's line.
  void end_directive();
  bool in_directive() const { return in_directive_; }

  // Moves past the next `#` that begins a line, without making tokens. Returns its location, or none at the end.
  SourceLoc skip_to_directive();
  // Moves to where the next token starts, and gives that.
  SourceLoc next_token_loc();
  bool has_more_tokens() const { return Lexer(*this).skip_blanks(cursor_) != end_; }

  // The rest of a directive's line as it is written.
  std::string rest_of_line();
  // Reads `"name"` or `<name>` with its delimiters and no escapes. Empty if something else follows.
  std::string_view header_name();
  // Whether `(` follows with no space between.
  bool touches_parenthesis() const;

  // ---- Places in the text

  std::string_view text() const { return {begin_, end_}; }
  const char* cursor() const { return cursor_; }
  SourceLoc cursor_loc() const { return loc_of(cursor_); }
  const char* text_at(SourceLoc loc) const { return begin_ + (loc.index - start_.index); }
  // Between tokens, this holds only before the first.
  bool is_at_line_start() const { return at_line_start_; }
  // Goes on from the line feed at `line_end`.
  void move_to(const char* line_end) {
    cursor_ = line_end;
    at_line_start_ = false;
  }
  // From now on `at` has this location, and the text behind it those that follow.
  void locate(const char* at, SourceLoc loc) { start_.index = loc.index - static_cast<uint32_t>(at - begin_); }

 private:
  SourceLoc loc_of(const char* at) const { return SourceLoc(start_.index + static_cast<uint32_t>(at - begin_)); }
  void scan_token(Token& token, Symbols& symbols);
  [[gnu::noinline]] void scan_any_token(Token& token, Symbols& symbols);
  const char* scan_common_token(const char* blanks, bool in_directive, Token& token, Symbols& symbols) const;
  const char* skip_blanks(const char* at);
  const char* skip_block_comment(const char* open);
  const char* skip_line(const char* at);
  void scan_across_splices(const char* at, Token& token, Symbols& symbols);
  [[noreturn]] void report_zero_byte(const char* at);

  Context* context_;
  const char* begin_;
  const char* end_;
  const char* cursor_;
  SourceLoc start_;
  bool at_line_start_ = true;
  bool in_directive_ = false;
};

// The kind of the one token that `text` spells, or End if it spells none or several.
TokenKind kind_of_single_token(std::string text);

}  // namespace sheen::lex
