#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lex/source_text.h"
#include "lex/token.h"

namespace sheen::editor {

// In bytes, of a text in the form that the lexer reads.
struct Range {
  uint32_t begin = 0;
  uint32_t end = 0;

  auto operator<=>(const Range&) const = default;
  // A cursor belongs to the word on either side of it.
  bool touches(uint32_t offset) const { return begin <= offset && offset <= end; }
  bool holds(Range inner) const { return begin <= inner.begin && inner.end <= end; }
};

// A token as it is written, before preprocessing.
struct Word {
  lex::TokenKind kind = lex::TokenKind::End;
  bool starts_line = false;
  bool in_directive = false;
  Range range;
};

// One version of a file. It never changes, so threads share it.
class Text {
 public:
  Text(std::string path, lex::SourceText source) : path_(std::move(path)), source_(std::move(source)) {}

  // The same for every version, and for every way to spell the file's path.
  const std::string& path() const { return path_; }
  const lex::SourceText& source() const { return source_; }
  std::string_view chars() const { return source_.text(); }
  std::string_view operator[](Range range) const { return chars().substr(range.begin, range.end - range.begin); }

  // Lines count from zero. A line's range leaves out its line feed, and one past the last is empty.
  uint32_t line_of(uint32_t offset) const;
  Range line(uint32_t number) const;

  bool is_ascii() const;

  std::span<const Word> words() const;
  // The position of the first word that ends behind the offset, which is also how many do not.
  size_t word_index(uint32_t offset) const;
  // Of the word that holds this byte; else the empty range there.
  Range word_range(uint32_t offset) const;
  // The letters, digits and underscores on both sides of the offset.
  Range name_around(uint32_t offset) const;

 private:
  std::span<const uint32_t> line_starts() const;

  std::string path_;
  lex::SourceText source_;
  mutable std::once_flag has_lines_, has_words_;
  mutable std::vector<uint32_t> line_starts_;
  mutable bool is_ascii_ = false;  // Known with the lines.
  mutable std::vector<Word> words_;
};
using TextPtr = std::shared_ptr<const Text>;

struct Place {
  TextPtr text;  // Null for no place.
  Range range;

  explicit operator bool() const { return text != nullptr; }
  bool operator==(const Place&) const = default;
};

}  // namespace sheen::editor
