#pragma once

// Recursive descent. The parser holds no rule about meaning: it tells the parts of sema what it has read, and gets
// checked nodes back.
//
// Where a construct has a common plain form, one function reads that, and leaves the rest to its `parse_any_` partner.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "base/context.h"
#include "base/scoped_value.h"
#include "base/small_vector.h"
#include "lex/token.h"
#include "parse/keywords.h"
#include "parse/parse.h"
#include "sema/checker.h"
#include "sema/observer.h"

namespace sheen::parse {

using ast::ExprId;
using ast::StmtId;
using ast::StmtKind;
using ast::TypeId;
using lex::Token;
using lex::TokenKind;
using sema::Declaration;
using sema::DeclarationKind;
using sema::Declarator;
using sema::Modifier;
using sema::Name;
using Attributes = std::span<const sema::Attribute>;

// The pragmas come late among the kinds, so one comparison rules them out.
inline constexpr TokenKind kFirstPragma = std::min(TokenKind::PragmaRowMajor, TokenKind::PragmaColumnMajor);

// One test of a bit, however many kinds there are.
template <TokenKind... Kinds>
constexpr bool is_any_of(TokenKind kind) {
  constexpr uint64_t kBits = ((uint64_t{1} << static_cast<int>(Kinds)) | ...);
  return (kBits >> static_cast<int>(kind) & 1) != 0;
}

// Whether more of a name may follow: a qualified part or template arguments, perhaps behind a pragma.
constexpr bool may_prolong_name(TokenKind kind) {
  using enum TokenKind;
  return is_any_of<ColonColon, Less, PragmaRowMajor, PragmaColumnMajor>(kind);
}

class Parser {
 public:
  Parser(Context& context, sema::Unit& unit, ParserStore& store);

  // Reads whole declarations at the top level, up to an End token.
  void parse_tokens(std::span<const Token> tokens);
  sema::Checker& checker() { return checker_; }

 private:
  // Thrown once a syntax error is reported, and caught at the enclosing statement or declaration.
  struct SyntaxError {
    bool is_nested_function = false;
  };
  // Thrown where the next function begins though a body has not ended, and caught at that body.
  struct UnclosedBody {};
  struct Cursor {
    const Token* place = nullptr;
    Token token;  // A copy, since the first `>` of a `>>` may close template arguments and leave the second.
    ast::Orientation orientation = ast::Orientation::Unspecified;
  };
  // A name that was read to see whether it is a type.
  struct PeekedName {
    const Token* start = nullptr;
    Cursor end;
    Name name;
  };
  // A method's body is read once its class is complete.
  struct DelayedBody {
    sema::DeclaredFunction function;
    sema::Scope* scope;
    Cursor start;
  };
  struct Enclosing {
    bool allows_break = false;
    bool allows_continue = false;
    bool in_switch = false;
  };

  using Guard = sema::Scopes::Guard;
  using ExprList = sema::ExprList;

  // An operator whose expression has no parentheses around it.
  struct BareInfix {
    ast::Operator op = ast::Operator::None;
    SourceLoc loc;
    ExprId left;
    ExprId right;
    ExprId result;
  };

  // precedence.cpp
  void check_precedence(const BareInfix& whole, const BareInfix& left, const BareInfix& right);
  void check_test_precedence(const BareInfix& test, SourceLoc question);
  BareInfix infix_that_gave(ExprId value) const { return last_infix_.result == value ? last_infix_ : BareInfix(); }

  // parser.cpp
  const Token& token() const { return cursor_.token; }
  SourceLoc loc() const { return token().loc; }
  const Token& peek(uint32_t ahead = 1) const {
    return cursor_.place[std::min<std::ptrdiff_t>(ahead, last_token_ - cursor_.place)];
  }
  // Quicker than `peek`, where the file is known to go on.
  const Token& next_token() const { return cursor_.place[1]; }
  const Token& previous_token() const { return cursor_.place[-1]; }
  std::string_view text(const Token& spelled) const { return symbols_[spelled.text]; }
  Keyword keyword_of(const Token& word) const {
    return word.kind == TokenKind::Identifier ? keywords_[word.text.index].keyword : Keyword::None;
  }
  Keyword keyword() const { return keyword_of(token()); }
  bool at(TokenKind kind) const { return token().kind == kind; }
  bool at(Keyword word) const { return keyword() == word; }
  bool is_name(const Token& word) const { return word.kind == TokenKind::Identifier && may_be_name(keyword_of(word)); }
  // Gives the location of the token that it leaves.
  SourceLoc advance() {
    const SourceLoc left = loc();
    if (!at(TokenKind::End)) cursor_.token = *++cursor_.place;
    if (token().kind >= kFirstPragma) [[unlikely]]
      take_pragmas();
    return left;
  }
  template <typename Kind>
  bool accept(Kind kind) {
    if (!at(kind)) return false;
    advance();
    return true;
  }
  SourceLoc expect(TokenKind kind) {
    if (!at(kind)) fail_expecting(kind);
    return advance();
  }
  [[gnu::noinline]] void take_pragmas();
  void move_to(const Cursor& cursor);
  Symbol expect_name() {
    if (!is_name(token())) fail_expecting_name();
    const Symbol name = token().text;
    advance();
    return name;
  }
  void expect_semicolon(std::string_view after) {
    if (!accept(TokenKind::Semicolon)) report_no_semicolon(after);
  }
  [[gnu::noinline]] void report_no_semicolon(std::string_view after);
  [[noreturn]] void fail(std::string_view message);
  [[noreturn]] void fail_expecting(TokenKind kind);
  [[noreturn]] void fail_expecting_name();
  void reject_unusable_word();
  [[nodiscard]] ScopedValue<uint32_t> nest();
  void skip_brackets();

