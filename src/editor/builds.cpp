#include "editor/builds.h"

#include <fmt/core.h>

#include <algorithm>

#include "driver/stored_compilation.h"

namespace sheen::editor {
namespace {

// Optimising takes ten times as long as checking, and finds few errors.
constexpr size_t kMostCompiledPermutations = 32;

std::vector<Problem> build(const Permutation& permutation, bool is_whole, const std::string& name, Snapshot& files,
                           driver::Store& store) {
  driver::Invocation invocation = permutation.invocation();
  if (!is_whole) invocation.action = driver::Action::CheckSyntax;
  driver::StoredCompilation compilation(invocation, files, store);
  const driver::Result result = compilation.run();
  const Context& context = compilation->context();
  const Locator locator(context.sources, files);
  std::vector<Problem> problems =
      problems_in(locator.file_of(name), context.diags.messages(), locator, context.symbols);
  // Such a failure has no location, and ends the text of the messages.
  if (!result.succeeded && !context.diags.has_errors() && permutation.source == name) {
    const std::string last = compilation->separate_messages().back();
    problems.push_back({.text = last.substr(0, last.find('\n'))});
  }
  return problems;
}

}  // namespace

std::vector<Problem> run_builds(const BuildCheck& check, Files& files, driver::Store& store, const CancelFlag& cancel) {
  Snapshot snapshot(files);
  std::vector<Problem> problems = build(*check.shown, true, check.file, snapshot, store);
  std::vector<size_t> counts(problems.size());  // Of the other permutations that have each.

  const Permutations compiled = spread(check.others, kMostCompiledPermutations);
  for (const PermutationPtr& other : check.others) {
    poll(cancel);
    for (Problem& problem : build(*other, std::ranges::count(compiled, other) != 0, check.file, snapshot, store)) {
      if (problem.severity != Severity::Error) continue;
      const auto known = static_cast<size_t>(
          std::ranges::find_if(problems, [&](const Problem& each) { return each.says_the_same(problem); }) -
          problems.begin());
      if (known == problems.size()) {
        problem.permutation = other->label;
        problems.push_back(std::move(problem));
        counts.push_back(0);
      }
      ++counts[known];
    }
  }
  for (size_t i = 0; i < problems.size(); ++i) {
    if (problems[i].permutation.empty()) continue;
    const std::string more = counts[i] == 1 ? "" : fmt::format(", and {} more", counts[i] - 1);
    problems[i].text += fmt::format(" [in the permutation {}{}]", problems[i].permutation, more);
  }
  return problems;
}

}  // namespace sheen::editor
