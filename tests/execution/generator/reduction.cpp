#include "execution/generator/reduction.h"

#include <fmt/format.h>

#include <regex>
#include <sstream>
#include <vector>

namespace sheen::execution {
namespace {

using Lines = std::vector<std::string>;

std::string joined(const Lines& lines) { return fmt::format("{}\n", fmt::join(lines, "\n")); }

// One past the line that closes what this one opens.
size_t end_of_block(const Lines& lines, size_t start) {
  int depth = 0;
  size_t at = start;
  do {
    for (const char letter : lines[at++]) depth += letter == '{' ? 1 : letter == '}' ? -1 : 0;
  } while (depth > 0 && at < lines.size());
  return at;
}

// Without these, threads would race or read what nobody wrote.
bool is_needed(const std::string& line) {
  static const std::regex needed(R"(^//|^#|own = |Barrier|begin_thread|^  \S*\[(own|own % .|thread|thread \^ 1)\] = )");
  return std::regex_search(line, needed);
}

}  // namespace

std::string reduce(const std::string& source, const std::function<bool(const std::string&)>& still_fails) {
  Lines lines;
  std::istringstream stream(source);
  for (std::string line; std::getline(stream, line);) {
    if (!line.empty()) lines.push_back(line);
  }
  const auto attempt = [&](size_t start, size_t end, const Lines& instead) {
    Lines candidate = lines;
    candidate.insert(candidate.erase(candidate.begin() + start, candidate.begin() + end), instead.begin(),
                     instead.end());
    const bool holds = candidate != lines && still_fails(joined(candidate));
    if (holds) lines = candidate;
    return holds;
  };
  const std::regex assignment(R"(^( +[^(]*? [-+*^|&]?= ).*;$)");
  for (const bool simplifies : {false, true, false}) {
    for (size_t at = lines.size(); at-- > 0;) {
      const size_t end = end_of_block(lines, at);
      if (lines[at].find_first_not_of(' ') == lines[at].find('}')) continue;
      if (!is_needed(lines[at]) && attempt(at, end, {})) continue;
      if (end > at + 2 && lines[at].starts_with(' ')) attempt(at, end, Lines(&lines[at + 1], &lines[end - 1]));
      if (simplifies && end == at + 1) attempt(at, end, {std::regex_replace(lines[at], assignment, "$01thread;")});
    }
  }
  return joined(lines);
}

}  // namespace sheen::execution
