#include "batch/outline.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "base/hash_index.h"
#include "batch/hash.h"
#include "lex/scan.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace sheen::batch {
namespace {

using lex::Token;
using lex::TokenKind;

// Each token is marked with a character. Brackets, `;` and `=` stand for themselves.
constexpr char kPlain = '.';
constexpr char kOpensScope = 's';     // The braces that follow may hold functions.
constexpr char kOpaque = '=';         // The braces that follow hold no body, or one that other code depends on.
constexpr char kOutsideEffect = '!';  // It changes how code outside its own function is compiled.

char mark_of(std::string_view word) {
  if (word == "struct" || word == "class" || word == "namespace") return kOpensScope;
  return word == "template" || word == "auto" || word == "register" || word == "enum" ? kOpaque : kPlain;
}

char mark_of(TokenKind kind) {
  if (is_pragma(kind)) return kOutsideEffect;
  const bool is_bracket = group_of(kind) == lex::TokenGroup::Bracket;
  return is_bracket || kind == TokenKind::Semicolon || kind == TokenKind::Equal ? lex::spelling(kind)[0] : kPlain;
}

// The tokens as marks, and as numbers that are the same in every compile, which symbols' ids are not.
class Words {
 public:
  Words(std::span<const Token> tokens, const Symbols& symbols) : marks_(tokens.size() + lex::SourceText::kPadding, 0) {
    struct Word {
      uint64_t number;
      char mark;
    };
    constexpr uint32_t kKinds = lex::kTokenKindCount;
    PlainVector<Word> known;
    known.reserve(kKinds + symbols.size());
    for (uint32_t kind = 0; kind < kKinds; ++kind) known.push_back({kind, mark_of(static_cast<TokenKind>(kind))});
    for (const Symbol symbol : IdRange<Symbol>{0, symbols.size()}) {
      const std::string_view text = symbols[symbol];
      known.push_back({XXH3_64bits(text.data(), text.size()), mark_of(text)});
    }

    const Word* const words = known.data();
    uint64_t* number = numbers_.spare(tokens.size());
    char* mark = marks_.data();
    for (const Token& token : tokens) {
      const Word word = words[token.text ? kKinds + token.text.index : static_cast<uint32_t>(token.kind)];
      // A few messages depend on the layout of the text.
      const uint64_t layout = uint64_t{token.starts_line} | uint64_t{token.follows_space} << 1 |
                              uint64_t{Sources::is_in_macro(token.loc)} << 2;
      *number++ = word.number ^ layout << 32;
      *mark++ = word.mark;
    }
    numbers_.adopt(tokens.size());
  }

  uint32_t size() const { return static_cast<uint32_t>(numbers_.size()); }
  char mark(uint32_t at) const { return marks_[at]; }
  bool has_outside_effect(uint32_t first, uint32_t end) const {
    return std::string_view(marks_).substr(first, end - first).find(kOutsideEffect) != std::string_view::npos;
  }

  // Behind the partner of the bracket at `open`.
  template <char Opening, char Closing>
  uint32_t group_end(uint32_t open) const {
    const char* at = &marks_[open + 1];
    for (uint32_t depth = 1; depth != 0 && *(at = lex::find_byte<Opening, Closing>(at)) != 0; ++at) {
      depth = *at == Opening ? depth + 1 : depth - 1;
    }
    return static_cast<uint32_t>(at - marks_.data());
  }

  std::array<uint64_t, 2> hash(uint32_t first, uint32_t end) const {
    const XXH128_hash_t result = XXH3_128bits(numbers_.data() + first, (end - first) * sizeof(uint64_t));
    return {result.low64, result.high64};
  }

