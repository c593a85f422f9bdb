// `#pragma` and `_Pragma`. Those of other compilers are ignored.

#include "base/warning_policy.h"
#include "lex/literals.h"
#include "lex/preprocessor.h"

namespace sheen::lex {
namespace {

constexpr Warning kUnknownPragma{"unknown-pragmas", false};
constexpr Warning kIgnoredPragma{"ignored-pragmas"};
constexpr Warning kPragmaMessage{.name = "#pragma-messages", .is_advice = true};

}  // namespace

void Preprocessor::pragma(SourceLoc hash) {
  const std::string written = options_.keep_pragmas ? Lexer(lexer_).rest_of_line() : std::string();
  const Token name = next_unexpanded();
  const std::string_view word = text(name);
  if (word == "once") {
    open_.is_repeatable = false;
    open_files_.back().file->is_once = true;
  } else if (word == "push_macro" || word == "pop_macro") {
    macro_stack_pragma(name, word == "push_macro");
  } else if (options_.keep_pragmas) {
    result_.pragmas.push_back({result_.tokens.size(), hash, written});
  } else if (word == "pack_matrix") {
    pack_matrix(name);
  } else if (word == "message") {
    message_pragma(name);
  } else if ((word == "dxc" || word == "clang" || word == "GCC") && text(next_unexpanded()) == "diagnostic") {
    diagnostic_pragma(hash);
  } else if (word != "warning" && word != "region" && word != "endregion") {
    diags_.warn(kUnknownPragma, name.loc, "this pragma is unknown and has no effect");
  }
}

void Preprocessor::pragma_operator(const Token& name) {
  const Token literal = accept_parenthesis() ? next_unexpanded() : Token();
  if (literal.kind != TokenKind::String || next_unexpanded().kind != TokenKind::RightParen) {
    diags_.error(name.loc, "write the pragma as one string: _Pragma(\"text\")");
    return;
  }
  if (lexer_.in_directive()) return;
  open_.is_repeatable = false;
  const SourceLoc use = context_.sources.file_loc(name.loc);
  const SourceText source(unquote(text(literal)));
  spend(SourceText::kPadding + source.text().size(), use);
  KnownFile file = know_file("<pragma>", source, false);
  known_files_.erase(&source);
  const SourceLoc start = context_.sources.add_inclusion(file.id, use);
  if (!start) diags_.fatal(use, "the included text exceeds the limit of 2 GB");

  const Lexer outer_lexer = std::exchange(lexer_, Lexer(context_, context_.sources[file.id].text, start));
  std::vector<Token> outer_pending = std::exchange(pending_, {});
  lexer_.begin_directive();
  pragma(use);
  finish_directive();
  lexer_ = outer_lexer;
  pending_ = std::move(outer_pending);
}

void Preprocessor::pack_matrix(const Token& name) {
  const std::string_view order = accept_parenthesis() ? text(next_expanded()) : "";
  if ((order != "row_major" && order != "column_major") || next_expanded().kind != TokenKind::RightParen) {
    return diags_.error(name.loc, "expected '(row_major)' or '(column_major)'");
  }
  // DXC ignores the pragma if anything follows it, even a `;`. Applications upload by its layout, so Sheen does too.
  if (const Token extra = next_expanded(); extra.kind != TokenKind::End) {
    return diags_.warn(kIgnoredPragma, extra.loc, "the pragma has no effect, since text follows its ')'");
  }
  result_.tokens.push_back({.kind = order == "row_major" ? TokenKind::PragmaRowMajor : TokenKind::PragmaColumnMajor,
                            .starts_line = true,
                            .loc = name.loc});
}

void Preprocessor::diagnostic_pragma(SourceLoc hash) {
  open_.is_repeatable = false;
  WarningRegions& regions = diags_.policy().regions;
  const Token verb = next_unexpanded();
  const std::string_view word = text(verb);
  if (word == "push") return regions.push();
  if (word == "pop") {
    if (!regions.pop(hash)) diags_.warn(kIgnoredPragma, verb.loc, "'diagnostic pop' has no matching push");
    return;
  }
  const Token option = next_unexpanded();
  const bool is_verb = word == "ignored" || word == "warning" || word == "error" || word == "fatal";
  if (!is_verb || !text(option).starts_with("\"-W")) {
    diags_.warn(kIgnoredPragma, verb.loc, "expected push, pop, or ignored, warning or error with \"-WNAME\"");
    return;
  }
  WarningAction action = WarningAction::Fail;
  if (word == "ignored") action = WarningAction::Ignore;
  if (word == "warning") action = WarningAction::Warn;
  regions.set(unquote(text(option)).substr(2), action, hash);
}

void Preprocessor::message_pragma(const Token& name) {
  accept_parenthesis();
  Token token = next_expanded();
  if (token.kind != TokenKind::String) {
    diags_.error(token.loc, "#pragma message needs a string literal");
    return;
  }
  std::string message;
  for (; token.kind == TokenKind::String; token = next_expanded()) message += unquote(text(token));
  diags_.warn(kPragmaMessage, name.loc, "{}", message);
}

void Preprocessor::macro_stack_pragma(const Token& name, bool is_push) {
  const Token literal = accept_parenthesis() ? next_unexpanded() : Token();
  if (literal.kind != TokenKind::String) {
    diags_.error(name.loc, "#pragma {} needs a macro's name as a string in parentheses", text(name));
    return;
  }
  open_.is_repeatable = false;
  const Symbol macro_name = context_.symbols.intern(unquote(text(literal)));
  Macro* current = macros_.find(macro_name);
  std::vector<Macro*>& pushed = pushed_macros_[macro_name.index];
  if (is_push) return pushed.push_back(current);
  if (pushed.empty() || (current != nullptr && current->is_expanding)) {
    diags_.warn(kIgnoredPragma, literal.loc, "cannot pop {}: it was not pushed, or is being expanded", text(literal));
    return;
  }
  macros_.set(macro_name, pushed.back());
  pushed.pop_back();
}

}  // namespace sheen::lex
