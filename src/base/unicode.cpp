#include "base/unicode.h"

#include <filesystem>
#include <system_error>
#include <type_traits>

namespace sheen {
namespace {

// `path` is the standard library's one converter that is neither deprecated nor tied to the locale.
using WideText = std::conditional_t<sizeof(wchar_t) == sizeof(char16_t), std::u16string, std::u32string>;

template <typename Text>
std::optional<std::string> encode(const Text& text) {
  try {
    const std::u8string utf8 = std::filesystem::path(text).u8string();
    return std::string(utf8.begin(), utf8.end());
  } catch (const std::system_error&) {
    return std::nullopt;
  }
}

}  // namespace

std::optional<std::string> to_utf8(std::u16string_view text) { return encode(text); }

std::optional<std::string> to_utf8(std::wstring_view text) { return encode(WideText(text.begin(), text.end())); }

std::optional<std::wstring> to_wide(std::string_view utf8) {
  try {
    const WideText wide = std::filesystem::path(std::u8string(utf8.begin(), utf8.end())).string<WideText::value_type>();
    return std::wstring(wide.begin(), wide.end());
  } catch (const std::system_error&) {
    return std::nullopt;
  }
}

}  // namespace sheen
