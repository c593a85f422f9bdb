// Whole files: from tokens, or from pieces, of which only those are parsed that have not been checked before.

#include "parse/parse.h"

#include <algorithm>

#include "base/limits.h"
#include "base/prefetch.h"
#include "parse/parser.h"
#include "sema/effects.h"
#include "sema/finish.h"

namespace sheen::parse {

using Pieces = std::span<const lex::Piece* const>;

// Pieces that together hold whole declarations, and what checking them came to.
struct CheckedRun {
  sema::Effects effects;
  Pieces pieces;
  CheckedRun* next = nullptr;
};

namespace {

// Code that is nearly all arithmetic has about 50. A table that must grow takes three times the memory.
constexpr size_t kExpressionsInHundredTokens = 52;

template <typename Parse>
void within_template_limits(Diagnostics& diags, Parse parse_file) {
  try {
    parse_file();
  } catch (const sema::TooManyInstances& limit) {
    diags.fatal(limit.loc, "template instantiation exceeds the limit of {} {}",
                limit.is_too_deep ? limits::kTemplateDepth : limits::kTemplateInstances,
                limit.is_too_deep ? "levels" : "instances");
  }
}

// Whether these go on with a declaration behind its `}`, as in `struct S {} s;`. None begins with a lone name.
bool go_on_behind_brace(Pieces pieces) {
  using enum TokenKind;
  SmallVector<TokenKind, 2> kinds;
  for (size_t i = 0; i < pieces.size() && kinds.size() < 2; ++i) {
    for (size_t j = 0; j < pieces[i]->tokens.size() && kinds.size() < 2; ++j)
      kinds.push_back(pieces[i]->tokens[j].kind);
  }
  kinds.resize(2, End);
  return is_any_of<Semicolon, Comma>(kinds[0]) ||
         (kinds[0] == Identifier && is_any_of<Semicolon, Comma, LeftBracket, Equal, Colon>(kinds[1]));
}

// The fewest of the first pieces that seem to end with a declaration. Were they not to, parsing them would fail.
Pieces first_run(Pieces pieces) {
  int64_t open_braces = 0;
  for (size_t count = 1; count < pieces.size(); ++count) {
    open_braces += pieces[count - 1]->opened_braces;
    const TokenKind last = pieces[count - 1]->tokens.back().kind;
    if (open_braces == 0 && (last == TokenKind::Semicolon ||
                             (last == TokenKind::RightBrace && !go_on_behind_brace(pieces.subspan(count))))) {
      return pieces.first(count);
    }
  }
  return pieces;
}

class RunParser {
 public:
  RunParser(Context& context, sema::Unit& unit, ParserStore& store)
      : parser_(context, unit, store), c_(parser_.checker()), store_(store) {}

  void parse_file(Pieces rest) {
    while (!rest.empty()) {
      look_ahead(rest);
      const CheckedRun* known = find(rest);
      rest = rest.subspan(known != nullptr ? repeat(*known) : check(first_run(rest)));
      if (c_.unit.observer != nullptr ? c_.unit.observer->has_seen_enough : c_.diags.has_errors()) return;
    }
    if (!c_.diags.has_errors()) sema::finish(c_);
  }

 private:
  const CheckedRun* likeliest_run(Pieces rest, size_t ahead) const {
    if (ahead >= rest.size() || rest[ahead]->id.index >= store_.runs.size()) return nullptr;
    const Variants<CheckedRun>& runs = store_.runs[rest[ahead]->id.index];
    return runs.empty() ? nullptr : &runs.front();
  }

  // Each of these leads to the next, so they are asked for at different distances.
  void look_ahead(Pieces rest) const {
    if (rest.size() > 6) prefetch(&rest[6]->id);
    prefetch(likeliest_run(rest, 4));
    if (const CheckedRun* run = likeliest_run(rest, 2)) sema::prefetch_lists(run->effects);
    if (const CheckedRun* run = likeliest_run(rest, 1)) sema::prefetch_bindings(run->effects);
  }

  const CheckedRun* find(Pieces rest) {
    if (rest[0]->id.index >= store_.runs.size()) return nullptr;
    return store_.runs[rest[0]->id.index].find([&](const CheckedRun& run) {
      return run.pieces.size() <= rest.size() && std::ranges::equal(run.pieces, rest.first(run.pieces.size())) &&
             sema::can_repeat(c_, run.effects);
    });
  }

  // These two give the number of pieces.
  size_t repeat(const CheckedRun& run) {
    sema::repeat(c_, run.effects);
    return run.pieces.size();
  }

  size_t check(Pieces pieces) {
    tokens_.clear();
    for (const lex::Piece* piece : pieces) tokens_.append(piece->tokens);
    store_.checked_tokens += tokens_.size();
    tokens_.push_back({});

    Arena& arena = c_.unit.step_arena;
    const sema::Recording recording(c_, [&] { parser_.parse_tokens(tokens_); });
    // What an observer was waiting for must be read again the next time.
    const bool was_awaited = c_.unit.observer != nullptr && c_.unit.observer->has_seen_enough;
    if (c_.diags.has_errors() || was_awaited ||
        !std::ranges::all_of(pieces, [](const lex::Piece* piece) { return bool{piece->id}; }))
      return pieces.size();

    const uint32_t first = pieces[0]->id.index;
    if (first >= store_.runs.size()) store_.runs.resize(first + 1);
    store_.runs[first].add(*arena.make<CheckedRun>({.effects = recording.effects(), .pieces = arena.copy(pieces)}));
    return pieces.size();
  }

  Parser parser_;
  sema::Checker& c_;
  ParserStore& store_;
  PlainVector<Token> tokens_;
};

}  // namespace

void parse(Context& context, std::span<const Token> tokens, sema::Unit& unit) {
  unit.ast.exprs.reserve(tokens.size() * kExpressionsInHundredTokens / 100);
  ParserStore store;
  within_template_limits(context.diags, [&] {
    Parser parser(context, unit, store);
    parser.parse_tokens(tokens);
    sema::finish(parser.checker());
  });
}

void parse(Context& context, Pieces pieces, sema::Unit& unit, ParserStore& store) {
  sema::begin_next_file(unit, context.options);
  within_template_limits(context.diags, [&] { RunParser(context, unit, store).parse_file(pieces); });
}

}  // namespace sheen::parse
