#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace sheen::lex {

// A file's text in the one form that the lexer reads: no byte-order mark, and every line ending in '\n'.
class SourceText {
 public:
  // This many zero bytes follow the text, so that the lexer can read whole blocks.
  static constexpr size_t kPadding = 32;
  // What to reserve beyond a file's size, so that its bytes are not copied.
  static constexpr size_t kSlack = kPadding + 1;

  explicit SourceText(std::string bytes);
  static SourceText unreadable(std::string problem);

  std::string_view text() const { return {bytes_.data(), bytes_.size() - kPadding}; }
  // Why the file cannot be compiled, or empty.
  std::string_view problem() const { return problem_; }
  // Only its copies have the same, in all the life of the process. Never zero.
  uint64_t serial() const { return serial_; }

 private:
  std::string bytes_;
  std::string problem_;
  uint64_t serial_;
};

using SharedText = std::shared_ptr<const SourceText>;

SharedText copy_to_text(std::string_view bytes);

// Gives the preprocessor its files.
class FileReader {
 public:
  virtual ~FileReader() = default;
  // Null if there is no such file. Two paths to one file give one object, which lives as long as the reader.
  virtual const SourceText* read(const std::string& path) = 0;
  // For a file that is not text. None if it cannot be read.
  virtual std::optional<std::string> read_bytes(const std::string& /*path*/) { return std::nullopt; }
  // A file whose path differs from a missing one only in letter case, or empty.
  virtual std::string find_ignoring_case(const std::string& /*path*/) { return {}; }
};

}  // namespace sheen::lex
