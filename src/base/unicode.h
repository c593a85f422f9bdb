#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sheen {

// Each gives none if its input is not valid.
std::optional<std::string> to_utf8(std::u16string_view text);
std::optional<std::string> to_utf8(std::wstring_view text);
std::optional<std::wstring> to_wide(std::string_view utf8);

}  // namespace sheen
