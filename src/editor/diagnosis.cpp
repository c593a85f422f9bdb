#include "editor/features.h"

namespace sheen::editor {

std::optional<Diagnosis> diagnose(Session& session, const std::string& file) {
  constexpr size_t kMostCheckedPermutations = 1024;
  const View view = session.view(file);
  if (!view.analysis) return std::nullopt;
  Analysis& analysis = *view.analysis;
  const PermutationPtr& shown = analysis.permutation();
  Diagnosis diagnosis{
      view.text, shown,
      problems_in(view.file, analysis.diags().messages(), analysis.locator(), analysis.unit().ast.symbols),
      analysis.inactive_ranges(view.file), analysis.files()};

  // Such a header may well need what some other file declares first, and no build has its errors.
  if (shown->source == file && shown->is_guess && session.project.has_listed_shaders() &&
      !Project::is_shader_name(file)) {
    for (Problem& problem : diagnosis.problems) {
      if (std::exchange(problem.severity, Severity::Warning) == Severity::Error)
        problem.text += " [checked alone, since none of the project's shaders includes this file]";
    }
  }
  if (analysis.diags().has_errors()) return diagnosis;
  diagnosis.build = {file, shown, spread(session.project.permutations_of(shown->source), kMostCheckedPermutations)};
  std::erase(diagnosis.build->others, shown);
  return diagnosis;
}

}  // namespace sheen::editor
