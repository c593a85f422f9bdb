#include "editor/shapes.h"

#include <algorithm>

namespace sheen::editor {
namespace {

using lex::TokenKind;

// How far back the start of a declaration or a call is sought.
constexpr size_t kMostWordsBack = 1024;

bool opens(TokenKind kind) {
  return kind == TokenKind::LeftParen || kind == TokenKind::LeftBracket || kind == TokenKind::LeftBrace;
}
bool closes(TokenKind kind) {
  return kind == TokenKind::RightParen || kind == TokenKind::RightBracket || kind == TokenKind::RightBrace;
}
bool divides_statements(TokenKind kind) {
  return kind == TokenKind::Semicolon || kind == TokenKind::LeftBrace || kind == TokenKind::RightBrace;
}

std::string_view without_blanks(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

// The comments and white space before a word, or behind the last.
Range gap_before(const Text& text, size_t index) {
  const std::span<const Word> words = text.words();
  return {index == 0 ? 0 : words[index - 1].range.end,
          index < words.size() ? words[index].range.begin : static_cast<uint32_t>(text.chars().size())};
}

size_t first_word_of(const Text& text, size_t name, Kind kind) {
  const std::span<const Word> words = text.words();
  size_t first = name;
  if (words[name].in_directive) {
    while (kind == Kind::Macro && first > 0 && !words[first].starts_line) --first;
    return first;
  }
  const bool is_listed = kind == Kind::Parameter || kind == Kind::Enumerator || kind == Kind::TypeParameter;
  for (int depth = 0; first > 0 && name - first < kMostWordsBack; --first) {
    const Word& word = words[first - 1];
    depth += int{closes(word.kind)} - int{opens(word.kind)};
    // A macro's call may stand above without a `;`.
    const bool is_apart = text[gap_before(text, first)].find("\n\n") != std::string_view::npos;
    if (word.in_directive || divides_statements(word.kind) || depth < 0 || is_apart ||
        (is_listed && depth == 0 && word.kind == TokenKind::Comma)) {
      break;
    }
  }
  return first;
}

size_t last_word_of(const Text& text, size_t name, Kind kind, std::span<const Range> inactive) {
  const std::span<const Word> words = text.words();
  size_t last = name;
  if (words[name].in_directive) {
    while (kind == Kind::Macro && last + 1 < words.size() && words[last + 1].in_directive &&
           !words[last + 1].starts_line)
      ++last;
    return last;
  }
  const bool is_value = kind == Kind::Variable || kind == Kind::Field || kind == Kind::Enumerator || kind == Kind::Type;
  auto skipped = std::ranges::lower_bound(inactive, words[name].range);
  int depth = 0;
  for (size_t next = name + 1; next < words.size(); ++next) {
    const Word& word = words[next];
    while (skipped != inactive.end() && skipped->end < word.range.begin) ++skipped;
    if (word.in_directive || (skipped != inactive.end() && skipped->holds(word.range))) continue;
    // Parentheses may be left open in a body that is being written, so there only braces count.
    const bool counts = is_value || divides_statements(word.kind);
    if (counts) depth += int{opens(word.kind)} - int{closes(word.kind)};
    if (depth < 0 || (depth == 0 && is_value && word.kind == TokenKind::Comma)) break;
    last = next;
    if (depth == 0 && divides_statements(word.kind)) break;
    if (is_value && word.kind == TokenKind::Semicolon) break;
  }
  return last;
}

// Empty for a line that only rules off a section.
std::string_view without_marks(std::string_view line) {
  line = without_blanks(line);
  if (line.ends_with("*/")) line.remove_suffix(2);
  line.remove_prefix(std::min(line.find_first_not_of("/*!<"), line.size()));
  line = without_blanks(line);
  return line.find_first_not_of("-=/*#") == std::string_view::npos ? "" : line;
}

// The comment lines that end a gap, with no empty line among them.
std::string last_paragraph(std::string_view gap) {
  std::string paragraph;
  bool in_block = false;
  for (size_t end = gap.find('\n'); end != std::string_view::npos; end = gap.find('\n')) {
    const std::string_view line = without_blanks(gap.substr(0, end));
    gap.remove_prefix(end + 1);
    if (line.empty() && !in_block) paragraph.clear();
    in_block = (in_block || line.starts_with("/*")) && line.find("*/") == std::string_view::npos;
    if (const std::string_view words = without_marks(line); !words.empty())
      paragraph.append(paragraph.empty() ? "" : "\n").append(words);
  }
  return paragraph;
}

// From the `>` behind a name's template arguments.
size_t name_before_arguments(std::span<const Word> words, size_t closing) {
  int depth = 0;
  for (size_t at = closing; at > 0 && closing - at < kMostWordsBack && !divides_statements(words[at].kind); --at) {
    depth += int{words[at].kind == TokenKind::Greater} - int{words[at].kind == TokenKind::Less};
    if (depth == 0) return at - 1;
  }
  return closing;
}

}  // namespace

Range extent_of(const Text& text, Range name, Kind kind, std::span<const Range> inactive) {
  const size_t index = text.word_index(name.begin);
  if (index == text.words().size() || !text.words()[index].range.holds(name)) return name;
  return {text.words()[first_word_of(text, index, kind)].range.begin,
          text.words()[last_word_of(text, index, kind, inactive)].range.end};
}

std::string comment_on(const Text& text, Range name, Kind kind) {
  const std::span<const Word> words = text.words();
  const size_t index = text.word_index(name.begin);
  if (index == words.size()) return {};
  const size_t first = first_word_of(text, index, kind);
  if (!words[first].starts_line) return {};

  size_t next_line = index + 1;
  while (next_line < words.size() && !words[next_line].starts_line) ++next_line;
  const std::string_view behind = text[gap_before(text, next_line)];
  const std::string beside(without_marks(behind.substr(0, behind.find('\n'))));

  std::string_view gap = text[gap_before(text, first)];
  if (first != 0) gap.remove_prefix(gap.find('\n') + 1);  // That much belongs to the line before.
  const std::string above = last_paragraph(gap);
  return above.empty() || beside.empty() ? above + beside : above + '\n' + beside;
}

bool is_in_comment_or_string(const Text& text, uint32_t offset) {
  const size_t index = text.word_index(offset);
  const Range gap = gap_before(text, index);
  if (offset > gap.end) return text.words()[index].kind == TokenKind::String;
  const std::string_view before = text[{gap.begin, offset}];
  for (size_t at = before.find('/'); at != std::string_view::npos; at = before.find('/', at + 1)) {
    at = before.substr(at, 2) == "/*" ? before.find("*/", at + 2) : before.find('\n', at);
    if (at == std::string_view::npos) return true;
    if (before[at] == '*') ++at;
  }
  return false;
}

std::vector<OpenCall> open_calls(const Text& text, uint32_t offset) {
  const std::span<const Word> words = text.words();
  std::vector<OpenCall> calls;
  const size_t end = text.word_index(offset);
  const bool in_directive =
      end > 0 && words[end - 1].in_directive && text.line_of(words[end - 1].range.end) == text.line_of(offset);
  uint32_t commas = 0;
  int depth = 0;
  for (size_t back = 1; back < std::min(end, kMostWordsBack); ++back) {
    const size_t at = end - back;
    const Word& word = words[at];
    if (word.in_directive != in_directive) continue;
    if (divides_statements(word.kind) || (in_directive && word.starts_line)) break;
    if (depth == 0 && word.kind == TokenKind::Comma) ++commas;
    depth += int{closes(word.kind)} - int{opens(word.kind)};
    if (depth >= 0) continue;
    const Word& callee =
        words[words[at - 1].kind == TokenKind::Greater ? name_before_arguments(words, at - 1) : at - 1];
    if (word.kind == TokenKind::LeftParen && callee.kind == TokenKind::Identifier)
      calls.push_back({callee.range, commas});
    depth = 0;
    commas = 0;
  }
  return calls;
}

}  // namespace sheen::editor
