#include "dxil/assembler/tokens.h"

#include <fmt/format.h>

#include <charconv>

#include "base/limits.h"

namespace sheen::dxil::assembly {
namespace {

bool is_decimal_digit(char c) { return c >= '0' && c <= '9'; }

// Whether all of the text is such a number.
template <typename Integer>
bool read_whole(std::string_view text, Integer& number, int base = 10) {
  const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), number, base);
  return problem == std::errc() && end == text.data() + text.size();
}

}  // namespace

TokenReader::TokenReader(std::string_view text, Diagnostics& diags) : text_(text), diags_(diags) {
  if (text.size() > limits::kFileBytes)
    fail({}, "the text is larger than the limit of {} MB", limits::kFileBytes >> 20);
  for (size_t at = 0; (at = text.find_first_not_of(" \t\r\n", at)) != std::string_view::npos;) {
    if (text[at] == ';') {
      at = text.find('\n', at);
    } else {
      tokens_.push_back(scan(uint32_t(at)));
      at += tokens_.back().size;
    }
  }
  tokens_.push_back({TokenKind::End, tokens_.empty() ? 0 : tokens_.back().offset + tokens_.back().size});
}

// A name is a run of its characters, or anything between quotes.
uint32_t TokenReader::end_of_name(uint32_t start) const {
  if (text_.substr(start).starts_with('"')) {
    const size_t quote = text_.find('"', start + 1);
    if (quote == std::string_view::npos) fail({.offset = start}, "this string never ends");
    return uint32_t(quote + 1);
  }
  uint32_t end = start;
  while (end < text_.size() && (bc::is_name_character(text_[end]) || text_[end] == '$' || text_[end] == '\\')) ++end;
  return end;
}

Token TokenReader::scan(uint32_t start) const {
  using enum TokenKind;
  const char first = text_[start];
  const char second = start + 1 < text_.size() ? text_[start + 1] : '\0';
  const auto up_to = [&](uint32_t end, TokenKind kind) { return Token{kind, start, end - start}; };
  if (const size_t sigil = std::string_view("%@#$!").find(first); sigil != std::string_view::npos) {
    constexpr TokenKind kKinds[] = {Local, Global, GroupNumber, Comdat, NodeName};
    const uint32_t end = first == '!' && second == '"' ? start + 1 : end_of_name(start + 1);
    if (end != start + 1) return up_to(end, first == '!' && is_decimal_digit(second) ? NodeNumber : kKinds[sigil]);
  }
  uint32_t end = end_of_name(start);
  if (end == start) return up_to(start + 1, Word);
  if (text_.substr(end).starts_with(':')) return up_to(end + 1, Label);
  if (first == '"') return up_to(end, String);
  if (!is_decimal_digit(first) && first != '-') return up_to(end, Word);
  if (text_.substr(end).starts_with('+')) end = end_of_name(end + 1);  // An exponent.
  return up_to(end, Number);
}

std::string TokenReader::name(Token token) const {
  std::string_view rest = text(token);
  if (token.kind == TokenKind::Label) {
    rest.remove_suffix(1);
  } else if (token.kind != TokenKind::String) {
    rest.remove_prefix(1);
  }
  if (rest.starts_with('"')) rest = rest.substr(1, rest.size() - 2);
  std::string plain;
  for (size_t escape = 0; (escape = rest.find('\\')) != std::string_view::npos;) {
    plain += rest.substr(0, escape);
    rest.remove_prefix(escape + 1);
    uint8_t byte = 0;
    const bool is_hex = rest.size() >= 2 && read_whole(rest.substr(0, 2), byte, 16);
    plain += is_hex ? char(byte) : '\\';
    rest.remove_prefix(is_hex ? 2 : size_t{rest.starts_with('\\')});
  }
  return plain.append(rest);
}

std::string TokenReader::quote(Token token) const {
  constexpr size_t kShownBytes = 80;
  if (token.kind == TokenKind::End) return "the end of the text";
  std::string shown(text(token).substr(0, kShownBytes));
  std::ranges::replace_if(
      shown, [](char c) { return c < ' ' || c > '~'; }, '?');
  return fmt::format("'{}{}'", shown, token.size > kShownBytes ? "..." : "");
}

bool TokenReader::accept(std::string_view word) {
  if (!is(word)) return false;
  take();
  return true;
}

bool TokenReader::accept_any(std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view word) { return accept(word); });
}

std::optional<uint32_t> TokenReader::accept_keyword(bc::Keywords keywords) {
  const std::optional<uint32_t> number = is(TokenKind::Word) ? bc::number_for(keywords, text(peek())) : std::nullopt;
  if (number) take();
  return number;
}

void TokenReader::expect(std::string_view word) {
  if (!accept(word)) fail_expecting(fmt::format("'{}'", word));
}

Token TokenReader::expect(TokenKind kind, std::string_view what) {
  if (!is(kind)) fail_expecting(what);
  return take();
}

uint32_t TokenReader::expect_keyword(bc::Keywords keywords, std::string_view what) {
  const std::optional<uint32_t> number = accept_keyword(keywords);
  if (!number) fail_expecting(what);
  return *number;
}

uint64_t TokenReader::take_unsigned(uint64_t most) {
  uint64_t number = 0;
  if (!read_whole(text(peek()), number) || number > most)
    fail_expecting(fmt::format("a whole number from 0 to {}", most));
  take();
  return number;
}

uint64_t TokenReader::take_integer() {
  int64_t signed_number = 0;
  uint64_t number = 0;
  if (read_whole(text(peek()), signed_number)) {
    number = uint64_t(signed_number);
  } else if (!read_whole(text(peek()), number)) {
    fail_expecting("an integer of at most 64 bits");
  }
  take();
  return number;
}

void TokenReader::fail_quoting(Token token, std::string_view text) const {
  fail(token, "{}", fmt::format(fmt::runtime(text), quote(token)));
}

void TokenReader::fail_expecting(std::string_view what) const {
  fail(peek(), "expected {}, not {}", what, quote(peek()));
}

TokenReader::Level::Level(TokenReader& in, uint32_t limit) : in_(in) {
  if (++in.depth_ > limit) in.fail(in.peek(), "this lies deeper than the limit of {} levels", limit);
}

}  // namespace sheen::dxil::assembly
