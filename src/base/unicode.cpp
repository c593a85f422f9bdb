#include "base/unicode.h"

#include <locale>
#include <type_traits>

namespace sheen {
namespace {

using WideUnit = std::conditional_t<sizeof(wchar_t) == sizeof(char16_t), char16_t, char32_t>;

// The standard library's converter between UTF-8 and wider units. It does not depend on the locale.
template <typename Unit>
struct Converter : std::codecvt<Unit, char8_t, std::mbstate_t> {};

// `step` is the converter's `in` or `out`, and no unit of `text` becomes more than `growth`.
template <typename Result, typename Wide, typename From, typename To, typename Step>
std::optional<Result> convert(std::basic_string_view<From> text, size_t growth, Step step) {
  std::basic_string<To> units(growth * text.size(), 0);
  std::mbstate_t state{};
  const From* read = text.data();
  To* written = units.data();
  const auto outcome =
      (Converter<Wide>().*step)(state, read, read + text.size(), read, written, written + units.size(), written);
  if (outcome == std::codecvt_base::error || read != text.data() + text.size()) return std::nullopt;
  return Result(units.data(), written);
}

template <typename Unit>
std::optional<std::string> encode(std::basic_string_view<Unit> text) {
  return convert<std::string, Unit, Unit, char8_t>(text, 4, &Converter<Unit>::out);
}

}  // namespace

std::optional<std::string> to_utf8(std::u16string_view text) { return encode(text); }

std::optional<std::string> to_utf8(std::wstring_view text) {
  return encode<WideUnit>(std::basic_string<WideUnit>(text.begin(), text.end()));
}

std::optional<std::wstring> to_wide(std::string_view utf8) {
  return convert<std::wstring, WideUnit, char8_t, WideUnit>(std::u8string(utf8.begin(), utf8.end()), 1,
                                                            &Converter<WideUnit>::in);
}

}  // namespace sheen
