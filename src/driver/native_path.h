#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace sheen::driver {

// Outside Windows a path is any bytes, so nothing is converted there.
inline std::filesystem::path native_path(std::string_view utf8) {
#ifdef _WIN32
  return std::u8string(utf8.begin(), utf8.end());
#else
  return utf8;
#endif
}

inline std::string utf8_path(const std::filesystem::path& path) {
#ifdef _WIN32
  const std::u8string utf8 = path.generic_u8string();
  return {utf8.begin(), utf8.end()};
#else
  return path.native();
#endif
}

}  // namespace sheen::driver
