#include "editor/problems.h"

#include <fmt/core.h>

#include <algorithm>

#include "driver/files.h"

namespace sheen::editor {
namespace {

// Where in the file to show an error that lies in another: at the macro, the note or the #include that leads to it.
FileOffset lead_to(FileId file, SourceLoc loc, std::span<const Diagnostic> notes, const Sources& sources) {
  for (SourceLoc at = loc; Sources::is_in_macro(at); at = sources.origin(at).use) {
    if (const FileOffset written = sources.offset_of(sources.origin(at).spelling); written.file == file) return written;
  }
  for (const Diagnostic& note : notes) {
    // The notes on a call that fits no overload point at functions which are not at fault.
    const FileOffset at = sources.offset_of(note.loc);
    if (at.file == file && sources.comes_before(loc, note.loc)) return at;
  }
  for (SourceLoc at = sources.included_at(loc); at; at = sources.included_at(at)) {
    if (sources.offset_of(at).file == file) return sources.offset_of(at);
  }
  return {};
}

void add_notes(Problem& problem, const Diagnostic& message, std::span<const Diagnostic> notes, const Locator& locator,
               const Symbols& symbols) {
  constexpr size_t kMostMacros = 8;
  const Sources& sources = locator.sources();
  const auto add = [&](SourceLoc loc, std::string text) {
    if (const Place place = locator.token_at(sources.offset_of(loc))) problem.notes.push_back({place, std::move(text)});
  };
  SourceLoc at = message.loc;
  for (size_t depth = 0; Sources::is_in_macro(at) && depth < kMostMacros; ++depth, at = sources.origin(at).use)
    add(sources.origin(at).spelling, fmt::format("in macro '{}'", symbols[sources.origin(at).macro]));
  for (const Diagnostic& note : notes) add(note.loc ? note.loc : message.loc, note.text);
}

std::optional<Problem> problem_of(FileId file, const Diagnostic& message, std::span<const Diagnostic> notes,
                                  const Locator& locator, const Symbols& symbols) {
  const Sources& sources = locator.sources();
  Problem problem{
      .severity = message.severity, .text = message.text, .warning_name = std::string(message.warning_name)};
  FileOffset shown = sources.offset_of(message.loc);
  const Place place = locator.token_at(shown);
  if (!shown.file || (!place && !sources.included_at(message.loc))) {
    // It concerns the options, and so the shader's own file.
    if (file.index != 0) return std::nullopt;
    shown = {file, 0};
  } else if (shown.file != file) {
    shown = message.severity == Severity::Error ? lead_to(file, message.loc, notes, sources) : FileOffset();
    if (!shown.file) return std::nullopt;
    const std::string_view path = sources[sources.offset_of(message.loc).file].name;
    problem.text = fmt::format("in {}: {}", path.substr(folder_of(path).size()), message.text);
    if (place) problem.notes.push_back({place, "the error is here"});
  }
  problem.range = locator.token_at(shown).range;
  add_notes(problem, message, notes, locator, symbols);

  if (message.suggestion.empty()) return problem;
  // A name that `##` made is written nowhere.
  const Place typo = locator.token_at(locator.spelling(message.loc));
  if (typo && message.text.find(fmt::format("'{}'", (*typo.text)[typo.range])) != std::string::npos)
    problem.fix = {typo, message.suggestion};
  return problem;
}

}  // namespace

std::vector<Problem> problems_in(FileId file, std::span<const Diagnostic> messages, const Locator& locator,
                                 const Symbols& symbols) {
  std::vector<Problem> problems;
  while (file && !messages.empty()) {
    size_t count = 1;
    while (count < messages.size() && messages[count].severity == Severity::Note) ++count;
    std::optional<Problem> problem = problem_of(file, messages[0], messages.subspan(1, count - 1), locator, symbols);
    // A file that is included twice has its messages twice.
    if (problem && std::ranges::none_of(problems, [&](const Problem& other) { return other.says_the_same(*problem); }))
      problems.push_back(std::move(*problem));
    messages = messages.subspan(count);
  }
  return problems;
}

}  // namespace sheen::editor
