#include <string>

#include "base/sources.h"
#include "lex/lexer.h"
#include "lex/literals.h"
#include "lex/preprocess.h"

namespace sheen::lex {
namespace {

// Whether two tokens with nothing between them could be read as something else.
bool would_merge(const Token& left, std::string_view left_text, std::string_view right_text) {
  if (left.kind == TokenKind::Slash && (right_text[0] == '/' || right_text[0] == '*')) return true;
  if (left.kind == TokenKind::Dot && right_text[0] == '.') return true;
  return kind_of_single_token(std::string(left_text) + right_text[0]) != TokenKind::End;
}

class Printer {
 public:
  explicit Printer(const Context& context) : context_(context) {}

  void print_token(const Token& token) {
    const Position position = context_.sources.position(token.loc);
    const std::string_view text = text_of(token, context_.symbols);
    if (is_line_empty() || token.starts_line || position.name != name_ || position.line > line_) {
      start_line(position);
      out_.append(position.column - 1, ' ');
    } else if (token.follows_space || would_merge(previous_, text_of(previous_, context_.symbols), text)) {
      out_ += ' ';
    }
    out_ += text;
    previous_ = token;
  }

  void print_pragma(const KeptPragma& pragma) {
    start_line(context_.sources.position(pragma.loc));
    out_.append("#pragma ").append(pragma.text);
    end_line();
  }

  std::string finish() {
    end_line();
    return std::move(out_);
  }

 private:
  bool is_line_empty() const { return out_.empty() || out_.back() == '\n'; }

  void end_line() {
    if (is_line_empty()) return;
    out_ += '\n';
    ++line_;
  }

  void start_line(const Position& position) {
    constexpr uint32_t kMostBlankLines = 8;
    end_line();
    if (position.name == name_ && position.line >= line_ && position.line - line_ <= kMostBlankLines) {
      out_.append(position.line - line_, '\n');
    } else {
      out_ += fmt::format("#line {} {}\n", position.line, quote(position.name));
    }
    name_ = position.name;
    line_ = position.line;
  }

  const Context& context_;
  std::string out_;
  std::string_view name_;
  uint32_t line_ = 0;
  Token previous_;
};

}  // namespace

std::string print(const Context& context, const Preprocessed& preprocessed) {
  Printer printer(context);
  auto pragma = preprocessed.pragmas.begin();
  for (size_t i = 0; i < preprocessed.tokens.size(); ++i) {
    for (; pragma != preprocessed.pragmas.end() && pragma->before_token == i; ++pragma) printer.print_pragma(*pragma);
    if (preprocessed.tokens[i].kind != TokenKind::End) printer.print_token(preprocessed.tokens[i]);
  }
  return printer.finish();
}

}  // namespace sheen::lex
