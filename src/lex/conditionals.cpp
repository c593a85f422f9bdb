// `#if` and its family. A branch that is not taken is skipped without making tokens.

#include <utility>

#include "lex/condition.h"
#include "lex/preprocessor.h"

namespace sheen::lex {

void Preprocessor::if_true(SourceLoc hash) { open_conditional(hash, read_condition(), {}); }

void Preprocessor::if_defined(SourceLoc hash) {
  const std::optional<Token> name = read_macro_name();
  open_conditional(hash, name && macros_.find(name->text) != nullptr, {});
}

void Preprocessor::if_not_defined(SourceLoc hash) {
  const std::optional<Token> name = read_macro_name();
  open_conditional(hash, name && macros_.find(name->text) == nullptr,
                   name && lexer_.text_at(hash) == open_files_.back().first_token ? name->text : Symbol());
}

void Preprocessor::else_if(SourceLoc hash) {
  if (begin_branch(hash, false) != nullptr) skip_branches();
}

void Preprocessor::otherwise(SourceLoc hash) {
  if (begin_branch(hash, true) != nullptr) skip_branches();
}

void Preprocessor::end_if(SourceLoc hash) {
  if (conditionals_.size() == open_files_.back().outer_conditionals) {
    diags_.error(hash, "this #endif closes no #if");
    return;
  }
  const Symbol guard = conditionals_.back().guard;
  conditionals_.pop_back();
  finish_directive();
  close_guard(guard);
}

void Preprocessor::close_guard(Symbol guard) {
  if (guard && !lexer_.has_more_tokens()) open_files_.back().file->guard = open_.piece.closed_guard = guard;
}

void Preprocessor::open_conditional(SourceLoc hash, bool is_taken, Symbol guard) {
  conditionals_.push_back({.loc = hash, .guard = guard, .was_taken = is_taken});
  if (!is_taken) skip_branches();
}

Conditional* Preprocessor::begin_branch(SourceLoc hash, bool is_else) {
  const std::string_view name = is_else ? "#else" : "#elif";
  if (conditionals_.size() == open_files_.back().outer_conditionals) {
    diags_.error(hash, "this {} belongs to no #if", name);
    return nullptr;
  }
  Conditional& conditional = conditionals_.back();
  if (conditional.saw_else) diags_.error(hash, "#else is the last branch, so no {} can follow it", name);
  conditional.saw_else |= is_else;
  conditional.guard = {};
  return &conditional;
}

// Stops in the first branch that is taken, after `#endif`, or at the end of the file.
void Preprocessor::skip_branches() {
  SourceLoc branch;
  for (size_t depth = 0;;) {
    finish_directive();
    if (!branch) branch = lexer_.cursor_loc();
    const SourceLoc hash = lexer_.skip_to_directive();
    const auto end_branch = [&] {
      if (observer_ != nullptr) observer_->skipped(std::exchange(branch, {}), hash ? hash : lexer_.cursor_loc());
    };
    if (!hash) return end_branch();
    lexer_.begin_directive();
    const std::string_view name = text(next_unexpanded());
    if (name == "if" || name == "ifdef" || name == "ifndef") {
      ++depth;
    } else if (name == "endif") {
      if (depth-- != 0) continue;
      end_branch();
      return end_if(hash);
    } else if (depth == 0 && (name == "else" || name == "elif")) {
      end_branch();
      if (!begin_branch(hash, name == "else")->was_taken && (name == "else" || read_condition())) {
        conditionals_.back().was_taken = true;
        return;
      }
    }
  }
}

bool Preprocessor::read_condition() {
  SmallVector<Token, 32> tokens;
  do {
    const Token token = next_expanded();
    tokens.push_back(token.kind == TokenKind::Identifier && text(token) == "defined" ? read_defined(token) : token);
  } while (tokens.back().kind != TokenKind::End);
  return evaluate_condition(context_, tokens);
}

Token Preprocessor::read_defined(const Token& keyword) {
  const bool has_parenthesis = accept_parenthesis();
  const std::optional<Token> name = read_macro_name();
  if (name && has_parenthesis && next_unexpanded().kind != TokenKind::RightParen) {
    diags_.error(keyword.loc, "missing ')' after 'defined'");
  }
  return make_token(TokenKind::Number, name && macros_.find(name->text) != nullptr ? "1" : "0", keyword);
}

}  // namespace sheen::lex
