#include "lex/token.h"

#include <iterator>

namespace sheen::lex {
namespace {

constexpr std::string_view kSpellings[] = {
    "end of file",
    "identifier",
    "number",
    "string",
    "character",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    ".",
    "...",
    ",",
    ";",
    ":",
    "::",
    "?",
    "->",
    "+",
    "-",
    "*",
    "/",
    "%",
    "&",
    "|",
    "^",
    "~",
    "!",
    "<<",
    ">>",
    "&&",
    "||",
    "++",
    "--",
    "<",
    ">",
    "<=",
    ">=",
    "==",
    "!=",
    "=",
    "+=",
    "-=",
    "*=",
    "/=",
    "%=",
    "&=",
    "|=",
    "^=",
    "<<=",
    ">>=",
    "#",
    "##",
    "#pragma pack_matrix(row_major)",
    "#pragma pack_matrix(column_major)",
    "unknown character",
};
static_assert(std::size(kSpellings) == static_cast<size_t>(TokenKind::Unknown) + 1);

}  // namespace

std::string_view spelling(TokenKind kind) { return kSpellings[static_cast<size_t>(kind)]; }

}  // namespace sheen::lex