  // recovery.cpp
  void parse_until_brace(void (Parser::*parse_item)());
  // `read` reads what stands between a keyword or a function's name and the body. A fault there loses no body.
  template <typename Read>
  void parse_head(Read read) {
    const Token* const start = cursor_.place;
    try {
      read();
    } catch (const SyntaxError&) {
      if (!skip_to_body(start)) throw;
    }
  }
  bool skip_to_body(const Token* start);
  void recover(const Token* start);
  bool begins_next_item(const Token& word, const Token& start) const;
  size_t indentation(const Token& word) const;
  void resume_at(const Token* place);

  // names.cpp
  // Whether a name stands here with no `::` or `<` behind it, as most do.
  bool at_plain_name() const { return is_name(token()) && !may_prolong_name(next_token().kind); }
  const sema::Binding* find_used(Symbol name, SourceLoc where) {
    const sema::Binding* binding = scopes_.find(name, where);
    if (observer_ != nullptr) [[unlikely]]
      observer_->used(checker_, {.symbol = name, .loc = where, .binding = binding});
    return binding;
  }
  Name parse_name(bool is_type = false) {
    if (!at_plain_name()) return parse_any_name(is_type);
    const Token word = token();
    advance();
    return {.symbol = word.text, .loc = word.loc, .binding = find_used(word.text, word.loc)};
  }
  [[gnu::noinline]] Name parse_any_name(bool is_type);
  const PeekedName& peek_name();
  Name parse_declared_name();
  Name parse_member_name(ExprId object);
  Symbol parse_operator_name();
  void parse_template_arguments(Name& name);
  bool at_arguments_of_call() const;
  sema::Argument parse_template_argument();
  void close_angle();

  // specifiers.cpp
  bool at_modifier() { return at(Keyword::Modifier) || (at(Keyword::SoftModifier) && at_soft_modifier()); }
  bool at_soft_modifier();
  // A type that `(` follows does not count: it begins an expression.
  bool at_type() {
    if (!at(TokenKind::Identifier) && !at(TokenKind::ColonColon)) return false;
    return at(Keyword::None) ? at_type_name() : at_type_keyword();
  }
  bool at_type_name();
  [[gnu::noinline]] bool at_type_keyword();
  bool at_declaration();
  // Whether `(name)` begins that many tokens ahead.
  bool at_parenthesized_name(uint32_t ahead) {
    return (ahead == 0 ? token() : peek(ahead)).kind == TokenKind::LeftParen &&
           peek(ahead + 2).kind == TokenKind::RightParen && is_name(peek(ahead + 1));
  }
  bool at_parenthesized_declaration();
  void parse_modifiers(Declaration& declaration) {
    if (keyword() != Keyword::None || at(TokenKind::LeftBracket)) parse_any_modifiers(declaration);
  }
  void parse_any_modifiers(Declaration& declaration);
  // Gives whether a struct or enum is declared among them.
  bool parse_specifiers(Declaration& declaration);
  [[gnu::noinline]] bool parse_any_specifiers(Declaration& declaration);
  void modify_type(Declaration& declaration, SourceLoc start, bool defines_type);
  [[gnu::noinline]] void parse_late_modifiers(Declaration& declaration, SourceLoc start, bool defines_type);
  TypeId parse_simple_type();
  TypeId parse_type();
  TypeId parse_dimensions(TypeId element) { return at(TokenKind::LeftBracket) ? parse_array_of(element) : element; }
  TypeId parse_array_of(TypeId element);
  void reject_indirection();

  // annotations.cpp
  Attributes parse_attributes(Attributes earlier = {}) {
    return at(TokenKind::LeftBracket) ? parse_attribute_lists(earlier) : earlier;
  }
  Attributes parse_attribute_lists(Attributes earlier);
  void parse_attribute(bool in_double_brackets, SmallVector<sema::Attribute, 4>& attributes);
  void parse_annotations(Declaration& declaration) {
    if (at(TokenKind::Colon)) parse_annotation_list(declaration);
  }
  void parse_annotation_list(Declaration& declaration);
  void parse_trailing_attributes(Declaration& declaration);
  void parse_register(ast::Annotations& annotations);
  void parse_pack_offset(ast::Annotations& annotations);
  uint8_t parse_payload_stages();
  uint32_t number_after(size_t prefix_length, std::string_view what);
  void skip_effect_annotations();
  void skip_leading_shared();
  void skip_effect_value();
  void skip_effect_state();

