#pragma once

#include "driver/store.h"
#include "editor/permutation.h"
#include "editor/problems.h"

namespace sheen::editor {

// The slower checks of a file that the front end has passed. It holds all that they need, so any thread may run them.
struct BuildCheck {
  std::string file;
  PermutationPtr shown;
  Permutations others;  // Of the same shader.
};

// The messages of a whole compile of the permutation that is shown, and then the errors that only others have.
std::vector<Problem> run_builds(const BuildCheck& check, Files& files, driver::Store& store, const CancelFlag& cancel);

}  // namespace sheen::editor
