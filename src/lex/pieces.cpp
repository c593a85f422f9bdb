// Cuts the text into pieces as it is read, and repeats those that a store already has. See piece.h.

#include <algorithm>
#include <functional>

#include "base/limits.h"
#include "base/prefetch.h"
#include "base/warning_policy.h"
#include "lex/preprocessor.h"

namespace sheen::lex {
namespace {

// Each piece costs every compile a little, and each declaration in it is checked again when another changes. So text
// is first cut coarsely, and declaration by declaration only where it has been seen to vary.
constexpr ptrdiff_t kSteadyPieceBytes = 1024;

// A piece holds all the open `#if`s of its file, so text under more than this many is not kept.
constexpr size_t kMostConditionals = 32;

size_t key_at(const char* at, std::string_view text) {
  constexpr size_t kKeyBytes = 64;
  return std::hash<std::string_view>()(text.substr(static_cast<size_t>(at - text.data()), kKeyBytes));
}

bool same_state(const Conditional& a, const Conditional& b) { return a.guard == b.guard && a.saw_else == b.saw_else; }

// For the three pieces that are likely to come next. Each step reads what the one before asked for.
void prefetch_after(const SimilarPieces& known) {
  const SimilarPieces* const first = known.followers;
  if (first == nullptr) return;
  const Piece& piece = *first->last_used;
  prefetch(piece.macros.data(), piece.macros.size_bytes());
  prefetch(piece.other_names.data(), piece.other_names.size_bytes());
  if (first->followers == nullptr) return;
  prefetch(first->followers->last_used);
  prefetch(first->followers->followers);
}

}  // namespace

// Reads tokens as the lexer's `next_run` does, and leaves the last behind the end of the result.
void Preprocessor::read_run_in_pieces() {
  constexpr size_t kRunTokens = 32;  // Those behind a cut are read again.
  PlainVector<Token>& tokens = result_.tokens;
  for (;;) {
    if (open_.start == nullptr) begin_piece();
    const char* const run_start = lexer_.cursor();
    Token* token = tokens.spare(kRunTokens);
    const Token* const last = lexer_.next_run(token, token + kRunTokens - 1, macros_);
    for (;; ++token) {
      if (const char* cut = token->starts_line && open_.has_content ? find_cut(*token, run_start) : nullptr) {
        lexer_.move_to(cut);
        end_piece(cut);
        break;
      }
      open_.has_content = true;
      if (token == last) return;
      if (token->kind == TokenKind::Identifier) macros_.find(token->text);
      tokens.adopt(1);
    }
  }
}

std::span<Conditional> Preprocessor::conditionals_of_file() {
  return std::span(conditionals_).subspan(open_files_.back().outer_conditionals);
}

TextOffset Preprocessor::offset_of(const char* at) const {
  return {open_files_.back().file->serial, static_cast<size_t>(at - lexer_.text().data())};
}

size_t Preprocessor::key_of_next_piece(TextOffset start) const {
  const SimilarPieces* const likely = last_pieces_ != nullptr ? last_pieces_->followers : nullptr;
  if (likely != nullptr && likely->last_used->last_place == start) return likely->key;
  // Many files begin with the same comment, so that is no part of the key.
  return key_at(lexer_.cursor(), lexer_.text());
}

// Null if there are none.
SimilarPieces* Preprocessor::find_unused_pieces(size_t key) {
  SimilarPieces* known = last_pieces_ != nullptr ? last_pieces_->followers : nullptr;
  if (known == nullptr || known->key != key) known = store_->find(key);
  return known == nullptr || known->unused_in(store_->compile).empty() ? nullptr : known;
}

void Preprocessor::use_piece(SimilarPieces& similar, Piece& piece) {
  similar.use_in(store_->compile, piece);
  if (last_pieces_ != nullptr) last_pieces_->followers = &similar;
  last_pieces_ = &similar;
}

// Passes all the kept pieces that fit, and opens a new one behind them.
void Preprocessor::begin_piece() {
  const std::string_view text = lexer_.text();
  for (;;) {
    const char* const start = lexer_.is_at_line_start() ? text.data() : lexer_.cursor();
    const SourceLoc place(open_files_.back().start.index + static_cast<uint32_t>(start - text.data()));
    const size_t key = key_of_next_piece(offset_of(start));
    const bool may_keep = conditionals_of_file().size() <= kMostConditionals;
    if (SimilarPieces* known = may_keep ? find_unused_pieces(key) : nullptr) {
      Variants<Piece>& unused = known->unused_in(store_->compile);
      prefetch_after(*known);
      if (unused.find([&](const Piece& each) { return fits(each, start, place); }) != nullptr) {
        Piece& piece = unused.take_front();
        piece.last_place = offset_of(start);
        use_piece(*known, piece);
        repeat(piece, start);
        continue;
      }
      const size_t length = std::min<size_t>(unused.front().text.size(), text.data() + text.size() - start);
      unsteady_until_ = std::max(unsteady_until_, start + length, std::less());
    }

    MovableText& stretches = context_.sources.pieces();
    open_ = {.piece = {.last_place = offset_of(start),
                       .starts_file = lexer_.is_at_line_start(),
                       .pragma_names = diags_.policy().regions.names_hash(),
                       .conditionals_before = context_.arena.copy(
                           conditionals_of_file().first(may_keep ? conditionals_of_file().size() : 0)),
                       .stretch = stretches.open(place, text.size())},
             .start = start,
             .key = key,
             .is_repeatable = may_keep,
             .earlier_expanded_tokens = expanded_tokens_};
    if (!open_.piece.stretch) diags_.fatal({}, "the store has no room for this text");
    lexer_.locate(start, stretches.start_of(open_.piece.stretch));
    changes_.clear();
    builtin_values_.clear();
    macros_.begin_reads();
    return diags_.begin_log();
  }
}

// If it does, it has been placed, and has taken its values of `__COUNTER__`.
bool Preprocessor::fits(const Piece& piece, const char* start, SourceLoc place) {
  const auto is_same = [&](const MacroReads::Found& read) { return macros_.peek(read.name) == read.macro; };
  const auto is_macro = [&](Symbol name) { return macros_.peek(name) != nullptr; };
  const auto stands_elsewhere = [&](const MacroChange& change) {
    return change.definition != nullptr && change.definition->last_compile == store_->compile;
  };
  const std::string_view rest = lexer_.text().substr(static_cast<size_t>(start - lexer_.text().data()));
  // Variants differ more often in their macros than in their text.
  if (piece.starts_file != lexer_.is_at_line_start() || piece.pragma_names != diags_.policy().regions.names_hash() ||
      !std::ranges::all_of(piece.macros, is_same) || std::ranges::any_of(piece.other_names, is_macro) ||
      (piece.last_place != offset_of(start) && !rest.starts_with(piece.text)) ||
      !std::ranges::equal(piece.conditionals_before, conditionals_of_file(), same_state) ||
      std::ranges::any_of(piece.changes, stands_elsewhere)) {
    return false;
  }
  context_.sources.pieces().move(piece.stretch, place);
  const uint32_t counter = counter_;
  const bool gives_same_values = std::ranges::all_of(piece.builtin_values, [&](const BuiltinValue& value) {
    return builtin_value(value.builtin, value.loc) == value.text;
  });
  if (!gives_same_values) counter_ = counter;
  return gives_same_values;
}

void Preprocessor::repeat(const Piece& piece, const char* start) {
  lexer_.move_to(start + piece.text.size() - 1);
  for (const MacroChange& change : piece.changes) {
    Definition* const definition = change.definition;
    macros_.set(change.name, definition != nullptr ? &definition->macro : nullptr);
    if (definition == nullptr) continue;
    definition->last_compile = store_->compile;
    context_.sources.definitions().move(definition->stretch, change.place);
  }
  conditionals_.resize(open_files_.back().outer_conditionals);
  conditionals_.insert(conditionals_.end(), piece.conditionals_after.begin(), piece.conditionals_after.end());
  close_guard(piece.closed_guard);
  spend(piece.expanded_tokens, {});
  diags_.raise_again(piece.messages);
  add_to_result(piece);
}

void Preprocessor::add_to_result(const Piece& piece) {
  if (piece.tokens.empty()) return;
  result_.pieces.push_back(&piece);
  open_braces_ += piece.opened_braces;
  piece_tokens_ += piece.tokens.size();
  if (piece_tokens_ > limits::kTokens) report_too_many_tokens(piece.tokens.back().loc);
}

// The line feed before the token, if the open piece should end there. The lexer has not looked past `earliest` for
// the sake of anything in the piece.
const char* Preprocessor::find_cut(const Token& line_start, const char* earliest) {
  const char* at = lexer_.text_at(line_start.loc);
  while (at > earliest && (at[-1] == ' ' || at[-1] == '\t')) --at;
  return at > earliest && at[-1] == '\n' && is_good_cut(at - 1, line_start) ? at - 1 : nullptr;
}

// Any answer gives a right result. A good one keeps what cannot be repeated apart, and declarations whole.
bool Preprocessor::is_good_cut(const char* line_end, const Token& line_start) {
  if (!open_.is_repeatable || line_start.kind == TokenKind::End ||
      (line_start.kind == TokenKind::Hash && may_be_unrepeatable_directive())) {
    return true;
  }
  count_braces();
  if (open_braces_ + open_.piece.opened_braces != 0) return false;
  const PlainVector<Token>& tokens = result_.tokens;
  if (!tokens.empty()) {
    if (tokens.back().kind != TokenKind::Semicolon && tokens.back().kind != TokenKind::RightBrace) return false;
    if (std::less()(line_end, unsteady_until_)) return true;
  }
  return line_end - open_.start >= kSteadyPieceBytes || find_unused_pieces(key_at(line_end, lexer_.text())) != nullptr;
}

// The lexer stands behind a `#`.
bool Preprocessor::may_be_unrepeatable_directive() const {
  const char* at = lexer_.cursor();
  while (*at == ' ' || *at == '\t') ++at;
  const std::string_view rest(at, lexer_.text().data() + lexer_.text().size());
  return rest.starts_with("include") || rest.starts_with("pragma") || rest.starts_with("line");
}

void Preprocessor::count_braces() {
  for (const Token& token : std::span(result_.tokens).subspan(open_.counted_tokens))
    open_.piece.opened_braces += int{token.kind == TokenKind::LeftBrace} - int{token.kind == TokenKind::RightBrace};
  open_.counted_tokens = result_.tokens.size();
}

void Preprocessor::end_piece(const char* end) {
  count_braces();
  const char* const start = std::exchange(open_.start, nullptr);
  context_.sources.pieces().close(static_cast<size_t>(end - start));
  const MacroReads& reads = macros_.end_reads();
  const bool is_kept =
      open_.is_repeatable && conditionals_of_file().size() <= kMostConditionals && !diags_.has_errors();
  if (is_kept) open_.piece.messages = diags_.copy_log(store_->arena);
  diags_.end_log();
  if (!is_kept && result_.tokens.empty()) return;

  Arena& arena = is_kept ? store_->arena : context_.arena;
  SimilarPieces* similar = is_kept ? store_->find(open_.key) : nullptr;
  if (is_kept && similar == nullptr) {
    similar = arena.make(SimilarPieces(open_.key));
    store_->pieces.insert(open_.key, similar);
  }
  Piece& piece = *arena.make(open_.piece);
  if (is_kept) {
    piece.conditionals_before = arena.copy(piece.conditionals_before);
    piece.conditionals_after = arena.copy(conditionals_of_file());
    piece.macros = arena.copy(reads.found);
    piece.other_names = arena.copy(reads.absent);
    piece.builtin_values = arena.copy(builtin_values_);
    piece.changes = arena.copy(changes_);
    piece.text = store_->token_arena.copy_text({start, end + 1});
    piece.expanded_tokens = static_cast<uint32_t>(expanded_tokens_ - open_.earlier_expanded_tokens);
    piece.id = PieceId(store_->piece_count++);
    use_piece(*similar, piece);
  }
  piece.tokens = (is_kept ? store_->token_arena : arena).copy(result_.tokens);
  result_.tokens.clear();
  add_to_result(piece);
}

// For where the lexer turns to another file.
void Preprocessor::abandon_piece() {
  unsteady_until_ = nullptr;
  if (open_.start == nullptr) return;
  open_.is_repeatable = false;
  end_piece(lexer_.cursor());
}

// The lexer stands at the end of the directive. Null undefines the name.
void Preprocessor::change_macro(const Token& name, const Macro* definition) {
  Definition* const kept = definition != nullptr ? &keep_definition(*definition) : nullptr;
  macros_.set(name.text, kept != nullptr ? &kept->macro : nullptr);
  changes_.push_back({name.text, name.loc, kept});
}

Definition& Preprocessor::keep_definition(const Macro& macro) {
  const std::string_view text(lexer_.text_at(macro.loc), lexer_.cursor());
  MovableText& stretches = context_.sources.definitions();
  Variants<Definition>& variants = store_->definitions.get(std::hash<std::string_view>()(text), store_->arena);
  Definition* kept =
      variants.find([&](const Definition& each) { return each.last_compile != store_->compile && each.text == text; });
  if (kept == nullptr) {
    const MovableText::StretchId stretch = stretches.open(macro.loc, text.size());
    if (!stretch) diags_.fatal({}, "the store has no room for this text");
    stretches.close(text.size());
    kept = store_->arena.make<Definition>({macro, store_->token_arena.copy_text(text), stretch});
    kept->macro.loc = stretches.start_of(stretch);
    const std::span<BodyToken> body = store_->token_arena.copy(macro.body);
    for (BodyToken& item : body) item.token.loc.index += kept->macro.loc.index - macro.loc.index;
    kept->macro.body = body;
    variants.add(*kept);
  }
  kept->last_compile = store_->compile;
  stretches.move(kept->stretch, macro.loc);
  return *kept;
}

}  // namespace sheen::lex
