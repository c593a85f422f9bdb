#include "driver/response_files.h"

#include <fmt/core.h>

#include <utility>

#include "driver/files.h"
#include "lex/source_text.h"

namespace sheen::driver {

std::vector<std::string> split_arguments(std::string_view text) {
  std::vector<std::string> arguments;
  bool is_quoted = false;
  bool is_open = false;
  for (size_t at = 0; at < text.size(); ++at) {
    if (!is_quoted && std::string_view(" \t\r\n").find(text[at]) != std::string_view::npos) {
      is_open = false;
      continue;
    }
    if (!std::exchange(is_open, true)) arguments.emplace_back();
    if (text[at] == '"') {
      is_quoted = !is_quoted;
    } else if (text[at] == '\\') {
      // As on Windows, backslashes before a quote are halved, and an odd one keeps the quote.
      const size_t end = std::min(text.find_first_not_of('\\', at), text.size());
      const bool ends_in_quote = end < text.size() && text[end] == '"';
      arguments.back().append(ends_in_quote ? (end - at) / 2 : end - at, '\\');
      const bool keeps_quote = ends_in_quote && (end - at) % 2 == 1;
      if (keeps_quote) arguments.back() += '"';
      at = keeps_quote ? end : end - 1;
    } else {
      arguments.back() += text[at];
    }
  }
  return arguments;
}

std::optional<std::string> expand_response_files(std::vector<std::string>& arguments, const FileObserver& on_read) {
  constexpr int kMostFiles = 256;
  int files = 0;
  for (auto at = arguments.begin(); at != arguments.end();) {
    if (!at->starts_with('@')) {
      ++at;
      continue;
    }
    const std::string path = at->substr(1);
    if (++files > kMostFiles)
      return fmt::format("more than {} response files; does '{}' name itself?", kMostFiles, path);
    FileContents file = read_file(path);
    if (on_read) on_read(path, file.bytes);
    const lex::SourceText source(std::move(file.bytes));
    const std::string_view problem = file.problem.empty() ? source.problem() : file.problem;
    if (!problem.empty()) return fmt::format("cannot read the response file '{}': {}", path, problem);
    const std::vector<std::string> inner = split_arguments(source.text());
    at = arguments.insert(arguments.erase(at), inner.begin(), inner.end());
  }
  return std::nullopt;
}

}  // namespace sheen::driver
