#pragma once

#include <string>
#include <string_view>

namespace sheen::lex {

// The characters of a string or character literal, with its escapes decoded.
std::string unquote(std::string_view literal);

// A string literal that `unquote` turns back into `characters`.
std::string quote(std::string_view characters);

}  // namespace sheen::lex
