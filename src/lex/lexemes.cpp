#include "lex/lexemes.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "lex/scan.h"

namespace sheen::lex {
namespace {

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

Scanned with_equal(const char* at, TokenKind plain, TokenKind assigning) {
  return at[1] == '=' ? Scanned{assigning, at + 2} : Scanned{plain, at + 1};
}

Scanned doubled_or_with_equal(const char* at, TokenKind plain, TokenKind doubled, TokenKind assigning) {
  return at[1] == at[0] ? Scanned{doubled, at + 2} : with_equal(at, plain, assigning);
}

}  // namespace

const char* skip_line_comment(const char* comment) {
  for (const char* at = comment;;) {
    at = find_byte<'\n', '\\'>(at);
    if (*at != '\\') return at;
    const char* next = after_splice(at);
    at = next != nullptr && !ends_shift_jis_character(comment, at) ? next : at + 1;
  }
}

// A swizzle may follow a number at once (`1.xxx`, `0.5.rr`), and `1.#INF` is one token.
const char* skip_number(const char* at) {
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
  using enum TokenKind;
  for (const char* at = open + 1;; at += 2) {
    at = *open == '"' ? find_byte<'"', '\\', '\n'>(at) : find_byte<'\'', '\\', '\n'>(at);
    if (*at == *open) return {*open == '"' ? String : Character, at + 1};
    if (*at != '\\') return {Unknown, open + 1};
    if (after_splice(at) != nullptr) return {Unknown, at};
  }
}

Scanned scan(const char* at) {
  using enum TokenKind;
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

}  // namespace sheen::lex
