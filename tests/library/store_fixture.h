#pragma once

#include <fmt/core.h>

#include <string>

#include "driver/readers.h"
#include "driver/store.h"
#include "edited_project.h"

namespace sheen::testing {

inline constexpr size_t kMegabyte = 1 << 20;

// All that a caller can see of a compile.
struct Seen {
  bool succeeded = false;
  std::string messages;
  std::string object;
  Arguments files;
  Arguments asked_paths;

  bool operator==(const Seen&) const = default;
};

inline Seen compile(const Files& files, const Arguments& arguments, driver::Store* store) {
  Seen seen;
  const auto read_text = [&](const std::string& path) {
    seen.asked_paths.push_back(path);
    const auto found = files.find(path);
    return found != files.end() ? text_of(path, found->second, store) : nullptr;
  };
  driver::CallbackReader reader(read_text, [](const std::string& /*path*/) { return std::nullopt; });
  const driver::Invocation invocation = driver::parse_arguments(arguments);
  const driver::Result result =
      store != nullptr ? driver::compile(invocation, reader, *store) : driver::compile(invocation, reader);
  return {result.succeeded, result.messages, result.object, result.files, seen.asked_paths};
}

inline std::string describe(const Files& files, const Arguments& arguments) {
  std::string text;
  for (const std::string& argument : arguments) text += argument + ' ';
  for (const auto& [path, contents] : files) text += fmt::format("\n---- {}\n{}", path, contents);
  return text;
}

}  // namespace sheen::testing
