#include "batch/fingerprint.h"

#include "batch/hash.h"
#include "driver/same_output.h"
#include "lower/lower.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <unordered_map>
#include <unordered_set>

namespace sheen::batch {
namespace {

// By the location of each body's `{`: whether it has a bearing on the output. Macros can give two bodies one location.
std::unordered_map<uint32_t, bool> find_uses_of_bodies(driver::Compilation& compilation) {
  std::unordered_set<uint32_t> lowered;
  for (const ir::Function& function : compilation.module().functions) lowered.insert(function.loc.index);
  const ast::Ast& ast = compilation.ast();
  std::unordered_map<uint32_t, bool> is_used(ast.definitions.size());
  for (const ast::FunctionId id : ast.definitions) {
    const ast::Function& function = ast.functions[id];
    is_used[ast.stmts[function.body].loc.index] |= function.has_outside_effect || lowered.contains(function.loc.index);
  }
  return is_used;
}

}  // namespace

// With -Gec, any body that writes to a uniform changes it for all.
Fingerprint::Fingerprint(const driver::Invocation& invocation, const driver::Compilation& compilation)
    : settings_(settings_of(invocation, compilation)),
      bodies_are_apart_(!invocation.options.language.backward_compatible) {
  const lex::Preprocessed& source = compilation.preprocessed();
  const Symbols& symbols = compilation.context().symbols;
  size_t count = source.tokens.size();
  for (const lex::Piece* piece : source.pieces) count += piece->tokens.size();
  words_.reserve(count);
  spellings_.resize(symbols.size() + 1);
  for (const lex::Piece* piece : source.pieces) add(piece->tokens, symbols);
  add(std::span(source.tokens).first(source.tokens.size() - 1), symbols);
}

void Fingerprint::add(std::span<const lex::Token> tokens, const Symbols& symbols) {
  auto position = static_cast<uint32_t>(words_.size());
  uint64_t* const words = words_.data();
  for (const lex::Token& token : tokens) {
    // Whether a token has a text cannot be foreseen, so this is no branch: no symbol wraps round to the first place.
    uint64_t& spelling = spellings_[token.text.index + 1];
    if (spelling == 0) spelling = XXH3_64bits(symbols[token.text].data(), symbols[token.text].size());
    if (token.kind == lex::TokenKind::LeftBrace) {
      open_braces_.push_back(static_cast<uint32_t>(braces_.size()));
      braces_.push_back({token.loc, position});
    } else if (token.kind == lex::TokenKind::RightBrace && !open_braces_.empty()) {
      Braces& closed = braces_[open_braces_.back()];
      if (last_pragma_ <= closed.open) closed.close = position;
      open_braces_.pop_back();
    } else if (is_pragma(token.kind)) {
      last_pragma_ = position;
    }
    words[position++] = spelling ^ static_cast<uint64_t>(token.kind);
  }
  words_.adopt(tokens.size());
}

std::string Fingerprint::of_reached_code(driver::Compilation& compilation) const {
  if (!bodies_are_apart_ || lower::orders_member_resources(compilation.module())) return without({});
  const std::unordered_map<uint32_t, bool> is_used = find_uses_of_bodies(compilation);
  // A macro's argument can stand as a body and as something else too, under one location.
  std::unordered_map<uint32_t, uint32_t> counts(is_used.size());
  PlainVector<Braces> unused;
  for (const Braces& pair : braces_) {
    const auto found = is_used.find(pair.loc.index);
    if (found == is_used.end() || found->second) continue;
    if (++counts[pair.loc.index] > 1) return without({});
    if (pair.close != 0 && (unused.empty() || unused.back().close < pair.open)) unused.push_back(pair);
  }
  return without(unused);
}

std::string Fingerprint::without(std::span<const Braces> bodies) const {
  std::string bytes = settings_;
  const auto append = [&](size_t first, size_t end) {
    const XXH128_hash_t hash = XXH3_128bits(words_.data() + first, (end - first) * sizeof(uint64_t));
    bytes.append(reinterpret_cast<const char*>(&hash), sizeof hash);
  };
  size_t first = 0;
  for (const Braces& body : bodies) append(std::exchange(first, body.close), body.open);
  append(first, words_.size());
  return hash_of(bytes);
}

}  // namespace sheen::batch
