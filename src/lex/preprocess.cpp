#include "lex/preprocess.h"

#include "base/limits.h"
#include "lex/literals.h"
#include "lex/preprocessor.h"

namespace sheen::lex {
namespace {

// Shaders are either small or include an engine's headers, so the tokens and symbols grow in one large step.
constexpr size_t kFirstTokens = 1024;
constexpr size_t kSmallShaderTokens = 4096;
constexpr size_t kEngineHeaderBytes = 64 << 10;
constexpr size_t kEngineShaderTokens = 80'000;
constexpr size_t kEngineShaderSymbols = 4096;

}  // namespace

Preprocessed Preprocessor::run(std::string_view main_name, const SourceText& main) {
  result_.tokens.reserve(kFirstTokens);

  if (store_ != nullptr) {
    ++store_->compile;
    macros_.clear();
  }
  define_builtins();
  main_name = context_.arena.copy_text(main_name);
  enter_file(know_file(main_name, main, true), main_name, {});
  if (!main.problem().empty()) {
    diags_.fatal(context_.sources.main_file_start(), "cannot read the file: {}", main.problem());
  }
  const SourceText predefined(predefined_text());
  enter_file(know_file("<command line>", predefined, false), {}, {});
  produce_tokens();
  if (observer_ != nullptr) observer_->finished(macros_);
  if (!options_.root_signature_macro.empty()) result_.root_signature = text_of_macro(options_.root_signature_macro);
  if (!options_.binding_table_macro.empty() || !options_.binding_table_path.empty())
    result_.binding_table = read_binding_table();
  return std::move(result_);
}

// With a store, the list holds only the open piece.
bool Preprocessor::expects_many_tokens() const {
  return result_.tokens.size() >= kSmallShaderTokens ||
         (store_ == nullptr && lexer_.text().size() >= kEngineHeaderBytes);
}

void Preprocessor::produce_tokens() {
  PlainVector<Token>& tokens = result_.tokens;
  for (;;) {
    if (tokens.capacity() < kEngineShaderTokens && expects_many_tokens()) {
      tokens.reserve(kEngineShaderTokens);
      context_.symbols.reserve(kEngineShaderSymbols);
    }
    if (tokens.size() > limits::kTokens) report_too_many_tokens(tokens.back().loc);
    if (!pending_.empty()) end_finished_expansions();
    Token* const first = new (tokens.spare(1)) Token;
    if (!pending_.empty()) {
      read_unexpanded(*first);
    } else if (store_ != nullptr) {
      read_run_in_pieces();
    } else {
      const Token* last = tokens.data() + std::min<size_t>(tokens.capacity() - 1, limits::kTokens);
      tokens.adopt(static_cast<size_t>(lexer_.next_run(first, last, macros_) - first));
    }
    const Token& token = *tokens.end();
    if (token.kind == TokenKind::Identifier && macros_.find(token.text) != nullptr) {
      // A pragma may add tokens of its own.
      if (Token name = token; !expand_to_output(name) && !try_expand(name)) tokens.push_back(name);
    } else if (token.kind == TokenKind::Hash && token.starts_line) {
      run_directive(token.loc);
    } else if (token.kind != TokenKind::End) {
      tokens.adopt(1);
    } else if (const Token end = token; !leave_file()) {
      return tokens.push_back(end);
    }
  }
}

void Preprocessor::report_too_many_tokens(SourceLoc loc) {
  diags_.fatal(loc, "the preprocessed source exceeds the limit of {} tokens", limits::kTokens);
}

NamedText Preprocessor::text_of_macro(std::string_view macro_name) {
  const Symbol name = context_.symbols.intern(macro_name);
  const Macro* macro = macros_.find(name);
  if (macro == nullptr || macro->takes_arguments || macro->builtin != BuiltinMacro::None) return {};
  pending_.push_back({.kind = TokenKind::Identifier, .loc = macro->loc, .text = name});
  NamedText found{.loc = macro->loc};
  // The text may stand with or without quotes.
  for (Token token = next_expanded(); token.kind != TokenKind::End; token = next_expanded()) {
    if (token.kind == TokenKind::String) {
      found.text += unquote(text(token));
    } else {
      found.text.append(token.follows_space ? " " : "").append(text(token));
    }
  }
  return found;
}

NamedText Preprocessor::read_binding_table() {
  if (!options_.binding_table_macro.empty()) {
    NamedText table = text_of_macro(options_.binding_table_macro);
    if (!table.loc) diags_.fatal({}, "the binding table's macro '{}' is not defined", options_.binding_table_macro);
    return table;
  }
  const SourceText* table = reader_.read(options_.binding_table_path);
  if (table == nullptr || !table->problem().empty())
    diags_.fatal({}, "cannot read the binding table '{}'", options_.binding_table_path);
  const FileId file = know_file(options_.binding_table_path, *table, true).id;
  return {std::string(table->text()), context_.sources.add_inclusion(file, {})};
}

Token Preprocessor::make_token(TokenKind kind, std::string_view spelling, const Token& at) const {
  return {.kind = kind, .follows_space = at.follows_space, .loc = at.loc, .text = context_.symbols.intern(spelling)};
}

Preprocessed preprocess(Context& context, const PreprocessOptions& options, FileReader& reader, PieceStore* store,
                        std::string_view main_name, const SourceText& main) {
  return Preprocessor(context, options, reader, store).run(main_name, main);
}

}  // namespace sheen::lex
