#pragma once

// Options for a file that no project lists.

#include "editor/analysis.h"

namespace sheen::editor {

struct GuessBasis {
  std::vector<std::string> arguments;  // The user's, for every file.
  PermutationPtr neighbour;            // One that the project lists, whose options are likely to suit. May be null.
};

// From the file's name alone.
PermutationPtr first_guess(const Text& source, const GuessBasis& basis);
// One for each entry point that an analysis of the file has met, or else a library.
Permutations better_guesses(const Text& source, const GuessBasis& basis, const ast::Ast& ast, const Sources& sources);

}  // namespace sheen::editor
