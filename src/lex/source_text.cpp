#include "lex/source_text.h"

#include <atomic>
#include <bit>
#include <cstring>
#include <utility>

#include "base/unicode.h"
#include "lex/scan.h"

namespace sheen::lex {
namespace {

constinit std::atomic<uint64_t> last_serial = 0;

std::u16string utf16_units(std::string_view bytes, bool big_endian) {
  std::u16string units(bytes.size() / 2, 0);
  for (size_t i = 0; i < units.size(); ++i) {
    const auto first = static_cast<unsigned char>(bytes[2 * i]);
    const auto second = static_cast<unsigned char>(bytes[2 * i + 1]);
    units[i] = static_cast<char16_t>(big_endian ? first << 8 | second : second << 8 | first);
  }
  return units;
}

// On Windows this is every file of every compile, so it moves whole blocks. Each "\r\n" moves the rest of its block
// once more. The text must be followed by padding.
std::string with_line_feeds(std::string_view text) {
  static_assert(kMarkedBytes <= SourceText::kPadding);
  std::string result(text.size() + SourceText::kSlack, '\0');
  char* const to = result.data();
  size_t dropped = 0;
  for (size_t block = 0; block < text.size(); block += kMarkedBytes) {
    std::memcpy(to + block - dropped, &text[block], kMarkedBytes);
    for (uint32_t returns = mark_bytes<'\r'>(&text[block]); returns != 0; returns &= returns - 1) {
      const size_t at = block + static_cast<size_t>(std::countr_zero(returns));
      const char* const next = text.data() + at + 1;
      if (*next == '\n') {
        std::memcpy(to + at - dropped++, next, kMarkedBytes);
      } else {
        to[at - dropped] = '\n';
      }
    }
  }
  result.resize(text.size() - dropped);
  return result;
}

}  // namespace

SourceText::SourceText(std::string bytes) : bytes_(std::move(bytes)), serial_(++last_serial) {
  if (bytes_.starts_with("\xFF\xFE") || bytes_.starts_with("\xFE\xFF")) {
    std::optional<std::string> utf8 = to_utf8(utf16_units(bytes_, bytes_[0] == '\xFE'));
    if (!utf8) problem_ = "it has the mark of UTF-16 but is not valid UTF-16";
    bytes_ = std::move(utf8).value_or("");
  }
  if (bytes_.starts_with("\xEF\xBB\xBF")) bytes_.erase(0, 3);
  // Callers of the library often count a string's terminator in its size.
  while (!bytes_.empty() && bytes_.back() == '\0') bytes_.pop_back();
  if (const size_t size = bytes_.size(); bytes_.find('\r') != std::string::npos)
    bytes_ = with_line_feeds({bytes_.append(kPadding, '\0').data(), size});
  if (!bytes_.ends_with('\n')) bytes_ += '\n';
  bytes_.append(kPadding, '\0');
}

SourceText SourceText::unreadable(std::string problem) {
  SourceText result("");
  result.problem_ = std::move(problem);
  return result;
}

SharedText copy_to_text(std::string_view bytes) {
  std::string copy;
  copy.reserve(bytes.size() + SourceText::kSlack);
  copy = bytes;
  return std::make_shared<const SourceText>(std::move(copy));
}

}  // namespace sheen::lex
