#pragma once

// The preprocessor's state, which its files share. Callers use preprocess.h.

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "base/small_vector.h"
#include "base/sources.h"
#include "lex/lexer.h"
#include "lex/macro.h"
#include "lex/observer.h"
#include "lex/preprocess.h"

namespace sheen::lex {

class Preprocessor {
 public:
  Preprocessor(Context& context, const PreprocessOptions& options, FileReader& reader, PieceStore* store)
      : context_(context),
        diags_(context.diags),
        options_(options),
        reader_(reader),
        store_(store),
        observer_(options.observer),
        lexer_(context, {}, {}),
        macros_(store != nullptr ? store->macros : own_macros_) {}

  Preprocessed run(std::string_view main_name, const SourceText& main);

 private:
  struct KnownFile {
    FileId id;
    uint64_t serial = 0;  // Of its text.
    Symbol guard;         // Including the file does nothing while this is defined.
    bool is_once = false;
  };
  struct OpenFile {
    KnownFile* file;
    std::string_view path;
    Lexer includer;
    SourceLoc start;
    const char* first_token;
    size_t outer_conditionals;
  };
  // The piece that is being read, if there is a store.
  struct OpenPiece {
    Piece piece;
    const char* start = nullptr;  // Null between pieces.
    size_t key = 0;
    bool has_content = false;
    bool is_repeatable = true;
    size_t earlier_expanded_tokens = 0;
    size_t counted_tokens = 0;  // Those whose braces are counted.
  };
  struct FoundFile {
    std::string path;
    const SourceText* text;
    bool is_real = true;  // Not built in.
  };
  // A run of `arguments_`.
  struct TokenRange {
    size_t begin = 0;
    size_t end = 0;
  };
  struct Argument {
    TokenRange written;
    TokenRange expanded;
    bool is_expanded = false;
    bool is_omitted = false;  // Not even a comma stood for it.
  };
  using Arguments = SmallVector<Argument>;

  std::string_view text(const Token& token) const { return text_of(token, context_.symbols); }
  Token make_token(TokenKind kind, std::string_view spelling, const Token& at) const;

  // preprocess.cpp
  bool expects_many_tokens() const;
  void produce_tokens();
  [[noreturn]] void report_too_many_tokens(SourceLoc loc);
  NamedText text_of_macro(std::string_view macro_name);
  NamedText read_binding_table();

  // pieces.cpp
  void read_run_in_pieces();
  std::span<Conditional> conditionals_of_file();
  TextOffset offset_of(const char* at) const;
  size_t key_of_next_piece(TextOffset start) const;
  SimilarPieces* find_unused_pieces(size_t key);
  void use_piece(SimilarPieces& similar, Piece& piece);
  void begin_piece();
  bool fits(const Piece& piece, const char* start, SourceLoc place);
  void repeat(const Piece& piece, const char* start);
  void add_to_result(const Piece& piece);
  const char* find_cut(const Token& line_start, const char* earliest);
  bool is_good_cut(const char* line_end, const Token& line_start);
  bool may_be_unrepeatable_directive() const;
  void count_braces();
  void end_piece(const char* end);
  void abandon_piece();
  void change_macro(const Token& name, const Macro* definition);
  Definition& keep_definition(const Macro& macro);

  // expand.cpp
  void end_finished_expansions();
  void read_unexpanded(Token& token);
  // Inline, since packing a token into registers to return it takes as long as scanning it.
  [[gnu::always_inline]] Token next_unexpanded() {
    Token token;
    read_unexpanded(token);
    return token;
  }
  Token next_expanded();
  bool try_expand(Token& name);
  bool expand_to_output(const Token& name);
  uint32_t begin_expansion(const Token& name, const Macro& macro);
  bool accept_parenthesis();
  bool read_arguments(const Token& name, const Macro& macro, Arguments& arguments);
  TokenRange expanded(Argument& argument, SourceLoc use);
  void substitute(const Token& name, const Macro& macro, Arguments& arguments);
  Token stringify(TokenRange range, const Token& at);
  bool paste(Token& left, const Token& right, SourceLoc loc);
  void spend(size_t tokens, SourceLoc use);

