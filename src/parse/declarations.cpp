// Variables, functions, namespaces, constant buffers, aliases and template heads.

#include "parse/parser.h"
#include "sema/functions.h"
#include "sema/names.h"
#include "sema/records.h"
#include "sema/statements.h"
#include "sema/templates.h"
#include "sema/types.h"
#include "sema/variables.h"

namespace sheen::parse {
namespace {

// Among members, only fields may be without a name.
bool may_be_field(const Declaration& declaration) {
  return declaration.template_parameters.empty() && !declaration.modifiers.has(Modifier::Typedef) &&
         !declaration.modifiers.has(Modifier::Static);
}

// What the names of one declaration share. Each may add to it for itself.
struct Specifiers {
  sema::Modifiers modifiers;
  TypeId type;
  Attributes attributes;
};

Declaration next_declarator(const Declaration& previous, const Specifiers& shared) {
  return {.is_specialization = previous.is_specialization,
          .is_loop_variable = previous.is_loop_variable,
          .modifiers = shared.modifiers,
          .type = shared.type,
          .attributes = shared.attributes,
          .template_parameters = previous.template_parameters,
          .owner_parameters = previous.owner_parameters};
}

}  // namespace

void Parser::parse_declaration() {
  if (accept(TokenKind::Semicolon)) return;
  if (depth_ == 0) checker_.open.begin_top_level();
  const auto nested = nest();
  Declaration declaration{.attributes = parse_attributes()};
  if (at(Keyword::Modifier)) skip_leading_shared();
  switch (keyword()) {
    case Keyword::Namespace: parse_namespace(); break;
    case Keyword::Using: parse_using(declaration); break;
    case Keyword::CBuffer:
    case Keyword::TBuffer: parse_buffer(declaration); break;
    case Keyword::Template: parse_template(declaration); break;
    case Keyword::StaticAssert: parse_assertion(); break;
    case Keyword::Technique: skip_effect_state(); break;
    default: parse_declarators(declaration); break;
  }
}

void Parser::parse_declarators(Declaration& declaration) {
  constexpr Warning kMissingDeclarations{"missing-declarations"};
  const SourceLoc start = loc();
  const bool defines_type = parse_specifiers(declaration);
  if (accept(TokenKind::Semicolon)) {
    if (in_record_ && may_be_field(declaration) && sema::is_anonymous_record(checker_, declaration.type)) {
      declaration.name.loc = start;
      sema::end_variable(checker_, sema::begin_variable(checker_, declaration), declaration);
    }
    if (!defines_type) diags_.warn(kMissingDeclarations, start, "this declaration gives no name, so it has no effect");
    return;
  }
  const Specifiers shared{declaration.modifiers, declaration.type, declaration.attributes};
  while (!parse_declarator(declaration, defines_type)) {
    if (!accept(TokenKind::Comma)) return expect_semicolon("declaration");
    declaration = next_declarator(declaration, shared);
  }
}

bool Parser::parse_declarator(Declaration& declaration, bool defines_type) {
  if (!at_plain_name()) return parse_any_declarator(declaration, defines_type);
  declaration.name.symbol = token().text;
  declaration.name.loc = advance();
  return parse_behind_name(declaration, defines_type);
}

bool Parser::parse_any_declarator(Declaration& declaration, bool defines_type) {
  reject_indirection();
  const bool is_member = !scopes_.at.in_block && scopes_.at.scope->kind == sema::ScopeKind::Record;
  const bool is_parenthesized = at_parenthesized_name(0);
  if (is_parenthesized) advance();
  if (is_member && at(TokenKind::LeftParen))
    fail("a struct cannot have a constructor; write a static method that returns one");
  // A bit-field needs no name.
  const bool is_field = is_member && may_be_field(declaration);
  declaration.name = is_field && at(TokenKind::Colon) ? Name{.loc = loc()} : parse_declared_name();
  if (declaration.name.is_invalid) throw SyntaxError{};
  if (is_parenthesized) advance();
  std::optional<Guard> qualified;
  if (declaration.name.is_qualified()) {
    if (scopes_.at.in_block) fail("a qualified name cannot be declared inside a function");
    qualified.emplace(scopes_);
    sema::enter_qualifier(checker_, declaration.name);
  }
  return parse_behind_name(declaration, defines_type);
}

bool Parser::parse_behind_name(Declaration& declaration, bool defines_type) {
  if (declaration.modifiers.has(Modifier::Typedef)) {
    declaration.kind = DeclarationKind::Typedef;
    declaration.type =
        at(TokenKind::LeftParen) ? parse_function_type(declaration.type) : parse_dimensions(declaration.type);
    parse_trailing_attributes(declaration);
    sema::declare_typedef(checker_, declaration);
    return false;
  }
  if (!function_types_.empty() && declare_by_function_type(declaration)) return false;
  if (!at(TokenKind::LeftParen)) {
    parse_variable(declaration);
    return false;
  }
  if (defines_type) diags_.error(declaration.name.loc, "a type cannot be defined in the result type of a function");
  parse_function(declaration);
  return declaration.is_definition;
}

// All that may stand between a variable's name and its `=`.
void Parser::parse_variable_details(Declaration& declaration) {
  declaration.type = parse_dimensions(declaration.type);
  parse_trailing_attributes(declaration);
  parse_annotations(declaration);
  skip_effect_annotations();
  parse_annotations(declaration);
  if (at(TokenKind::Equal) && !at_initializer()) advance();
  if (at(Keyword::SamplerState) || at(TokenKind::LeftBrace)) skip_effect_state();
}

ast::VarId Parser::parse_variable(Declaration& declaration) {
  if (!at(TokenKind::Semicolon) && !at_initializer()) parse_variable_details(declaration);
  if (checker_.type(declaration.type).is_object(ObjectKind::Legacy)) skip_effect_value();
  declaration.is_definition = accept(TokenKind::Equal);
  const ast::VarId id = sema::begin_variable(checker_, declaration);
  if (declaration.is_definition) declaration.initializer = parse_initializer();
  sema::end_variable(checker_, id, declaration);
  return id;
}

void Parser::parse_parameters(sema::Declarators& parameters) {
  advance();
  if (at(Keyword::Void) && peek().kind == TokenKind::RightParen) advance();
  if (!at(TokenKind::RightParen)) {
    do {
      parameters.push_back(parse_parameter());
    } while (accept(TokenKind::Comma));
  }
  expect(TokenKind::RightParen);
}

// The rest of `typedef float Name(int);`.
TypeId Parser::parse_function_type(TypeId result) {
  sema::Declarators parameters;
  parse_parameters(parameters);
  const FunctionType signature{result, arena_.copy(parameters)};
  const TypeId type = sema::function_type(checker_);
  function_types_.emplace(type.index, signature);
  return type;
}

// `Name function;` is a prototype if `Name` is such a typedef, and that is all that one is good for.
bool Parser::declare_by_function_type(Declaration& declaration) {
  const auto found = function_types_.find(declaration.type.index);
  if (found == function_types_.end() || !(at(TokenKind::Semicolon) || at(TokenKind::Comma))) return false;
  declaration.kind = DeclarationKind::Function;
  declaration.type = found->second.result;
  declaration.parameters = found->second.parameters;
  sema::declare_function(checker_, declaration);
  return true;
}

void Parser::parse_function(Declaration& declaration) {
  declaration.kind = DeclarationKind::Function;
  sema::Declarators parameters;
  parse_head([&] {
    parse_parameters(parameters);
    declaration.type = parse_dimensions(declaration.type);
    if (at(Keyword::Modifier) && keywords_[token().text.index].modifier == Modifier::Const) {
      declaration.is_const_method = true;
      advance();
    }
    parse_annotations(declaration);
    skip_effect_annotations();
  });
  declaration.parameters = parameters;
  declaration.is_definition = at(TokenKind::LeftBrace);
  if (declaration.is_definition && scopes_.at.in_block) {
    diags_.error(loc(), "functions do not nest; define this one at the top level or in a struct");
    throw SyntaxError{.is_nested_function = true};
  }
  const sema::DeclaredFunction function = sema::declare_function(checker_, declaration);
  if (observer_ != nullptr) observer_->declared_function(declaration, function);
  declaration.parameters = {};
  if (!declaration.is_definition) return;
  if (!in_record_) {
    parse_body(function);
    return;
  }
  const DelayedBody delayed{function, scopes_.at.scope, cursor_};
  skip_brackets();
  delayed_bodies_.push_back(delayed);
}

Declarator Parser::parse_parameter() {
  Declaration parameter{.attributes = parse_attributes()};
  if (at(TokenKind::Ellipsis)) fail("a function has a fixed list of parameters, with no '...'");
  if (!at(TokenKind::Identifier) && !at(TokenKind::ColonColon)) fail("expected a parameter's type and name");
  parse_specifiers(parameter);
  if (is_name(token()) && (next_token().kind == TokenKind::Comma || next_token().kind == TokenKind::RightParen)) {
    parameter.name.symbol = token().text;
    parameter.name.loc = advance();
  } else {
    parse_parameter_details(parameter);
  }
  return parameter.declarator();
}

// All that may follow a parameter's type.
void Parser::parse_parameter_details(Declaration& parameter) {
  reject_indirection();
  parameter.name.loc = loc();
  const bool is_parenthesized = at_parenthesized_name(0);
  if (is_parenthesized) advance();
  if (at(TokenKind::Identifier)) parameter.name.symbol = expect_name();
  if (is_parenthesized) advance();
  parameter.type = parse_dimensions(parameter.type);
  parse_trailing_attributes(parameter);
  {
    const Guard guard(scopes_);
    scopes_.open_block();  // So that a colon begins no bit-field.
    parse_annotations(parameter);
  }
  skip_effect_annotations();
  if (accept(TokenKind::Equal)) parameter.initializer = parse_initializer();
}

void Parser::parse_body(sema::DeclaredFunction function) {
  const Guard guard(scopes_);
  const ScopedValue enclosing(enclosing_, {});
  const ScopedValue outside_record(in_record_, false);
  const ScopedValue closing(greater_closes_, false);
  const uint32_t earlier_errors = diags_.error_count();
  const size_t mark = checker_.statement_mark();
  sema::begin_body(checker_, function);
  const SourceLoc start = loc();
  SourceLoc end;  // Stays none unless the whole body is read and free of errors.
  if (observer_ != nullptr && observer_->skips_bodies) {
    skip_brackets();
  } else {
    advance();
    try {
      parse_until_brace(&Parser::parse_statement);
      if (diags_.error_count() == earlier_errors) end = loc();
      expect(TokenKind::RightBrace);
    } catch (const UnclosedBody&) {
      end = {};
    }
  }
  sema::end_body(checker_, function, sema::take_block(checker_, mark, start), end);
}

void Parser::parse_namespace() {
  if (scopes_.at.in_block || in_record_) fail("move this namespace out of the function or struct that holds it");
  advance();
  const SourceLoc start = loc();
  const Symbol name = at(TokenKind::LeftBrace) ? Symbol() : expect_name();
  if (accept(TokenKind::Equal)) {
    sema::alias_namespace(checker_, name, start, parse_name());
    expect_semicolon("namespace alias");
    return;
  }
  const Guard guard(scopes_);
  scopes_.enter(sema::open_namespace(checker_, name, start));
  std::optional<ScopedValue<uint32_t>> nested;
  for (nested.emplace(depth_, depth_); accept(TokenKind::ColonColon); ++depth_) {
    (void)nest();
    const SourceLoc inner = loc();
    scopes_.enter(sema::open_namespace(checker_, expect_name(), inner));
  }
  expect(TokenKind::LeftBrace);
  parse_until_brace(&Parser::parse_declaration);
  expect(TokenKind::RightBrace);
}

void Parser::parse_using(Declaration& declaration) {
  advance();
  if (accept(Keyword::Namespace)) {
    sema::use_namespace(checker_, parse_name());
  } else if (peek().kind == TokenKind::Equal || peek().kind == TokenKind::LeftBracket) {
    declaration.kind = DeclarationKind::Typedef;
    declaration.name.loc = loc();
    declaration.name.symbol = expect_name();
    declaration.attributes = parse_attributes(declaration.attributes);
    expect(TokenKind::Equal);
    declaration.type = parse_type();
    sema::declare_typedef(checker_, declaration);
  } else if (accept(Keyword::Typename)) {
    const Name name = parse_name(true);
    declaration.kind = DeclarationKind::Typedef;
    declaration.name = {.symbol = name.symbol, .loc = name.loc};
    declaration.type = sema::named_type(checker_, name);
    sema::declare_typedef(checker_, declaration);
  } else {
    sema::use_name(checker_, parse_name());
  }
  expect_semicolon("using declaration");
}

void Parser::parse_buffer(Declaration& declaration) {
  if (scopes_.at.in_block || in_record_) fail("move this buffer out of the function or struct that holds it");
  const bool is_texture_buffer = at(Keyword::TBuffer);
  advance();
  declaration.name.loc = loc();
  declaration.name.symbol = expect_name();
  parse_annotations(declaration);
  skip_effect_annotations();
  expect(TokenKind::LeftBrace);
  const ScopedValue buffer(scopes_.at.buffer, sema::declare_buffer(checker_, declaration, is_texture_buffer));
  parse_until_brace(&Parser::parse_declaration);
  sema::end_buffer(checker_, scopes_.at.buffer);
  expect(TokenKind::RightBrace);
}

void Parser::parse_assertion() {
  Declaration assertion{.kind = DeclarationKind::StaticAssert, .name = {.loc = advance()}};
  expect(TokenKind::LeftParen);
  assertion.initializer = parse_assignment();
  if (accept(TokenKind::Comma)) assertion.extra = parse_assignment();
  expect(TokenKind::RightParen);
  sema::check_assertion(checker_, assertion);
  expect_semicolon("static_assert");
}

void Parser::parse_template(Declaration& declaration) {
  if (scopes_.at.in_block) fail("move this template out of the function that holds it");
  const auto nested = nest();
  advance();
  if (!accept(TokenKind::Less)) {
    // An explicit instantiation. Instances are made wherever they are used, so it adds nothing.
    while (!at(TokenKind::Semicolon) && !at(TokenKind::End) && !at(TokenKind::LeftBrace)) advance();
    expect(TokenKind::Semicolon);
    return;
  }
  const Guard guard(scopes_);
  const std::span<const sema::TemplateParameter> parameters = parse_template_parameters();
  declaration.is_specialization = parameters.empty();
  declaration.owner_parameters = declaration.template_parameters;
  declaration.template_parameters = parameters;
  declaration.attributes = parse_attributes(declaration.attributes);
  if (at(Keyword::Template)) {
    parse_template(declaration);
  } else if (at(Keyword::Using)) {
    parse_using(declaration);
  } else {
    parse_declarators(declaration);
  }
}

// From behind the `<`. Leaves the position in their scope.
std::span<const sema::TemplateParameter> Parser::parse_template_parameters() {
  SmallVector<sema::TemplateParameter, 4> parameters;
  if (!at(TokenKind::Greater)) {
    sema::begin_template_parameters(checker_);
    do {
      parameters.push_back(parse_template_parameter());
      sema::declare_template_parameter(checker_, parameters.back(), static_cast<uint32_t>(parameters.size() - 1));
    } while (accept(TokenKind::Comma));
  }
  close_angle();
  return arena_.copy(parameters);
}

sema::TemplateParameter Parser::parse_template_parameter() {
  sema::TemplateParameter parameter{.is_template = accept(Keyword::Template)};
  if (parameter.is_template) {
    // Its own parameters are checked only through the uses of whatever it stands for.
    const auto nested = nest();
    const Guard guard(scopes_);
    expect(TokenKind::Less);
    parse_template_parameters();
    if (!at(Keyword::Class) && !at(Keyword::Typename)) fail("write 'class' before the name of this template");
  }
  // `typename T::type N` declares a value.
  const bool names_type = is_name(peek()) && (peek(2).kind == TokenKind::ColonColon || peek(2).kind == TokenKind::Less);
  if (at(Keyword::Class) || (at(Keyword::Typename) && !names_type)) {
    advance();
  } else {
    parameter.value_type = parse_type();
  }
  if (at(TokenKind::Ellipsis)) fail("a template has a fixed list of parameters, with no '...'");
  parameter.loc = loc();
  if (at(TokenKind::Identifier)) parameter.name = expect_name();
  if (accept(TokenKind::Equal)) parameter.default_argument = parse_template_argument();
  return parameter;
}

}  // namespace sheen::parse
