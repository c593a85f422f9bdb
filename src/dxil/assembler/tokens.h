#pragma once

// The tokens of LLVM's assembly, and a cursor over them.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostics.h"
#include "dxil/bitcode/keywords.h"
#include "dxil/bitcode/read.h"

namespace sheen::dxil::assembly {

enum class TokenKind : uint8_t {
  Word,         // A keyword, or a mark such as `{`.
  Number,       // 12, -1.5e+00, 0xH3C00
  String,       // "text"
  Label,        // name:
  Local,        // %name
  Global,       // @name
  NodeName,     // !name
  NodeNumber,   // !12
  GroupNumber,  // #1
  Comdat,       // $name
  End,
};

struct Token {
  TokenKind kind = TokenKind::End;
  uint32_t offset = 0;
  uint32_t size = 0;
};

// Every failure is fatal.
class TokenReader {
 public:
  TokenReader(std::string_view text, Diagnostics& diags);

  size_t position() const { return position_; }
  void seek(size_t position) { position_ = position; }
  Token peek(size_t ahead = 0) const { return tokens_[std::min(position_ + ahead, tokens_.size() - 1)]; }
  Token take() { return tokens_[is(TokenKind::End) ? position_ : position_++]; }

  std::string_view text(Token token) const { return text_.substr(token.offset, token.size); }
  // Without its sigil, colon, quotes and escapes.
  std::string name(Token token) const;
  // For a message: between apostrophes, and cut short.
  std::string quote(Token token) const;

  bool is(TokenKind kind) const { return peek().kind == kind; }
  bool is(std::string_view word, size_t ahead = 0) const { return text(peek(ahead)) == word; }
  bool accept(std::string_view word);
  bool accept_any(std::initializer_list<std::string_view> words);
  std::optional<uint32_t> accept_keyword(bc::Keywords keywords);
  void expect(std::string_view word);
  // `what` names the token in the message.
  Token expect(TokenKind kind, std::string_view what);
  uint32_t expect_keyword(bc::Keywords keywords, std::string_view what);
  uint64_t take_unsigned(uint64_t most = UINT64_MAX);
  // A negative one is in two's complement.
  uint64_t take_integer();

  // Calls `parse_item` for each of the items between commas, and takes `closer`.
  template <typename ParseItem>
  void take_list(std::string_view closer, ParseItem parse_item) {
    if (accept(closer)) return;
    for (parse_item(); accept(",");) parse_item();
    expect(closer);
  }

  template <typename... Args>
  [[noreturn]] void fail(Token token, fmt::format_string<Args...> text, Args&&... args) const {
    diags_.fatal(SourceLoc(token.offset), text, std::forward<Args>(args)...);
  }
  // The text has `{}` for the quoted token.
  [[noreturn]] void fail_quoting(Token token, std::string_view text) const;
  [[noreturn]] void fail_expecting(std::string_view what) const;

  // Lives for as long as one level of a recursive construct is being parsed.
  class Level {
   public:
    explicit Level(TokenReader& in, uint32_t limit = bc::kMaxTreeDepth);
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;
    ~Level() { --in_.depth_; }

   private:
    TokenReader& in_;
  };

 private:
  Token scan(uint32_t start) const;
  uint32_t end_of_name(uint32_t start) const;

  std::string_view text_;
  Diagnostics& diags_;
  std::vector<Token> tokens_;  // The last is End.
  size_t position_ = 0;
  uint32_t depth_ = 0;
};

}  // namespace sheen::dxil::assembly
