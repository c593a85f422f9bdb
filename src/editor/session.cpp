#include "editor/session.h"

#include <algorithm>

namespace sheen::editor {
namespace {

// Each keystroke leaves a little in the store, which starts afresh when it has this much. An engine's headers take a
// quarter of it.
constexpr size_t kTypingStoreBytes = size_t{32} << 20;
constexpr size_t kKeptAnalyses = 4;
constexpr size_t kComparedIncluders = 64;

bool may_be_included(const Project& project, const std::string& name) {
  return !project.lists(name) && (project.has_listed_shaders() || !Project::is_shader_name(name));
}

}  // namespace

Session::Session(Settings settings)
    : store(std::min(driver::Store::default_limit(), kTypingStoreBytes)), project(std::move(settings), files, store) {}

// A header is shown in the shader that the user came from, or else in the one that has most of it.
Session::Shown Session::choose(const std::string& name) {
  if (!may_be_included(project, name)) return {name};
  for (const std::shared_ptr<Analysis>& analysis : recent_) {
    const Permutation& permutation = *analysis->permutation();
    const bool is_built = project.lists(permutation.source) ||
                          (!project.has_listed_shaders() && Project::is_shader_name(permutation.source));
    if (is_built && analysis->locator().file_of(name) && analysis->files().is_current())
      return {permutation.source, permutation.label};
  }
  const CancelFlag never = false;
  const std::vector<Project::Includer> includers = project.includers_of(name, kComparedIncluders, never);
  if (includers.empty()) return {name};
  const Permutation& best = *std::ranges::max_element(includers, {}, &Project::Includer::tokens)->permutation;
  return {best.source, best.label};
}

// Null if the source is gone.
PermutationPtr Session::find(const Shown& shown) {
  const Permutations& all = project.permutations_of(shown.source);
  const auto picked = picked_.find(shown.source);
  for (const std::string& label : {picked != picked_.end() ? picked->second : shown.label, shown.label}) {
    const auto found = std::ranges::find_if(all, [&](const PermutationPtr& each) { return each->label == label; });
    if (found != all.end()) return *found;
  }
  return all.empty() ? nullptr : all.front();
}

void Session::refresh() {
  if (project.refresh()) forget_lone_headers();
}

PermutationPtr Session::permutation_for(const std::string& name) {
  refresh();
  auto known = shown_.find(name);
  if (known == shown_.end()) known = shown_.emplace(name, choose(name)).first;
  if (project.lists(name)) known->second.source = name;
  const PermutationPtr permutation = find(known->second);
  return permutation ? permutation : find({name});
}

std::shared_ptr<Analysis> Session::analyse(const std::string& name) {
  // A guess is revised once at most, since a stage's macros could make it swing for ever.
  for (bool may_revise = true;; may_revise = false) {
    const PermutationPtr permutation = permutation_for(name);
    if (!permutation) return nullptr;
    const auto known = std::ranges::find(recent_, permutation, &Analysis::permutation);
    if (known != recent_.end() && (*known)->files().is_current()) {
      recent_.splice(recent_.begin(), recent_, known);
      return recent_.front();
    }
    if (known != recent_.end()) recent_.erase(known);
    if (recent_.size() >= kKeptAnalyses) recent_.pop_back();
    const auto analysis = std::make_shared<Analysis>(permutation, Snapshot(files));
    if (permutation->is_guess && may_revise &&
        project.revise_guesses(permutation->source, analysis->unit().ast, analysis->locator().sources())) {
      continue;
    }
    return recent_.emplace_front(analysis);
  }
}

View Session::view(const std::string& name) {
  const TextPtr text = files.find(name);
  std::shared_ptr<Analysis> analysis = text ? analyse(name) : nullptr;
  if (!analysis) return {};
  // Its shader may have stopped including it. Then another is sought, and at last it stands alone.
  for (const bool is_last_resort : {false, true}) {
    if (analysis->permutation()->source == name || analysis->locator().file_of(name)) break;
    shown_[name] = is_last_resort ? Shown{name} : choose(name);
    analysis = analyse(name);
    if (!analysis) return {};
  }
  const FileId file = analysis->locator().file_of(name);
  return {analysis, file ? analysis->locator().text_of(file) : text, file};
}

Permutations Session::choices_for(const std::string& name, const CancelFlag& cancel) {
  const View shown = view(name);
  if (!shown.analysis) return {};
  std::vector<std::string> sources{shown.analysis->permutation()->source};
  if (may_be_included(project, name)) {
    for (const Project::Includer& includer : project.includers_of(name, SIZE_MAX, cancel)) {
      const std::string& source = includer.permutation->source;
      if (source != sources.front() && source != sources.back()) sources.push_back(source);
    }
  }
  Permutations choices;
  for (const std::string& source : sources)
    std::ranges::copy(project.permutations_of(source), std::back_inserter(choices));
  return choices;
}

bool Session::pick(const std::string& name, const std::string& source, const std::string& label) {
  refresh();
  const Permutations& all = project.permutations_of(source);
  if (std::ranges::none_of(all, [&](const PermutationPtr& each) { return each->label == label; })) return false;
  picked_[source] = label;
  shown_[name] = {source, label};
  return true;
}

void Session::forget_lone_headers() {
  std::erase_if(shown_, [](const auto& entry) { return entry.second.source == entry.first; });
}

}  // namespace sheen::editor
