#include "lex/lexer.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "lex/lexemes.h"
#include "lex/scan.h"
#include "lex/source_text.h"

namespace sheen::lex {
namespace {

using enum TokenKind;

// Passes the lines that can neither be a directive nor hide one, up to the last of their line feeds.
const char* skip_plain_lines(const char* first) {
  const char* at = find_byte<'#', '/', '\\'>(first);
  while (at != first && *at != '\n') --at;
  return at;
}

// What a byte begins, where the next byte is enough to tell.
struct alignas(4) Opening {
  TokenKind kind = End;
  uint8_t joins = 0;  // The classes of next byte with which it may be something else.
  uint8_t own_class = 0;
  bool is_sign = false;  // Whether `kind` is a punctuator.

  bool may_go_on_at(const char* next) const;
};

constexpr auto kOpenings = [] {
  constexpr uint8_t kSign = 1, kDigit = 2, kNumberPart = 4, kRareNamePart = 8;
  std::array<Opening, 256> openings{};
  for (char c = '0'; c <= 'z'; ++c) {
    if (is_word_byte(c))
      openings[c] =
          is_digit(c) ? Opening{Number, kNumberPart | kRareNamePart, kDigit} : Opening{Identifier, kRareNamePart};
  }
  for (const auto& [c, kind] : {std::pair('(', LeftParen),
                                {')', RightParen},
                                {'[', LeftBracket},
                                {']', RightBracket},
                                {'{', LeftBrace},
                                {'}', RightBrace},
                                {',', Comma},
                                {';', Semicolon},
                                {'?', Question},
                                {'~', Tilde}}) {
    openings[c].kind = kind;
  }
  for (const auto& [c, kind] : {std::pair('=', Equal),
                                {'+', Plus},
                                {'-', Minus},
                                {'*', Star},
                                {'/', Slash},
                                {'<', Less},
                                {'>', Greater},
                                {'&', Amp},
                                {'|', Pipe},
                                {':', Colon},
                                {'.', Dot}}) {
    openings[c] = {kind, kSign, kSign};
  }
  openings['.'].joins |= kDigit;
  openings['\\'].own_class = kSign;
  for (const char c : {'.', '+', '-'}) openings[c].own_class |= kNumberPart;
  for (const char c : {'$', '\\'}) openings[c].own_class |= kRareNamePart;
  for (size_t byte = 0x80; byte < openings.size(); ++byte) openings[byte].own_class = kRareNamePart;
  for (Opening& opening : openings) opening.is_sign = is_punctuator(opening.kind);
  return openings;
}();

inline bool Opening::may_go_on_at(const char* next) const { return (joins & kOpenings[byte_at(next)].own_class) != 0; }

}  // namespace

inline const char* Lexer::skip_blanks(const char* at) {
  for (;;) {
    while (*at == ' ' || *at == '\t') ++at;
    if (*at > ' ' && *at != '/' && *at != '\\') return at;
    if (*at == '\n' && !in_directive_) {
      at_line_start_ = true;
      at = skip_white_space(at);
    } else if (*at == '/' && at[1] == '/') {
      at = skip_line_comment(at);
    } else if (*at == '/' && at[1] == '*') {
      at = skip_block_comment(at);
    } else if (*at == '\f' || *at == '\v' || *at == '\x1A') {
      ++at;
    } else if (*at == '\xC2' && at[1] == '\xA0') {  // A no-break space.
      at += 2;
    } else if (const char* next = after_splice(at)) {
      at = next;
    } else {
      return at;
    }
  }
}

// Most tokens are plain names, numbers and single signs, with a space or a line's indentation before them. Gives the
// end of such a token, or else null.
[[gnu::always_inline]] inline const char* Lexer::scan_common_token(const char* blanks, bool in_directive, Token& token,
                                                                   Symbols& symbols) const {
  // Each token waits for the end of the last, so no load here also waits to learn whether a space comes first. Either
  // way, a word covers the second byte or ends there.
  const unsigned bytes[] = {byte_at(blanks), byte_at(blanks + 1)};
  const bool has_space = bytes[0] == ' ';
  unsigned first = has_space ? bytes[1] : bytes[0];
  const char* at = blanks + (has_space ? 1 : 0);
  const char* in_word = blanks + 1;
  const bool starts_line = !in_directive && first == '\n';
  if (starts_line) {
    in_word = at = skip_white_space(at);
    first = byte_at(at);
  }
  const Opening& opening = kOpenings[first];
  const char* end = at + 1;
  Symbol text;
  if (opening.is_sign) {
    if (opening.may_go_on_at(end)) return nullptr;
  } else {
    if (opening.kind == End) return nullptr;
    end = skip_word_bytes(in_word);
    if (opening.may_go_on_at(end)) {
      if (opening.kind == Number) end = skip_number(at);
      if (opening.kind != Number || *end == '\\') return nullptr;
    }
    text = symbols.intern_in_place({at, end});
  }
  token = {opening.kind, starts_line, at != blanks, false, loc_of(at), text};
  return end;
}

void Lexer::scan_token(Token& token, Symbols& symbols) {
  const char* const end = at_line_start_ ? nullptr : scan_common_token(cursor_, in_directive_, token, symbols);
  if (end == nullptr) return scan_any_token(token, symbols);
  cursor_ = end;
}

Token* Lexer::next_run(Token* first, const Token* last, const MacroTable& macros) {
  const auto ends_run = [&](const Token* token) {
    return token->kind == End || token->kind == Hash || token == last || macros.peek(token->text) != nullptr;
  };
  Token* token = first;
  // Storing a token might change any member, as far as the optimiser knows. A local copy can stay in registers.
  const Lexer lexer = *this;
  for (Symbols& symbols = context_->symbols;; ++token) {
    const char* at = cursor_;
    if (!at_line_start_) {
      for (; const char* end = lexer.scan_common_token(at, false, *token, symbols); at = end, ++token) {
        // Asking for the text first spares each sign the lookup.
        if (token != last && (!token->text || macros.peek(token->text) == nullptr)) continue;
        cursor_ = end;
        return token;
      }
    }
    cursor_ = at;
    scan_any_token(*token, symbols);
    if (ends_run(token)) return token;
  }
}

void Lexer::scan_any_token(Token& token, Symbols& symbols) {
  const char* at = skip_blanks(cursor_);
  token = {End, at_line_start_, at != cursor_, false, loc_of(at), {}};
  if (*at == '\n' || *at == 0) [[unlikely]] {
    if (*at == 0 && at != end_) report_zero_byte(at);
    cursor_ = at;
    return;
  }
  at_line_start_ = false;
  const Scanned scanned = scan(at);
  if (*scanned.end == '\\') [[unlikely]] {
    scan_across_splices(at, token, symbols);
    return;
  }
  token.kind = scanned.kind;
  cursor_ = scanned.end;
  if (!is_punctuator(scanned.kind)) token.text = symbols.intern_in_place({at, scanned.end});
}

// A token that touches a backslash may go on in the next line, so it is scanned from a copy without splices.
void Lexer::scan_across_splices(const char* at, Token& token, Symbols& symbols) {
  for (size_t window = 64;; window *= 2) {
    std::string joined;
    std::vector<const char*> ends;
    const char* source = at;
    for (; joined.size() < window && *source != '\n' && *source != 0; source = skip_splices(source)) {
      joined += *source++;
      ends.push_back(source);
    }
    const bool is_cut = joined.size() == window;
    joined.append(SourceText::kPadding, '\0');
    const Scanned scanned = scan(joined.data());
    const auto size = static_cast<size_t>(scanned.end - joined.data());
    const bool is_open_quote = scanned.kind == Unknown && (*at == '"' || *at == '\'');
    if (is_cut && (size + 4 > window || is_open_quote)) continue;
    token.kind = scanned.kind;
    cursor_ = ends[size - 1];
    if (!is_punctuator(scanned.kind)) token.text = symbols.intern({joined.data(), size});
    return;
  }
}

const char* Lexer::skip_block_comment(const char* open) {
  for (const char* at = open + 2;; ++at) {
    at = find_byte<'*'>(at);
    if (at == end_) {
      context_->diags.stop(loc_of(open), "the file ends before the */ of this comment");
      return end_ - 1;
    }
    if (*at == '*' && at[1] == '/') return at + 2;
  }
}

// Returns the end of the logical line, minding only what could hide it.
const char* Lexer::skip_line(const char* at) {
  for (;;) {
    at = find_byte<'\n', '/', '"', '\\'>(at);
    if (*at == '\n' || at == end_) return at;
    if (*at == 0) report_zero_byte(at);
    if (*at == '"') {
      at = scan_quoted(at).end;
    } else if (*at == '\\') {
      at = std::max(skip_splices(at), at + 1);
    } else if (at[1] == '/') {
      at = skip_line_comment(at);
    } else {
      at = at[1] == '*' ? skip_block_comment(at) : at + 1;
    }
  }
}

void Lexer::end_directive() {
  if (*cursor_ != '\n') cursor_ = skip_line(cursor_);
  in_directive_ = false;
}

SourceLoc Lexer::skip_to_directive() {
  for (const char* at = cursor_;; at = skip_line(at)) {
    at = skip_blanks(skip_plain_lines(at));
    cursor_ = at;
    if (at == end_) return {};
    if (*at == '#') {
      at_line_start_ = false;
      ++cursor_;
      return loc_of(at);
    }
  }
}

SourceLoc Lexer::next_token_loc() {
  cursor_ = skip_blanks(cursor_);
  return loc_of(cursor_);
}

std::string Lexer::rest_of_line() {
  const char* at = skip_blanks(cursor_);
  cursor_ = skip_line(at);
  std::string text;
  for (; at < cursor_; at = skip_splices(at + 1)) text += *at;
  text.erase(text.find_last_not_of(" \t") + 1);
  return text;
}

std::string_view Lexer::header_name() {
  const char* open = skip_blanks(cursor_);
  if (*open != '"' && *open != '<') return {};
  const char* close = *open == '"' ? find_byte<'"', '\n'>(open + 1) : find_byte<'>', '\n'>(open + 1);
  if (*close == '\n' || *close == 0) return {};
  cursor_ = close + 1;
  return {open, cursor_};
}

bool Lexer::touches_parenthesis() const { return *skip_splices(cursor_) == '('; }

void Lexer::report_zero_byte(const char* at) {
  context_->diags.fatal(loc_of(at), "the file holds a zero byte; it is binary, or UTF-16 without a byte-order mark");
}

TokenKind kind_of_single_token(std::string text) {
  const size_t size = text.size();
  text.append(SourceText::kPadding, '\0');
  const Scanned scanned = scan(text.data());
  return scanned.end == text.data() + size ? scanned.kind : End;
}

}  // namespace sheen::lex
