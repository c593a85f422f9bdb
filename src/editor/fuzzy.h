#pragma once

#include <algorithm>
#include <optional>
#include <string_view>

namespace sheen::editor {

// How well a name suits what has been typed. Less is better.
enum class Fit : uint8_t { Prefix, Scattered, Inside };

// None unless the name has all the typed letters in order, in either case.
inline std::optional<Fit> fit_of(std::string_view typed, std::string_view name) {
  const auto same = [](char a, char b) { return (a | 0x20) == (b | 0x20); };
  size_t matched = 0;
  for (size_t at = 0; at < name.size() && matched < typed.size(); ++at)
    matched += same(name[at], typed[matched]) ? 1 : 0;
  if (matched != typed.size()) return std::nullopt;
  if (std::equal(typed.begin(), typed.end(), name.begin(), same)) return Fit::Prefix;
  return same(typed[0], name[0]) ? Fit::Scattered : Fit::Inside;
}

}  // namespace sheen::editor
