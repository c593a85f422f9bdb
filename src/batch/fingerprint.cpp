#include "batch/fingerprint.h"

#include <algorithm>
#include <vector>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace sheen::batch {
namespace {

using lex::Token;
using lex::TokenKind;

// Symbols' ids depend on the macros that were defined, so each is renumbered by its first use here.
class TokenDigest {
 public:
  TokenDigest(const driver::Invocation& invocation, const driver::Compilation& compilation)
      : symbols_(compilation.context().symbols), numbers_(symbols_.size()), text_(invocation.settings) {
    const lex::Preprocessed& source = compilation.preprocessed();
    words_.reserve(source.tokens.size());
    add_text(source.root_signature_loc ? "+" + source.root_signature : "");
    for (const WarningPolicy::Rule& rule : compilation.context().diags.policy().rules) {
      add_text(fmt::format("{} {} {} {}", rule.name, static_cast<int>(rule.action), rule.from.index, rule.until.index));
    }
  }

  void add_text(std::string_view text) { text_.append(text).push_back('\0'); }

  void add(const Token& token) {
    if (!token.text) return words_.push_back(static_cast<uint32_t>(token.kind));
    uint32_t& number = numbers_[token.text.index];
    if (number == 0) {
      number = ++last_number_;
      add_text(symbols_[token.text]);
    }
    words_.push_back(number);
  }

  std::string finish() const {
    return hash_of(text_) + hash_of({reinterpret_cast<const char*>(words_.data()), words_.size() * sizeof(uint32_t)});
  }

 private:
  const Symbols& symbols_;
  std::vector<uint32_t> numbers_;
  uint32_t last_number_ = static_cast<uint32_t>(TokenKind::Unknown);
  std::string text_;
  std::vector<uint32_t> words_;
};

class LocationSet {
 public:
  void insert(SourceLoc loc) {
    if (loc && !contains(loc)) index_.insert(hash_words(loc.index), loc);
  }
  bool contains(SourceLoc loc) const {
    return static_cast<bool>(index_.find(hash_words(loc.index), [&](SourceLoc other) { return other == loc; }));
  }

 private:
  HashIndex<SourceLoc> index_;
};

// The braces and body of the function whose name is the first token; empty if this is only a declaration.
std::span<const Token> body_after(std::span<const Token> tokens) {
  size_t parentheses = 0;
  size_t braces = 0;
  const Token* open = nullptr;
  for (const Token& token : tokens) {
    if (token.kind == TokenKind::LeftParen) ++parentheses;
    if (token.kind == TokenKind::RightParen) --parentheses;
    if (parentheses != 0) continue;
    if (token.kind == TokenKind::Semicolon && braces == 0) break;
    if (token.kind == TokenKind::LeftBrace && braces++ == 0) open = &token;
    if (token.kind == TokenKind::RightBrace && open != nullptr && --braces == 0) return {open, &token + 1};
  }
  return {};
}

}  // namespace

std::string hash_of(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::string source_fingerprint(const driver::Invocation& invocation, const driver::Compilation& compilation) {
  TokenDigest digest(invocation, compilation);
  for (const Token& token : compilation.preprocessed().tokens) digest.add(token);
  return digest.finish();
}

std::string reachable_fingerprint(const driver::Invocation& invocation, driver::Compilation& compilation) {
  // Macros can give two functions one location; both then count as reached.
  LocationSet reached;
  for (const ir::Function& function : compilation.module().functions) reached.insert(function.loc);
  LocationSet unreached;
  for (const ast::FunctionId id : compilation.ast().definitions) {
    const SourceLoc loc = compilation.ast().functions[id].loc;
    if (!reached.contains(loc)) unreached.insert(loc);
  }

  TokenDigest digest(invocation, compilation);
  digest.add_text(compilation.module().precise_is_pending ? "reachable, precise" : "reachable");
  const auto outlasts_body = [](const Token& token) {
    return token.kind == TokenKind::PragmaRowMajor || token.kind == TokenKind::PragmaColumnMajor;
  };
  const std::span<const Token> tokens = compilation.preprocessed().tokens;
  std::span<const Token> body;
  for (size_t i = 0; i < tokens.size(); ++i) {
    if (&tokens[i] == body.data() && std::none_of(body.begin(), body.end(), outlasts_body)) {
      i += body.size() - 1;
    } else if (i + 1 < tokens.size() && tokens[i + 1].kind == TokenKind::LeftParen &&
               unreached.contains(tokens[i].loc)) {
      body = body_after(tokens.subspan(i));
    }
    digest.add(tokens[i]);
  }
  return digest.finish();
}

}  // namespace sheen::batch
