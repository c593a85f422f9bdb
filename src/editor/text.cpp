#include "editor/text.h"

#include <algorithm>

#include "base/context.h"
#include "base/warning_policy.h"
#include "lex/lexer.h"
#include "lex/scan.h"

namespace sheen::editor {
namespace {

void read_words(lex::Lexer& lexer, std::vector<Word>& words) {
  for (lex::Token token;;) {
    lexer.next(token);
    if (token.kind == lex::TokenKind::End) {
      if (!lexer.in_directive()) return;
      lexer.end_directive();
      continue;
    }
    if (token.kind == lex::TokenKind::Hash && token.starts_line) lexer.begin_directive();
    words.push_back({token.kind, token.starts_line, lexer.in_directive(), {token.loc.index, lexer.cursor_loc().index}});
  }
}

}  // namespace

std::span<const uint32_t> Text::line_starts() const {
  std::call_once(has_lines_, [&] {
    is_ascii_ = std::ranges::all_of(chars(), [](char byte) { return (byte & 0x80) == 0; });
    line_starts_.push_back(0);
    for (size_t at = chars().find('\n'); at != std::string_view::npos; at = chars().find('\n', at + 1))
      line_starts_.push_back(static_cast<uint32_t>(at + 1));
  });
  return line_starts_;
}

bool Text::is_ascii() const {
  line_starts();
  return is_ascii_;
}

uint32_t Text::line_of(uint32_t offset) const {
  const std::span<const uint32_t> starts = line_starts();
  return static_cast<uint32_t>(std::ranges::upper_bound(starts, offset) - starts.begin() - 1);
}

Range Text::line(uint32_t number) const {
  const std::span<const uint32_t> starts = line_starts();
  return number < starts.size() - 1 ? Range{starts[number], starts[number + 1] - 1}
                                    : Range{starts.back(), starts.back()};
}

std::span<const Word> Text::words() const {
  std::call_once(has_words_, [&] {
    const Options options;
    Arena arena;
    Symbols symbols(arena);
    Sources sources;
    WarningPolicy policy;
    Diagnostics diags(policy);
    diags.persist();
    Context context{options, arena, symbols, sources, diags};
    lex::Lexer lexer(context, chars(), SourceLoc(0));
    try {
      read_words(lexer, words_);
    } catch (const CompileAborted&) {
      return;  // At a zero byte, which the file's analysis reports.
    }
  });
  return words_;
}

size_t Text::word_index(uint32_t offset) const {
  const std::span<const Word> all = words();
  return static_cast<size_t>(
      std::partition_point(all.begin(), all.end(), [&](const Word& word) { return word.range.end <= offset; }) -
      all.begin());
}

Range Text::word_range(uint32_t offset) const {
  const size_t index = word_index(offset);
  return index < words().size() && words()[index].range.begin <= offset ? words()[index].range : Range{offset, offset};
}

Range Text::name_around(uint32_t offset) const {
  const std::string_view all = chars();
  Range range{offset, offset};
  while (range.begin > 0 && lex::is_word_byte(all[range.begin - 1])) --range.begin;
  while (range.end < all.size() && lex::is_word_byte(all[range.end])) ++range.end;
  return range;
}

}  // namespace sheen::editor
