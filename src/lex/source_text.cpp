#include "lex/source_text.h"

#include <cstring>
#include <utility>

#include "base/unicode.h"

namespace sheen::lex {
namespace {

std::u16string utf16_units(std::string_view bytes, bool big_endian) {
  std::u16string units(bytes.size() / 2, 0);
  for (size_t i = 0; i < units.size(); ++i) {
    const auto first = static_cast<unsigned char>(bytes[2 * i]);
    const auto second = static_cast<unsigned char>(bytes[2 * i + 1]);
    units[i] = static_cast<char16_t>(big_endian ? first << 8 | second : second << 8 | first);
  }
  return units;
}

void unify_line_ends(std::string& text) {
  size_t kept = text.find('\r');
  if (kept == std::string::npos) return;
  for (size_t at = kept; at < text.size();) {
    at += text[at + 1] == '\n' ? 2 : 1;
    text[kept++] = '\n';
    const size_t next = std::min(text.find('\r', at), text.size());
    std::memmove(&text[kept], &text[at], next - at);
    kept += next - at;
    at = next;
  }
  text.resize(kept);
}

}  // namespace

SourceText::SourceText(std::string bytes) : bytes_(std::move(bytes)) {
  if (bytes_.starts_with("\xFF\xFE") || bytes_.starts_with("\xFE\xFF")) {
    std::optional<std::string> utf8 = to_utf8(utf16_units(bytes_, bytes_[0] == '\xFE'));
    if (!utf8) problem_ = "it has the mark of UTF-16 but is not valid UTF-16";
    bytes_ = std::move(utf8).value_or("");
  }
  if (bytes_.starts_with("\xEF\xBB\xBF")) bytes_.erase(0, 3);
  // Callers of the library often count a string's terminator in its size.
  while (!bytes_.empty() && bytes_.back() == '\0') bytes_.pop_back();
  unify_line_ends(bytes_);
  if (!bytes_.ends_with('\n')) bytes_ += '\n';
  bytes_.append(kPadding, '\0');
}

SourceText SourceText::unreadable(std::string problem) {
  SourceText result("");
  result.problem_ = std::move(problem);
  return result;
}

}  // namespace sheen::lex
