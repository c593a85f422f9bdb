#pragma once

#include <string_view>

namespace sheen {

// The folder that holds `path`, with its final slash; empty for a bare name.
constexpr std::string_view folder_of(std::string_view path) {
  while (!path.empty() && path.back() != '/' && path.back() != '\\') path.remove_suffix(1);
  return path;
}

}  // namespace sheen