 private:
  std::string marks_;
  PlainVector<uint64_t> numbers_;
};

// Calls `on_body(head, first, end)` for what looks like a body, and `on_end(end)` behind each outermost declaration.
template <typename OnBody, typename OnEnd>
void find_bodies(const Words& words, OnBody on_body, OnEnd on_end) {
  struct Head {
    uint32_t first = 0;
    bool has_parameters = false;
    bool opens_scope = false;
    bool is_opaque = false;
  };
  Head head;
  uint32_t scopes = 0;
  for (uint32_t at = 0; at < words.size();) {
    const char mark = words.mark(at);
    if (mark == '(') {
      head.has_parameters = true;
      at = words.group_end<'(', ')'>(at);
    } else if (mark == '[') {
      at = words.group_end<'[', ']'>(at);
    } else if (mark == '{' && head.opens_scope && !head.has_parameters && !head.is_opaque) {
      ++scopes;
      head = {++at};
    } else if (mark == '{') {
      const uint32_t end = words.group_end<'{', '}'>(at);
      if (head.has_parameters && !head.is_opaque && !words.has_outside_effect(at, end)) on_body(head.first, at, end);
      head = {at = end};
    } else if (mark == '}' || mark == ';') {
      if (mark == '}' && scopes != 0) --scopes;
      head = {++at};
    } else {
      head.opens_scope |= mark == kOpensScope;
      head.is_opaque |= mark == kOpaque;
      ++at;
    }
    if (scopes == 0 && head.first == at) on_end(at);
  }
}

std::string settings_of(const driver::Invocation& invocation, const driver::Compilation& compilation) {
  const lex::Preprocessed& source = compilation.preprocessed();
  std::string settings = invocation.settings;
  for (const lex::NamedText* named : {&source.root_signature, &source.binding_table})
    settings.append(named->loc ? "+" + named->text : "").push_back('\0');
  return settings + compilation.context().diags.policy().regions.names();
}

}  // namespace

Outline::Outline(const driver::Invocation& invocation, const driver::Compilation& compilation)
    : settings_(settings_of(invocation, compilation)) {
  const std::span<const Token> tokens = compilation.preprocessed().tokens;
  const Words words(tokens, compilation.context().symbols);
  const std::string origin = settings_ + invocation.input;
  const uint64_t seed = XXH3_64bits(origin.data(), origin.size());

  uint64_t context = seed;
  uint32_t hashed = 0;
  const auto take_declarations = [&](uint32_t end) {
    declarations_.push_back(words.hash(hashed, end));
    context = hash_mix(context, declarations_.back()[0]);
  };
  const auto add_body = [&](uint32_t head, uint32_t first, uint32_t end) {
    take_declarations(first);
    hashed = end;
    bodies_.push_back({first, end, tokens[first].loc, words.hash(first, end), words.hash(head, first)[0] ^ seed});
  };
  // A method sees the members that follow it.
  size_t finished = 0;
  const auto finish_bodies = [&](uint32_t end) {
    for (; finished < bodies_.size(); ++finished) {
      bodies_[finished].context = hash_words(context, words.hash(hashed, end)[0], finished, bodies_[finished].hash[0]);
    }
  };
  // With -Gec, any body that writes to a uniform changes it for all.
  if (!invocation.options.language.backward_compatible) find_bodies(words, add_body, finish_bodies);
  take_declarations(words.size());
}

void Outline::find_uses(driver::Compilation& compilation) {
  std::unordered_set<uint32_t> lowered;
  for (const ir::Function& function : compilation.module().functions) lowered.insert(function.loc.index);

  // Macros can give two functions one location; each then counts for both.
  struct Found {
    Use use = Use::Unreached;
    bool raised_warning = false;
  };
  const ast::Ast& ast = compilation.ast();
  std::unordered_map<uint32_t, Found> by_location;
  for (const ast::FunctionId id : ast.definitions) {
    const ast::Function& function = ast.functions[id];
    Found& found = by_location[ast.stmts[function.body].loc.index];
    if (lowered.contains(function.loc.index)) found.use = std::max(found.use, Use::Reached);
    if (function.has_outside_effect) found.use = Use::HasEffect;
    found.raised_warning |= function.raised_warning;
  }
  for (Body& body : bodies_) {
    const auto found = by_location.find(body.loc.index);
    if (found == by_location.end()) continue;
    body.use = found->second.use;
    body.raised_warning = found->second.raised_warning;
  }
}

std::string Outline::fingerprint() const {
  std::string bytes = settings_;
  const auto append = [&](const std::array<uint64_t, 2>& hash) {
    bytes.append(reinterpret_cast<const char*>(hash.data()), sizeof hash);
  };
  std::ranges::for_each(declarations_, append);
  for (const Body& body : bodies_) append(body.use == Use::Unreached ? std::array<uint64_t, 2>() : body.hash);
  return hash_of(bytes);
}

}  // namespace sheen::batch
