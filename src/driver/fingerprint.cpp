#include "driver/fingerprint.h"

#include <fmt/core.h>

#include <string>

#include "base/hash_index.h"
#include "lower/lower.h"

namespace sheen::driver {
namespace {

// All but the tokens that bears on the output.
std::string settings_of(const Invocation& invocation, const Compilation& compilation) {
  const lex::Preprocessed& source = compilation.preprocessed();
  std::string settings = invocation.settings;
  for (const lex::NamedText* named : {&source.root_signature, &source.binding_table})
    settings.append(named->loc ? "+" + named->text : "").push_back('\0');
  // A library names its initialiser after the file.
  if (invocation.options.stage == Stage::Library) settings.append(invocation.input).push_back('\0');
  return settings + fmt::format("{:016x}", compilation.context().diags.policy().regions.names_hash());
}

class Locations {
 public:
  explicit Locations(size_t expected) { index_.reserve(expected); }

  void add(SourceLoc loc) {
    if (!has(loc)) index_.insert(hash_words(loc.index), loc);
  }
  bool has(SourceLoc loc) const {
    return bool{index_.find(hash_words(loc.index), [loc](SourceLoc each) { return each == loc; })};
  }

 private:
  HashIndex<SourceLoc> index_;
};

}  // namespace

// Debug info records the macros and all the source, and a flag's explanation quotes a line.
bool follows_from_tokens(const Invocation& invocation) {
  return invocation.action == Action::Compile && !invocation.options.debug_info && !invocation.explain_flags;
}

Fingerprint::Fingerprint(const Invocation& invocation, Compilation& compilation)
    : settings_(content_hash(settings_of(invocation, compilation))) {
  const lex::Preprocessed& source = compilation.preprocessed();
  const Symbols& symbols = compilation.context().symbols;
  pieces_.reserve(source.pieces.size() + 1);
  for (const lex::Piece* piece : source.pieces) {
    pieces_.push_back(compilation.kept_segments().of(*piece, symbols, arena_));
    token_count_ += piece->tokens.size();
  }
  pieces_.push_back(hash_tokens(std::span(source.tokens).first(source.tokens.size() - 1), symbols, arena_));
  token_count_ += source.tokens.size() - 1;
}

template <typename IsUnused>
ContentHash Fingerprint::without(IsUnused is_unused_body) const {
  size_t count = 1;
  for (const Segments segments : pieces_) count += segments.size();
  PlainVector<ContentHash> parts;
  parts.reserve(count);
  parts.push_back(settings_);
  for (const Segments segments : pieces_) {
    for (const Segment* at = segments.data(); at != segments.data() + segments.size(); ++at) {
      parts.push_back(at->hash);
      if (!at->brace || !is_unused_body(at->brace)) continue;
      parts.push_back({});
      at += at->inner;
    }
  }
  return content_hash(parts);
}

ContentHash Fingerprint::of_all_code() const {
  return without([](SourceLoc /*brace*/) { return false; });
}

ContentHash Fingerprint::of_reached_code(Compilation& compilation) const {
  const ir::Module& module = compilation.module();
  // With -Gec, any body that writes to a uniform changes it for all.
  if (module.context.options.language.backward_compatible || lower::orders_member_resources(module))
    return of_all_code();
  const ast::Ast& ast = compilation.ast();
  Locations lowered(compilation.lowered_functions().size());
  for (const ast::FunctionId id : compilation.lowered_functions()) lowered.add(ast.stmts[ast.functions[id].body].loc);
  Locations isolated(ast.isolated_bodies.size());
  for (const SourceLoc brace : ast.isolated_bodies) isolated.add(brace);
  return without([&](SourceLoc brace) { return isolated.has(brace) && !lowered.has(brace); });
}

}  // namespace sheen::driver
