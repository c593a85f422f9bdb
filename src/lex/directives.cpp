// Telling directives apart, and those that define macros, number lines and print messages.

#include <algorithm>
#include <charconv>

#include "lex/literals.h"
#include "lex/preprocessor.h"

namespace sheen::lex {
namespace {

constexpr Warning kMacroRedefined{"macro-redefined"};
constexpr Warning kUserWarning{"#warnings"};

bool same_definition(const Macro& a, const Macro& b) {
  const auto same_token = [](const BodyToken& x, const BodyToken& y) {
    return x.token.kind == y.token.kind && x.token.text == y.token.text &&
           x.token.follows_space == y.token.follows_space && x.parameter == y.parameter &&
           x.is_stringified == y.is_stringified && x.is_pasted == y.is_pasted;
  };
  return a.builtin == b.builtin && a.takes_arguments == b.takes_arguments && a.is_variadic == b.is_variadic &&
         a.parameter_count == b.parameter_count &&
         std::equal(a.body.begin(), a.body.end(), b.body.begin(), b.body.end(), same_token);
}

}  // namespace

void Preprocessor::run_directive(SourceLoc hash) {
  struct Directive {
    std::string_view name;
    void (Preprocessor::*run)(SourceLoc);
  };
  static constexpr Directive kDirectives[] = {
      {"define", &Preprocessor::define},        {"endif", &Preprocessor::end_if},
      {"ifdef", &Preprocessor::if_defined},     {"ifndef", &Preprocessor::if_not_defined},
      {"if", &Preprocessor::if_true},           {"else", &Preprocessor::otherwise},
      {"elif", &Preprocessor::else_if},         {"include", &Preprocessor::include},
      {"undef", &Preprocessor::undefine},       {"pragma", &Preprocessor::pragma},
      {"line", &Preprocessor::set_line},        {"error", &Preprocessor::user_error},
      {"warning", &Preprocessor::user_warning},
  };
  lexer_.begin_directive();
  const Token name = next_unexpanded();
  const auto* directive = std::find_if(std::begin(kDirectives), std::end(kDirectives),
                                       [word = text(name)](const Directive& row) { return row.name == word; });
  if (directive != std::end(kDirectives)) {
    (this->*directive->run)(hash);
  } else if (name.kind == TokenKind::Number) {
    set_line_to(hash, name);
  } else if (name.kind != TokenKind::End) {
    diags_.error(name.loc, "'#{}' is not a directive", text(name));
  }
  finish_directive();
}

void Preprocessor::finish_directive() {
  if (!lexer_.in_directive()) return;
  while (!pending_.empty()) next_unexpanded();
  lexer_.end_directive();
}

std::optional<Token> Preprocessor::read_macro_name() {
  const Token name = next_unexpanded();
  if (name.kind == TokenKind::Identifier) {
    if (observer_ != nullptr) observer_->named(name, macros_.peek(name.text));
    return name;
  }
  diags_.error(name.loc, "{}",
               name.kind == TokenKind::End ? "the directive must name a macro"
                                           : "only a name, such as FOG or _fog2, can be a macro");
  return std::nullopt;
}

void Preprocessor::define(SourceLoc /*hash*/) {
  const std::optional<Token> name = read_macro_name();
  if (!name) return;
  if (text(*name) == "defined") {
    diags_.error(name->loc, "'defined' is an operator of #if; give the macro another name");
    return;
  }
  Macro macro{.loc = name->loc, .takes_arguments = lexer_.touches_parenthesis()};
  SmallVector<Symbol> parameters;
  if (macro.takes_arguments && !read_parameters(macro, parameters)) return;
  if (!read_body(macro, parameters)) return;
  macro.body = body_;

  if (const Macro* previous = macros_.find(name->text); previous != nullptr && !same_definition(*previous, macro)) {
    diags_.warn(kMacroRedefined, name->loc, "macro '{}' already has another definition; #undef it first", text(*name));
    if (previous->loc) diags_.note(previous->loc, "it was first defined here");
  }
  if (store_ != nullptr) return change_macro(*name, &macro);
  macro.body = context_.arena.copy(body_);
  Macro* const kept = context_.arena.make(macro);
  macros_.set(name->text, kept);
  if (observer_ != nullptr) observer_->defined(*name, *kept);
}

bool Preprocessor::read_parameters(Macro& macro, SmallVector<Symbol>& parameters) {
  constexpr size_t kMaxParameters = 1024;
  next_unexpanded();
  Token token = next_unexpanded();
  if (token.kind == TokenKind::RightParen) return true;
  for (;; token = next_unexpanded()) {
    if (token.kind == TokenKind::Ellipsis) {
      parameters.push_back(context_.symbols.intern("__VA_ARGS__"));
    } else if (token.kind != TokenKind::Identifier) {
      diags_.error(token.loc, "expected a name in the macro's parameter list");
      return false;
    } else if (std::find(parameters.begin(), parameters.end(), token.text) != parameters.end()) {
      diags_.error(token.loc, "the macro has two parameters named '{}'", text(token));
      return false;
    } else if (parameters.size() == kMaxParameters) {
      diags_.error(token.loc, "the macro has more parameters than the limit of {}", kMaxParameters);
      return false;
    } else {
      parameters.push_back(token.text);
      token = next_unexpanded();
    }
    macro.is_variadic = token.kind == TokenKind::Ellipsis;
    if (macro.is_variadic) token = next_unexpanded();
    if (macro.is_variadic || token.kind != TokenKind::Comma) break;
  }
  macro.parameter_count = static_cast<uint16_t>(parameters.size());
  if (token.kind != TokenKind::RightParen) diags_.error(token.loc, "expected ')' in the macro's parameter list");
  return token.kind == TokenKind::RightParen;
}

bool Preprocessor::read_body(const Macro& macro, std::span<const Symbol> parameters) {
  body_.clear();
  for (;;) {
    BodyToken item{next_unexpanded()};
    const Token first = item.token;
    while (item.token.kind == TokenKind::HashHash) {
      item.is_pasted = true;
      item.token = next_unexpanded();
    }
    if (item.is_pasted && (body_.empty() || item.token.kind == TokenKind::End)) {
      diags_.error(first.loc, "'##' joins two tokens, so it needs one on each side");
      return false;
    }
    if (item.token.kind == TokenKind::End) return true;
    item.is_stringified = macro.takes_arguments && item.token.kind == TokenKind::Hash;
    if (item.is_stringified) item.token = next_unexpanded();
    const auto parameter = std::find(parameters.begin(), parameters.end(), item.token.text);
    if (parameter != parameters.end()) {
      item.parameter = static_cast<uint16_t>(parameter - parameters.begin());
    } else if (item.is_stringified) {
      diags_.error(item.token.loc, "'#' turns an argument into a string, so the name of a parameter must come next");
      return false;
    }
    item.token.follows_space = first.follows_space && !body_.empty();
    body_.push_back(item);
  }
}

void Preprocessor::undefine(SourceLoc /*hash*/) {
  const std::optional<Token> name = read_macro_name();
  if (!name) return;
  if (store_ != nullptr) return change_macro(*name, nullptr);
  macros_.set(name->text, nullptr);
}

void Preprocessor::set_line(SourceLoc hash) { set_line_to(hash, next_expanded()); }

void Preprocessor::set_line_to(SourceLoc hash, const Token& number) {
  const std::string_view digits = text(number);
  uint32_t line = 0;
  const auto [end, problem] = std::from_chars(digits.data(), digits.data() + digits.size(), line);
  if (problem != std::errc() || end != digits.data() + digits.size()) {
    diags_.error(number.loc, "#line needs a decimal line number");
    return;
  }
  const Token name = next_expanded();
  if (name.kind != TokenKind::String && name.kind != TokenKind::End) {
    diags_.error(name.loc, "expected a file name in quotes after the line number");
    return;
  }
  if (options_.ignore_line_directives) return;
  open_.is_repeatable = false;
  context_.sources.add_line_marker(
      hash, line, name.kind == TokenKind::String ? context_.arena.copy_text(unquote(text(name))) : std::string_view());
}

void Preprocessor::user_error(SourceLoc hash) { diags_.error(hash, "{}", lexer_.rest_of_line()); }

void Preprocessor::user_warning(SourceLoc hash) { diags_.warn(kUserWarning, hash, "{}", lexer_.rest_of_line()); }

}  // namespace sheen::lex