  // builtin_macros.cpp
  void define_builtins();
  std::string predefined_text() const;
  void expand_builtin(const Token& name, BuiltinMacro builtin);
  Symbol builtin_value(BuiltinMacro builtin, SourceLoc loc);

  // directives.cpp
  void run_directive(SourceLoc hash);
  void finish_directive();
  std::optional<Token> read_macro_name();
  void define(SourceLoc hash);
  bool read_parameters(Macro& macro, SmallVector<Symbol>& parameters);
  bool read_body(const Macro& macro, std::span<const Symbol> parameters);
  void undefine(SourceLoc hash);
  void set_line(SourceLoc hash);
  void set_line_to(SourceLoc hash, const Token& number);
  void user_error(SourceLoc hash);
  void user_warning(SourceLoc hash);

  // conditionals.cpp
  void if_true(SourceLoc hash);
  void if_defined(SourceLoc hash);
  void if_not_defined(SourceLoc hash);
  void else_if(SourceLoc hash);
  void otherwise(SourceLoc hash);
  void end_if(SourceLoc hash);
  void close_guard(Symbol guard);
  void open_conditional(SourceLoc hash, bool is_taken, Symbol guard);
  Conditional* begin_branch(SourceLoc hash, bool is_else);
  void skip_branches();
  bool read_condition();
  Token read_defined(const Token& keyword);

  // includes.cpp
  void include(SourceLoc hash);
  bool has_feature(const Token& name);
  bool has_include(const Token& name);
  std::string read_header_name();
  template <typename Visit>
  void visit_candidate_paths(std::string_view header, Visit visit) const;
  std::optional<FoundFile> find_include(std::string_view header);
  std::string describe_missing_include(std::string_view header);
  KnownFile& know_file(std::string_view path, const SourceText& source, bool is_real);
  void enter_file(KnownFile& file, std::string_view path, SourceLoc included_at);
  bool leave_file();

  // pragmas.cpp
  void pragma(SourceLoc hash);
  void pragma_operator(const Token& name);
  void pack_matrix(const Token& name);
  void diagnostic_pragma(SourceLoc hash);
  void message_pragma(const Token& name);
  void macro_stack_pragma(const Token& name, bool is_push);

  Context& context_;
  Diagnostics& diags_;
  const PreprocessOptions& options_;
  FileReader& reader_;
  PieceStore* const store_;
  Observer* const observer_;
  Lexer lexer_;
  Preprocessed result_;
  MacroTable own_macros_;
  MacroTable& macros_;

  // Tokens that come before the lexer's, the next one last. An End with a name closes that macro's expansion,
  // and one without closes an argument that is being expanded.
  std::vector<Token> pending_;
  std::vector<Token> arguments_;  // Of the macro calls in progress.
  std::vector<Token> substituted_;
  std::vector<BodyToken> body_;
  size_t expanded_tokens_ = 0;
  uint32_t argument_depth_ = 0;
  uint32_t counter_ = 0;
  bool is_probing_include_ = false;
  bool is_reading_arguments_ = false;

  std::unordered_map<const SourceText*, KnownFile> known_files_;
  std::vector<OpenFile> open_files_;
  std::vector<Conditional> conditionals_;
  uint32_t inclusions_ = 0;

  std::unordered_map<uint32_t, std::vector<Macro*>> pushed_macros_;  // By the symbol of their name.

  SimilarPieces* last_pieces_ = nullptr;  // Those of the last kept piece.
  OpenPiece open_;
  std::vector<MacroChange> changes_;  // These two are the open piece's.
  std::vector<BuiltinValue> builtin_values_;
  const char* unsteady_until_ = nullptr;  // In the present file, the end of text whose kept pieces did not fit.
  size_t piece_tokens_ = 0;               // These two count all before the open piece.
  int64_t open_braces_ = 0;
};

}  // namespace sheen::lex
