#include "lex/literals.h"

#include <algorithm>
#include <charconv>

namespace sheen::lex {

std::string unquote(std::string_view literal) {
  constexpr std::string_view kLetters = "abfnrtv";
  constexpr std::string_view kControls = "\a\b\f\n\r\t\v";
  std::string characters;
  const char* end = literal.data() + literal.size() - 1;
  for (const char* at = literal.data() + 1; at < end;) {
    if (*at != '\\') {
      characters += *at++;
      continue;
    }
    const char escape = *++at;
    unsigned code = static_cast<unsigned char>(escape);
    if (escape == 'x') {
      at = std::from_chars(at + 1, end, code, 16).ptr;
    } else if (escape >= '0' && escape <= '7') {
      at = std::from_chars(at, at + std::min<std::ptrdiff_t>(3, end - at), code, 8).ptr;
    } else {
      if (const size_t letter = kLetters.find(escape); letter != std::string_view::npos) {
        code = static_cast<unsigned char>(kControls[letter]);
      }
      ++at;
    }
    characters += static_cast<char>(code);
  }
  return characters;
}

std::string quote(std::string_view characters) {
  std::string literal = "\"";
  for (const char c : characters) {
    if (c == '"' || c == '\\' || c == '\n') literal += '\\';
    literal += c == '\n' ? 'n' : c;
  }
  return literal + '"';
}

}  // namespace sheen::lex
