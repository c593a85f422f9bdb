// Macro expansion. A replacement goes back on `pending_` to be scanned again, so only arguments recurse.

#include <algorithm>

#include "base/limits.h"
#include "lex/literals.h"
#include "lex/preprocessor.h"

namespace sheen::lex {
namespace {

bool closes_expansion(const Token& token) { return token.kind == TokenKind::End && token.text; }

}  // namespace

void Preprocessor::end_finished_expansions() {
  for (; !pending_.empty() && closes_expansion(pending_.back()); pending_.pop_back())
    macros_.find(pending_.back().text)->is_expanding = false;
}

void Preprocessor::read_unexpanded(Token& token) {
  end_finished_expansions();
  if (pending_.empty()) return lexer_.next(token);
  token = pending_.back();
  // An End marks the end of a macro's argument, whose reader removes it.
  if (token.kind != TokenKind::End) pending_.pop_back();
}

Token Preprocessor::next_expanded() {
  for (;;) {
    Token token = next_unexpanded();
    if (token.kind != TokenKind::Identifier || !try_expand(token)) return token;
  }
}

// Returns whether `name` was consumed.
bool Preprocessor::try_expand(Token& name) {
  Macro* macro = macros_.find(name.text);
  if (macro == nullptr || name.no_expand) return false;
  if (macro->is_expanding) {
    name.no_expand = true;
    return false;
  }
  if (macro->builtin != BuiltinMacro::None) {
    // A pragma in an argument takes effect where the argument is used.
    if (macro->builtin == BuiltinMacro::Pragma && argument_depth_ != 0) return false;
    expand_builtin(name, macro->builtin);
    return true;
  }
  if (macro->takes_arguments && !accept_parenthesis()) return false;
  const size_t outer_arguments = arguments_.size();
  Arguments arguments;
  if (!macro->takes_arguments || read_arguments(name, *macro, arguments)) substitute(name, *macro, arguments);
  arguments_.resize(outer_arguments);
  return true;
}

// Most macros stand for a few tokens in which nothing more is to be done. Returns whether `name` is such a one.
bool Preprocessor::expand_to_output(const Token& name) {
  const Macro& macro = *macros_.find(name.text);
  const auto is_final = [&](const BodyToken& item) {
    return !item.is_pasted && macros_.find(item.token.text) == nullptr;
  };
  if (macro.takes_arguments || macro.body.empty() || macro.is_expanding || name.no_expand ||
      !std::all_of(macro.body.begin(), macro.body.end(), is_final)) {
    return false;
  }
  const uint32_t shift = begin_expansion(name, macro);
  Token* const first = result_.tokens.spare(macro.body.size());
  Token* place = first;
  for (const BodyToken& item : macro.body) (new (place++) Token(item.token))->loc.index += shift;
  first->follows_space = name.follows_space || name.starts_line;
  result_.tokens.adopt(macro.body.size());
  return true;
}

// Gives what to add to the locations in the macro's body.
uint32_t Preprocessor::begin_expansion(const Token& name, const Macro& macro) {
  if (observer_ != nullptr) observer_->named(name, &macro);
  spend(macro.body.size() + 1, name.loc);
  if (macro.body.empty()) return 0;
  const SourceLoc body_loc = macro.body.front().token.loc;
  const uint32_t bytes = macro.body.back().token.loc.index - body_loc.index + 1;
  const SourceLoc start = context_.sources.add_expansion(name.text, body_loc, bytes, name.loc);
  if (!start) diags_.fatal(name.loc, "macro expansion exceeds the limit of 2 GB of macro text");
  return start.index - body_loc.index;
}

bool Preprocessor::accept_parenthesis() {
  const Token token = next_unexpanded();
  if (token.kind == TokenKind::LeftParen) return true;
  if (token.kind != TokenKind::End) pending_.push_back(token);
  return false;
}

bool Preprocessor::read_arguments(const Token& name, const Macro& macro, Arguments& arguments) {
  const size_t first = arguments_.size();
  size_t begin = first;
  for (size_t depth = 0;;) {
    Token token = next_unexpanded();
    if (token.kind == TokenKind::End) {
      diags_.error(name.loc, "unterminated call of the macro '{}'", text(name));
      return false;
    }
    if (token.kind == TokenKind::Hash && token.starts_line) {
      is_reading_arguments_ = true;
      run_directive(token.loc);
      is_reading_arguments_ = false;
      continue;
    }
    const bool takes_the_rest = macro.is_variadic && arguments.size() + 1 == macro.parameter_count;
    if (depth == 0 && (token.kind == TokenKind::RightParen || (token.kind == TokenKind::Comma && !takes_the_rest))) {
      arguments.push_back({.written = {begin, arguments_.size()}});
      begin = arguments_.size();
      if (token.kind == TokenKind::RightParen) break;
      continue;
    }
    if (token.kind == TokenKind::LeftParen) ++depth;
    if (token.kind == TokenKind::RightParen) --depth;
    if (token.kind == TokenKind::Identifier) {
      const Macro* named = macros_.find(token.text);
      token.no_expand |= named != nullptr && named->is_expanding;
    }
    token.starts_line = false;
    arguments_.push_back(token);
  }
  spend(arguments_.size() - first, name.loc);

  if (macro.parameter_count == 0 && arguments.size() == 1 && arguments_.size() == first) arguments.clear();
  if (macro.is_variadic && arguments.size() + 1 == macro.parameter_count) arguments.push_back({.is_omitted = true});
  if (arguments.size() == macro.parameter_count) return true;
  diags_.error(name.loc, "too {} arguments for the macro '{}': it takes {}{}, not {}",
               arguments.size() < macro.parameter_count ? "few" : "many", text(name),
               macro.is_variadic ? "at least " : "", macro.parameter_count - (macro.is_variadic ? 1 : 0),
               arguments.size());
  diags_.note(macro.loc, "the macro is defined here");
  return false;
}

Preprocessor::TokenRange Preprocessor::expanded(Argument& argument, SourceLoc use) {
  if (argument.is_expanded) return argument.expanded;
  argument.is_expanded = true;
  argument.expanded = argument.written;
  const std::span<const Token> written(arguments_.data() + argument.written.begin,
                                       argument.written.end - argument.written.begin);
  const auto names_macro = [&](const Token& token) {
    return token.kind == TokenKind::Identifier && macros_.find(token.text) != nullptr;
  };
  if (std::none_of(written.begin(), written.end(), names_macro)) return argument.expanded;

  if (++argument_depth_ > limits::kMacroArgumentDepth) {
    diags_.fatal(use, "macro calls are nested deeper than the limit of {}", limits::kMacroArgumentDepth);
  }
  pending_.push_back({.loc = use});
  pending_.insert(pending_.end(), written.rbegin(), written.rend());
  const size_t begin = arguments_.size();
  for (Token token = next_expanded(); token.kind != TokenKind::End; token = next_expanded()) {
    arguments_.push_back(token);
  }
  pending_.pop_back();
  --argument_depth_;
  argument.expanded = {begin, arguments_.size()};
  return argument.expanded;
}

void Preprocessor::substitute(const Token& name, const Macro& macro, Arguments& arguments) {
  const std::span<const BodyToken> body = macro.body;
  const uint32_t shift = begin_expansion(name, macro);

  // Expanding an argument uses `substituted_` too, but only beyond this call's part of it.
  const size_t first = substituted_.size();
  bool has_left_operand = false;
  for (size_t i = 0; i < body.size(); ++i) {
    const BodyToken& item = body[i];
    if (item.parameter == BodyToken::kNoParameter && !item.is_pasted) {  // Most tokens only move.
      substituted_.emplace_back(item.token).loc.index += shift;
      has_left_operand = true;
      continue;
    }
    Token token = item.token;
    token.loc.index += shift;
    std::span<const Token> tokens(&token, 1);
    bool pastes = item.is_pasted && has_left_operand;
    if (item.is_stringified) {
      token = stringify(arguments[item.parameter].written, token);
    } else if (item.parameter != BodyToken::kNoParameter) {
      const bool is_operand = item.is_pasted || (i + 1 < body.size() && body[i + 1].is_pasted);
      Argument& argument = arguments[item.parameter];
      const TokenRange range =
          is_operand && !options_.expand_before_pasting ? argument.written : expanded(argument, name.loc);
      tokens = {arguments_.data() + range.begin, range.end - range.begin};
      spend(tokens.size(), name.loc);
      // `, ## __VA_ARGS__` pastes nothing, and drops the comma when there are no arguments.
      if (pastes && macro.is_variadic && item.parameter + 1 == macro.parameter_count &&
          substituted_.back().kind == TokenKind::Comma) {
        pastes = false;
        has_left_operand = false;
        if (argument.is_omitted || (tokens.empty() && macro.parameter_count == 1)) substituted_.pop_back();
      }
    }
    has_left_operand = !tokens.empty() || (item.is_pasted && has_left_operand);
    if (tokens.empty()) continue;
    if (!pastes || !paste(substituted_.back(), tokens.front(), token.loc)) {
      substituted_.push_back(tokens.front());
      if (!item.is_pasted || item.parameter == BodyToken::kNoParameter) {
        substituted_.back().follows_space = item.token.follows_space;
      }
    }
    substituted_.insert(substituted_.end(), tokens.begin() + 1, tokens.end());
  }

  if (substituted_.size() == first) return;
  substituted_[first].follows_space = name.follows_space || name.starts_line;
  // A directive among the arguments may have removed the macro.
  if (Macro* current = macros_.find(name.text)) {
    current->is_expanding = true;
    pending_.push_back({.text = name.text});
  }
  pending_.insert(pending_.end(), substituted_.rbegin(), substituted_.rend() - static_cast<std::ptrdiff_t>(first));
  substituted_.resize(first);
}

Token Preprocessor::stringify(TokenRange range, const Token& at) {
  std::string characters;
  for (size_t i = range.begin; i < range.end && characters.size() <= limits::kTokenBytes; ++i) {
    if (i != range.begin && arguments_[i].follows_space) characters += ' ';
    characters += text(arguments_[i]);
  }
  if (characters.size() > limits::kTokenBytes) {
    diags_.fatal(at.loc, "'#' makes a string longer than the limit of {} bytes", limits::kTokenBytes);
  }
  spend(characters.size() / sizeof(Token), at.loc);
  return make_token(TokenKind::String, quote(characters), at);
}

bool Preprocessor::paste(Token& left, const Token& right, SourceLoc loc) {
  std::string joined(text(left));
  joined += text(right);
  if (joined.size() > limits::kTokenBytes) {
    diags_.fatal(loc, "'##' makes a token longer than the limit of {} bytes", limits::kTokenBytes);
  }
  spend(joined.size() / sizeof(Token), loc);
  const TokenKind kind = kind_of_single_token(joined);
  if (kind == TokenKind::End) {
    diags_.error(loc, "pasting formed '{}', which is not one token", joined);
    return false;
  }

  left = {.kind = kind,
          .follows_space = left.follows_space,
          .loc = loc,
          .text = is_punctuator(kind) ? Symbol() : context_.symbols.intern(joined)};
  return true;
}

void Preprocessor::spend(size_t tokens, SourceLoc use) {
  expanded_tokens_ += tokens;
  if (expanded_tokens_ > limits::kExpandedTokens) {
    diags_.fatal(context_.sources.file_loc(use), "macro expansion exceeds the limit of {} tokens",
                 limits::kExpandedTokens);
  }
}

}  // namespace sheen::lex
