#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/diagnostics.h"
#include "editor/locator.h"

namespace sheen::editor {

struct Edit {
  Place place;
  std::string text;
};

// A message of the compiler, as it is shown in one file.
struct Problem {
  struct Note {
    Place place;
    std::string text;
  };

  Severity severity = Severity::Error;
  Range range;
  std::string text;
  std::string warning_name;
  std::vector<Note> notes;
  Edit fix;                 // Its place is none if there is no fix.
  std::string permutation;  // The label of one that has it, if the one that is shown has not.

  bool says_the_same(const Problem& other) const { return range == other.range && text == other.text; }
};

// The messages that stand in the file, and the errors that its macros, its uses of templates and its #include lines
// lead to elsewhere.
std::vector<Problem> problems_in(FileId file, std::span<const Diagnostic> messages, const Locator& locator,
                                 const Symbols& symbols);

}  // namespace sheen::editor
