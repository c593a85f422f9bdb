#pragma once

#include <cstdint>
#include <string_view>

#include "base/source_loc.h"
#include "base/symbols.h"

namespace sheen::lex {

enum class TokenKind : uint8_t {
  End,
  Identifier,  // Keywords too: the parser tells them apart.
  Number,
  String,
  Character,
  LeftParen,
  RightParen,
  LeftBracket,
  RightBracket,
  LeftBrace,
  RightBrace,
  Dot,
  Ellipsis,
  Comma,
  Semicolon,
  Colon,
  ColonColon,
  Question,
  Arrow,
  Plus,
  Minus,
  Star,
  Slash,
  Percent,
  Amp,
  Pipe,
  Caret,
  Tilde,
  Bang,
  LessLess,
  GreaterGreater,
  AmpAmp,
  PipePipe,
  PlusPlus,
  MinusMinus,
  Less,
  Greater,
  LessEqual,
  GreaterEqual,
  EqualEqual,
  BangEqual,
  Equal,
  PlusEqual,
  MinusEqual,
  StarEqual,
  SlashEqual,
  PercentEqual,
  AmpEqual,
  PipeEqual,
  CaretEqual,
  LessLessEqual,
  GreaterGreaterEqual,
  Hash,
  HashHash,
  PragmaRowMajor,
  PragmaColumnMajor,  // `#pragma pack_matrix`, where it stood.
  Unknown,
};

struct Token {
  TokenKind kind = TokenKind::End;
  bool starts_line = false;
  bool follows_space = false;
  bool no_expand = false;
  SourceLoc loc;
  Symbol text;  // The spelling of an identifier, an unknown character or a literal, quotes included.
};
static_assert(sizeof(Token) == 12);

// The text of a punctuator, or a description of any other kind.
std::string_view spelling(TokenKind kind);

}  // namespace sheen::lex
