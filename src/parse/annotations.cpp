// Attributes, and what follows a colon in a declarator: semantics, registers, offsets and payload qualifiers.

#include <algorithm>
#include <charconv>

#include "base/limits.h"
#include "base/spelling.h"
#include "parse/parser.h"
#include "sema/casts.h"
#include "sema/expressions.h"
#include "sema/names.h"
#include "sema/types.h"

namespace sheen::parse {
namespace {

constexpr Warning kUnknownAttributes{"unknown-attributes"};
constexpr Warning kPackOffsetOverride{"packoffset-override"};
constexpr Warning kEffectsSyntax{"effects-syntax"};

char lower(char letter) { return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter; }

bool is_space(std::string_view word) { return word.size() > 5 && equal_ignoring_case(word.substr(0, 5), "space"); }

void check_target_index(Diagnostics& diags, const ast::Annotations& annotations) {
  constexpr std::string_view kTarget = "SV_Target";
  const std::string_view semantic = annotations.semantic;
  if (!equal_ignoring_case(semantic.substr(0, kTarget.size()), kTarget)) return;
  uint64_t index = 0;
  std::from_chars(semantic.data() + kTarget.size(), semantic.data() + semantic.size(), index);
  if (index > 7)
    diags.error(annotations.semantic_loc, "'{}' is out of range: render targets are numbered 0 to 7", semantic);
}

// A profile is written `ps` or `ps_5_0`.
bool is_profile(std::string_view word) {
  constexpr std::string_view kStages[] = {"ps", "vs", "gs", "hs", "ds", "cs", "ms", "as", "lib"};
  return std::ranges::count(kStages, word.substr(0, word.find('_'))) != 0;
}

}  // namespace

Attributes Parser::parse_attribute_lists(Attributes earlier) {
  SmallVector<sema::Attribute, 4> attributes(earlier);
  while (accept(TokenKind::LeftBracket)) {
    const bool is_double = accept(TokenKind::LeftBracket);
    while (!at(TokenKind::RightBracket)) {
      // In double brackets, DXC takes any number of commas between attributes, or none.
      if (is_double && accept(TokenKind::Comma)) continue;
      parse_attribute(is_double, attributes);
      if (!accept(TokenKind::Comma) && !(is_double && at(TokenKind::Identifier))) break;
    }
    if (is_double) expect(TokenKind::RightBracket);
    expect(TokenKind::RightBracket);
  }
  return arena_.copy(attributes);
}

void Parser::parse_attribute(bool in_double_brackets, SmallVector<sema::Attribute, 4>& attributes) {
  const SourceLoc start = loc();
  std::string_view space;
  if (peek().kind == TokenKind::ColonColon) {
    space = symbols_[expect_name()];
    advance();
  }
  if (!at(TokenKind::Identifier)) fail("expected the name of an attribute");
  const std::string_view name = text(token());
  if (observer_ != nullptr) observer_->used_attribute(space, token().text, loc());
  advance();
  const sema::AttributeRule* rule = sema::find_attribute(space, name);
  if (rule != nullptr && !space.empty() && !in_double_brackets) {
    diags_.error(start, "write this attribute in double brackets, as in [[{}::{}]]", space, name);
  }
  if (rule == nullptr) {
    diags_.warn(kUnknownAttributes, start, "'{}' is no known attribute and has no effect", name);
  } else if (rule->needs_exact_case() && name != rule->name) {
    diags_.warn(kUnknownAttributes, start, "'{}' has no effect; write '{}'", name, rule->name);
    rule = nullptr;
  }
  if (rule == nullptr || rule->kind == sema::AttributeKind::Ignored) {
    if (at(TokenKind::LeftParen)) skip_brackets();
    return;
  }
  ExprList arguments;
  if (rule->is(sema::NodeAttribute::MaxRecordsSharedWith) && accept(TokenKind::LeftParen)) {
    // It names a parameter that may come later, so the name is kept as a string.
    arguments.push_back(checker_.add(
        {.kind = ast::ExprKind::String, .type = checker_.string_type, .loc = loc(), .payload = expect_name().index}));
    expect(TokenKind::RightParen);
  } else if (at(TokenKind::LeftParen)) {
    arguments = parse_arguments();
  }
  attributes.push_back({rule, start, arena_.copy(arguments)});
}

// Those that follow a declared name.
void Parser::parse_trailing_attributes(Declaration& declaration) {
  if (!at(TokenKind::LeftBracket)) return;
  declaration.attributes = parse_attributes(declaration.attributes);
  const sema::Modifiers added = sema::modifiers_among(declaration.attributes).without(declaration.modifiers);
  declaration.modifiers = declaration.modifiers | added;
  if (added.has(sema::kTypeModifiers))
    declaration.type = sema::modified_type(checker_, declaration.type, added, declaration.name.loc);
}

void Parser::parse_annotation_list(Declaration& declaration) {
  ast::Annotations& annotations = *arena_.make(*declaration.annotations);
  declaration.annotations = &annotations;
  const bool is_field = !scopes_.at.in_block && scopes_.at.scope->kind == sema::ScopeKind::Record;
  while (accept(TokenKind::Colon)) {
    const bool is_call = peek().kind == TokenKind::LeftParen;
    if (at(Keyword::Register)) {
      parse_register(annotations);
    } else if (at(Keyword::PackOffset)) {
      parse_pack_offset(annotations);
    } else if (is_call && (text(token()) == "read" || text(token()) == "write")) {
      std::optional<uint8_t>& stages = text(token()) == "read" ? annotations.payload_read : annotations.payload_write;
      if (stages) diags_.error(loc(), "list all the stages in one '{}(...)'", text(token()));
      stages = parse_payload_stages();
    } else if (is_field && (!is_name(token()) || is_call || sema::names_constant(checker_, token().text))) {
      const ScopedValue closing(greater_closes_, false);
      declaration.extra = parse_conditional(parse_binary(1));
    } else {
      annotations.semantic_loc = loc();
      const Symbol semantic = expect_name();
      annotations.semantic = symbols_[semantic];
      if (observer_ != nullptr) observer_->used_semantic(semantic, annotations.semantic_loc);
      check_target_index(diags_, annotations);
      if (is_call) fail("a semantic has no arguments; after ':' only 'register' and 'packoffset' take them");
    }
  }
}

// The number that ends the identifier at the cursor.
uint32_t Parser::number_after(size_t prefix_length, std::string_view what) {
  const std::string_view digits = text(token()).substr(prefix_length);
  uint32_t number = 0;
  const auto [end, status] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (!digits.empty() && (status != std::errc() || end != digits.data() + digits.size())) {
    diags_.error(loc(), "write the {}'s number in decimal digits, straight after its letters", what);
  }
  advance();
  return number;
}

void Parser::parse_register(ast::Annotations& annotations) {
  ast::Register added{.loc = advance()};
  expect(TokenKind::LeftParen);
  if (!at(TokenKind::Identifier)) fail("expected a register");
  if (is_profile(text(token()))) {
    added.profile = token().text;
    advance();
    expect(TokenKind::Comma);
    if (!at(TokenKind::Identifier)) fail("expected a register");
  }
  if (!is_space(text(token()))) {
    added.register_class = lower(text(token()).front());
    if (std::string_view("bcistu").find(added.register_class) == std::string_view::npos) {
      fail(
          "a register begins with its class: 'b' for constant buffers, 't' for read-only resources, 'u' for writable "
          "ones, 's' for samplers, or 'c' for uniforms");
    }
    added.number = number_after(1, "register");
    // DXC checks the offset in `register(t3[2])`, and binds t3.
    if (accept(TokenKind::LeftBracket)) {
      sema::constant_integer(checker_, sema::cast(checker_, checker_.int_type(), parse_expression(), added.loc),
                             "register offset");
      expect(TokenKind::RightBracket);
    }
  }
  if (added.register_class == 0 || accept(TokenKind::Comma)) {
    if (!at(TokenKind::Identifier) || !is_space(text(token()))) fail("write the register space as in 'space1'");
    added.space = number_after(5, "space");
  }
  expect(TokenKind::RightParen);

  const auto conflicts = [&](const ast::Register& earlier) {
    return earlier.register_class == added.register_class && earlier.number != added.number &&
           (!earlier.profile || !added.profile || earlier.profile == added.profile);
  };
  if (std::ranges::any_of(annotations.registers, conflicts)) {
    diags_.error(added.loc, "this declaration already has another register");
  }
  if (annotations.registers.size() >= limits::kNesting) {
    diags_.fatal(added.loc, "the declaration has more registers than the limit of {}", limits::kNesting);
  }
  SmallVector<ast::Register, 4> registers(annotations.registers);
  registers.push_back(added);
  annotations.registers = arena_.copy(registers);
}

void Parser::parse_pack_offset(ast::Annotations& annotations) {
  const SourceLoc start = advance();
  expect(TokenKind::LeftParen);
  if (!at(TokenKind::Identifier) || lower(text(token()).front()) != 'c') fail("expected a register such as 'c0'");
  uint32_t offset = number_after(1, "register") * 16;
  if (accept(TokenKind::Dot)) {
    const size_t component = text(token()).size() == 1 ? std::string_view("xyzwrgba").find(text(token())) : 8;
    if (component >= 8) fail("one component must follow the dot, as in packoffset(c1.y)");
    offset += static_cast<uint32_t>(component % 4 * 4);
    advance();
  }
  expect(TokenKind::RightParen);
  if (!scopes_.at.buffer || scopes_.at.in_block || in_record_) {
    diags_.error(start,
                 "packoffset places members of a cbuffer or tbuffer; move the variable into one, or use register(cN)");
  }
  if (annotations.pack_offset) diags_.warn(kPackOffsetOverride, start, "this packoffset replaces the one before it");
  annotations.pack_offset = offset;
}

uint8_t Parser::parse_payload_stages() {
  constexpr std::string_view kStages[] = {"caller", "closesthit", "miss", "anyhit"};
  advance();
  expect(TokenKind::LeftParen);
  unsigned stages = 0;
  while (!at(TokenKind::RightParen)) {
    const auto* found = std::find(std::begin(kStages), std::end(kStages), text(token()));
    if (found == std::end(kStages)) fail("expected 'caller', 'closesthit', 'miss' or 'anyhit'");
    stages |= 1U << (found - kStages);
    advance();
    if (!accept(TokenKind::Comma)) break;
  }
  expect(TokenKind::RightParen);
  return static_cast<uint8_t>(stages);
}

void Parser::skip_effect_annotations() {
  if (!at(TokenKind::Less)) return;
  diags_.warn(kEffectsSyntax, loc(), "the text in '<>' is skipped, since annotations belong to the effects framework");
  // Each annotation ends in a semicolon, so any other `>` is an operator.
  advance();
  for (bool may_close = true; !may_close || !accept(TokenKind::Greater);) {
    may_close = at(TokenKind::Semicolon);
    if (at(TokenKind::End)) fail_expecting(TokenKind::Greater);
    if (at(TokenKind::LeftParen) || at(TokenKind::LeftBrace)) {
      skip_brackets();
    } else {
      advance();
    }
  }
}

// It once shared a global among effects. DXC drops the word from the start of any declaration but a member's.
void Parser::skip_leading_shared() {
  if (keywords_[token().text.index].modifier == Modifier::Shared && scopes_.at.scope->kind != sema::ScopeKind::Record)
    advance();
}

// As in `VertexShader shader = CompileShader(vs_4_0, main());`.
void Parser::skip_effect_value() {
  if (!at(TokenKind::Equal)) return;
  diags_.warn(kEffectsSyntax, loc(), "this value is skipped, since it belongs to the effects framework");
  while (!is_any_of<TokenKind::Semicolon, TokenKind::Comma, TokenKind::RightBrace, TokenKind::End>(token().kind)) {
    if (at(TokenKind::LeftParen) || at(TokenKind::LeftBrace)) {
      skip_brackets();
    } else {
      advance();
    }
  }
}

// A technique, a `sampler_state` or a block of states.
void Parser::skip_effect_state() {
  const std::string_view what = at(Keyword::Technique)      ? "technique"
                                : at(Keyword::SamplerState) ? "sampler_state assignment"
                                                            : "state block";
  diags_.warn(kEffectsSyntax, loc(), "this {} is skipped, since it belongs to the effects framework", what);
  while (at(TokenKind::Identifier)) advance();
  skip_effect_annotations();
  if (!at(TokenKind::LeftBrace)) fail_expecting(TokenKind::LeftBrace);
  skip_brackets();
}

}  // namespace sheen::parse
