#pragma once

// Where the token, comment or splice that begins at some byte ends. The text is in SourceText's form.

#include "lex/token.h"

namespace sheen::lex {

struct Scanned {
  TokenKind kind;
  const char* end;
};

inline unsigned byte_at(const char* at) { return static_cast<unsigned char>(*at); }

// Where the next line starts if `at` is a backslash that ends its line, or null.
inline const char* after_splice(const char* at) {
  if (*at++ != '\\') return nullptr;
  while (*at == ' ' || *at == '\t') ++at;
  return *at == '\n' ? at + 1 : nullptr;
}

inline const char* skip_splices(const char* at) {
  while (const char* next = after_splice(at)) at = next;
  return at;
}

// Returns the line end that closes the comment.
const char* skip_line_comment(const char* comment);
[[gnu::noinline]] const char* skip_number(const char* at);
Scanned scan_quoted(const char* open);
// Any token, as far as the first splice in it.
Scanned scan(const char* at);

}  // namespace sheen::lex
