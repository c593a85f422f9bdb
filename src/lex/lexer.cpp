#include "lex/lexer.h"

#include <bit>
#include <cstring>
#include <utility>
#include <vector>

#include "lex/scan.h"
#include "lex/source_text.h"

namespace sheen::lex {
namespace {

using enum TokenKind;

struct Scanned {
  TokenKind kind;
  const char* end;
};

unsigned byte_at(const char* at) { return static_cast<unsigned char>(*at); }

// Where the next line starts if `at` is a backslash that ends its line, or null.
const char* after_splice(const char* at) {
  if (*at++ != '\\') return nullptr;
  while (*at == ' ' || *at == '\t') ++at;
  return *at == '\n' ? at + 1 : nullptr;
}

const char* skip_splices(const char* at) {
  while (const char* next = after_splice(at)) at = next;
  return at;
}

// The length of the UTF-8 sequence at `at`, or zero if there is none.
int utf8_length(const char* at) {
  const int length = std::countl_one(static_cast<unsigned char>(*at));
  if (length < 2 || length > 4) return 0;
  for (int i = 1; i < length; ++i) {
    if ((byte_at(at + i) & 0xC0) != 0x80) return 0;
  }
  return length;
}

// In Shift-JIS a character's second byte may be a backslash, which must not join the next line to a comment.
bool ends_shift_jis_character(const char* comment, const char* backslash) {
  if (byte_at(backslash - 1) < 0x80) return false;
  const char* at = comment;
  while (at < backslash && (byte_at(at) < 0x80 || utf8_length(at) != 0)) at += std::max(1, utf8_length(at));
  if (at == backslash) return false;
  const auto leads = [](unsigned byte) { return (byte >= 0x81 && byte <= 0x9F) || (byte >= 0xE0 && byte <= 0xFC); };
  for (at = comment; at < backslash;) at += leads(byte_at(at)) ? 2 : 1;
  return at > backslash;
}

// Returns the line end that closes the comment.
const char* skip_line_comment(const char* comment) {
  for (const char* at = comment;;) {
    at = find_byte<'\n', '\\'>(at);
    if (*at != '\\') return at;
    const char* next = after_splice(at);
    at = next != nullptr && !ends_shift_jis_character(comment, at) ? next : at + 1;
  }
}

// Passes the lines that can neither be a directive nor hide one, up to the last of their line feeds.
const char* skip_plain_lines(const char* first) {
  const char* at = find_byte<'#', '/', '\\'>(first);
  while (at != first && *at != '\n') --at;
  return at;
}

const char* skip_identifier(const char* at) {
  for (;;) {
    at = skip_word_bytes(at);
    if (*at == '$') {
      ++at;
    } else if (byte_at(at) > 0xC2 && byte_at(at) != 0xE2 && utf8_length(at) != 0) {
      at +=
          utf8_length(at);  // Sequences that begin with C2 or E2 are spaces, quotes and signs. Most others are letters.
    } else {
      return at;
    }
  }
}

// A swizzle may follow a number at once (`1.xxx`, `0.5.rr`), and `1.#INF` is one token.
[[gnu::noinline]] const char* skip_number(const char* at) {
  const bool is_hex = at[0] == '0' && (at[1] | 0x20) == 'x';
  const char exponent = is_hex ? 'p' : 'e';
  for (bool has_point = false;; ++at) {
    at = skip_word_bytes(at);
    if (*at == '.') {
      if (has_point || at[1] == 'x' || at[1] == 'r') return at;
      has_point = true;
    } else if (*at == '+' || *at == '-') {
      if ((at[-1] | 0x20) != exponent) return at;
    } else if (*at != '#' || !has_point || std::memcmp(at, "#INF", 4) != 0) {
      return at;
    }
  }
}

// An unclosed quote is an unknown character. `end` then tells whether a splice may be hiding the other quote.
Scanned scan_quoted(const char* open) {
  for (const char* at = open + 1;; at += 2) {
    at = *open == '"' ? find_byte<'"', '\\', '\n'>(at) : find_byte<'\'', '\\', '\n'>(at);
    if (*at == *open) return {*open == '"' ? String : Character, at + 1};
    if (*at != '\\') return {Unknown, open + 1};
    if (after_splice(at) != nullptr) return {Unknown, at};
  }
}

Scanned with_equal(const char* at, TokenKind plain, TokenKind assigning) {
  return at[1] == '=' ? Scanned{assigning, at + 2} : Scanned{plain, at + 1};
}

Scanned doubled_or_with_equal(const char* at, TokenKind plain, TokenKind doubled, TokenKind assigning) {
  return at[1] == at[0] ? Scanned{doubled, at + 2} : with_equal(at, plain, assigning);
}

inline Scanned scan(const char* at) {
  if (is_letter(*at)) return {Identifier, skip_identifier(at)};
  switch (*at) {
    case '(': return {LeftParen, at + 1};
    case ')': return {RightParen, at + 1};
    case '[': return {LeftBracket, at + 1};
    case ']': return {RightBracket, at + 1};
    case '{': return {LeftBrace, at + 1};
    case '}': return {RightBrace, at + 1};
    case ',': return {Comma, at + 1};
    case ';': return {Semicolon, at + 1};
    case '?': return {Question, at + 1};
    case '~': return {Tilde, at + 1};
    case ':': return at[1] == ':' ? Scanned{ColonColon, at + 2} : Scanned{Colon, at + 1};
    case '#': return at[1] == '#' ? Scanned{HashHash, at + 2} : Scanned{Hash, at + 1};
    case '*': return with_equal(at, Star, StarEqual);
    case '/': return with_equal(at, Slash, SlashEqual);
    case '%': return with_equal(at, Percent, PercentEqual);
    case '^': return with_equal(at, Caret, CaretEqual);
    case '!': return with_equal(at, Bang, BangEqual);
    case '=': return with_equal(at, Equal, EqualEqual);
    case '+': return doubled_or_with_equal(at, Plus, PlusPlus, PlusEqual);
    case '&': return doubled_or_with_equal(at, Amp, AmpAmp, AmpEqual);
    case '|': return doubled_or_with_equal(at, Pipe, PipePipe, PipeEqual);
    case '-': return at[1] == '>' ? Scanned{Arrow, at + 2} : doubled_or_with_equal(at, Minus, MinusMinus, MinusEqual);
    case '<': return at[1] == '<' ? with_equal(at + 1, LessLess, LessLessEqual) : with_equal(at, Less, LessEqual);
    case '>':
      return at[1] == '>' ? with_equal(at + 1, GreaterGreater, GreaterGreaterEqual)
                          : with_equal(at, Greater, GreaterEqual);
    case '.':
      if (is_digit(at[1])) return {Number, skip_number(at)};
      return at[1] == '.' && at[2] == '.' ? Scanned{Ellipsis, at + 3} : Scanned{Dot, at + 1};
    case '"':
    case '\'': return scan_quoted(at);
    default: break;
  }
  if (is_digit(*at)) return {Number, skip_number(at)};
  const char* end = skip_identifier(at);
  return end != at ? Scanned{Identifier, end} : Scanned{Unknown, at + std::max(1, utf8_length(at))};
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
  const char* at = blanks + (*blanks == ' ' ? 1 : 0);
  const bool starts_line = !in_directive && *at == '\n';
  if (starts_line) at = skip_white_space(at);
  const Opening& opening = kOpenings[byte_at(at)];
  const char* end = at + 1;
  Symbol text;
  if (opening.is_sign) {
    if (opening.may_go_on_at(end)) return nullptr;
  } else {
    if (opening.kind == End) return nullptr;
    end = skip_word_bytes(end);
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