  // declarations.cpp
  void parse_declaration();
  void parse_declarators(Declaration& declaration);
  // Gives whether a function's body ended the declaration.
  bool parse_declarator(Declaration& declaration, bool defines_type);
  [[gnu::noinline]] bool parse_any_declarator(Declaration& declaration, bool defines_type);
  bool parse_behind_name(Declaration& declaration, bool defines_type);
  bool at_initializer() const { return at(TokenKind::Equal) && keyword_of(next_token()) != Keyword::SamplerState; }
  [[gnu::noinline]] void parse_variable_details(Declaration& declaration);
  ast::VarId parse_variable(Declaration& declaration);
  void parse_function(Declaration& declaration);
  void parse_parameters(sema::Declarators& parameters);
  Declarator parse_parameter();
  [[gnu::noinline]] void parse_parameter_details(Declaration& parameter);
  TypeId parse_function_type(TypeId result);
  bool declare_by_function_type(Declaration& declaration);
  void parse_body(sema::DeclaredFunction function);
  void parse_namespace();
  void parse_using(Declaration& declaration);
  void parse_buffer(Declaration& declaration);
  void parse_assertion();
  void parse_template(Declaration& declaration);
  std::span<const sema::TemplateParameter> parse_template_parameters();
  sema::TemplateParameter parse_template_parameter();

  // records.cpp
  TypeId parse_record(const Declaration& outer);
  void parse_bases(Declaration& derived);
  void parse_delayed_bodies(size_t first);
  TypeId parse_enum();
  TypeId elaborated_type(const Name& name);

  // statements.cpp
  void parse_statement();
  // With `joins_header`, its locals may not redeclare those of the `if`, `switch` or loop header before it.
  void parse_block(bool joins_header = false);
  StmtId parse_substatement(Enclosing enclosing, bool joins_header = true);
  void ignore_attributes(Attributes attributes);
  bool at_empty_body() const;
  void check_loop_has_body(const Token* keyword);
  ExprId parse_header_value();
  void parse_if(Attributes attributes);
  ExprId parse_loop_condition(StmtId& opening);
  std::span<const StmtId> parse_loop_body(StmtId opening, bool joins_header);
  void parse_while(Attributes attributes);
  void parse_do(Attributes attributes);
  void parse_for(Attributes attributes);
  void parse_switch(Attributes attributes);
  void parse_labels();
  void parse_jump(StmtKind kind, bool is_allowed);
  void parse_simple_statement(Attributes attributes, bool is_loop_variable);
  void wrap_header(size_t mark, SourceLoc start);

  // expressions.cpp
  ExprId parse_expression();
  ExprId parse_assignment();
  [[gnu::noinline]] ExprId parse_assignment_to(ExprId left);
  ExprId parse_conditional(ExprId first_test);
  ExprId parse_binary(int lowest_precedence);
  [[gnu::noinline]] ExprId parse_infixes(ExprId left, int lowest_precedence);
  ExprId parse_unary();
  bool at_parenthesized_callee();
  ExprId parse_parenthesized();
  [[gnu::always_inline]] inline ExprId parse_postfix(ExprId value);
  [[gnu::noinline]] ExprId parse_postfixes(ExprId value);
  [[gnu::noinline]] ExprId parse_prefixed();
  ExprId parse_primary();
  ExprId parse_named_value();
  [[gnu::noinline]] ExprId parse_use_of(const Name& name);
  ExprId parse_construction(TypeId type, SourceLoc start);
  ExprId parse_string();
  ExprId parse_size_of();
  ExprId parse_initializer();
  void parse_list_elements(ExprList& elements);
  ExprList parse_arguments();
  void check_chain(uint32_t length);

  Context& context_;
  Diagnostics& diags_;
  Symbols& symbols_;
  Arena& arena_;
  const uint32_t version_;
  const Token* last_token_ = nullptr;
  const KeywordInfo* keywords_ = nullptr;  // By symbol.
  sema::Checker checker_;
  sema::Scopes& scopes_;
  sema::Observer* const observer_;

  Cursor cursor_;
  PeekedName peeked_;
  uint32_t depth_ = 0;
  bool greater_closes_ = false;  // Inside template arguments, and outside any brackets there.
  BareInfix last_infix_;
  // The last `else`, and the token behind its statement.
  SourceLoc last_else_;
  const Token* after_last_else_ = nullptr;
  bool in_record_ = false;
  Enclosing enclosing_;
  std::vector<DelayedBody> delayed_bodies_;
  std::unordered_map<uint32_t, FunctionType>& function_types_;
};

}  // namespace sheen::parse
