#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string_view>

#include "base/source_loc.h"
#include "base/symbols.h"

namespace sheen::lex {

enum class TokenKind : uint8_t {
#define SHEEN_TOKEN(kind, spelling, group) kind,
#include "lex/tokens.def"
#undef SHEEN_TOKEN
};

enum class TokenGroup : uint8_t {
  End,
  Text,  // Its spelling varies, and is kept in the token.
  Bracket,
  Separator,
  Operator,
  Assignment,
  Pragma,  // Stands where `#pragma pack_matrix` did, since the parser must follow those.
};

struct TokenInfo {
  std::string_view spelling;
  TokenGroup group;
};

inline constexpr TokenInfo kTokenKinds[] = {
#define SHEEN_TOKEN(kind, spelling, group) {spelling, TokenGroup::group},
#include "lex/tokens.def"
#undef SHEEN_TOKEN
};
inline constexpr uint32_t kTokenKindCount = std::size(kTokenKinds);

// The text of a punctuator, or a description of any other kind.
constexpr std::string_view spelling(TokenKind kind) { return kTokenKinds[static_cast<size_t>(kind)].spelling; }
constexpr TokenGroup group_of(TokenKind kind) { return kTokenKinds[static_cast<size_t>(kind)].group; }

// A bit for each kind that has one spelling. The lexer tests this quicker than it could read the row.
inline constexpr uint64_t kPunctuators = [] {
  uint64_t kinds = 0;
  for (uint32_t i = 0; i < kTokenKindCount; ++i) {
    if (kTokenKinds[i].group != TokenGroup::End && kTokenKinds[i].group != TokenGroup::Text) kinds |= uint64_t{1} << i;
  }
  return kinds;
}();

constexpr bool is_punctuator(TokenKind kind) { return (kPunctuators >> static_cast<uint32_t>(kind) & 1) != 0; }
constexpr bool is_pragma(TokenKind kind) {
  return kind == TokenKind::PragmaRowMajor || kind == TokenKind::PragmaColumnMajor;
}

struct Token {
  TokenKind kind = TokenKind::End;
  bool starts_line = false;
  bool follows_space = false;
  bool no_expand = false;
  SourceLoc loc;
  Symbol text;  // The spelling of an identifier, an unknown character or a literal, quotes included.
};
static_assert(sizeof(Token) == 12);

}  // namespace sheen::lex
