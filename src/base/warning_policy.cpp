#include "base/warning_policy.h"

#include <algorithm>
#include <iterator>

namespace sheen {
namespace {

constexpr std::string_view kAll = "all";

bool names_all(std::string_view name) { return name == kAll || name == "everything"; }

}  // namespace

void WarningRegions::set(std::string_view name, WarningAction action, SourceLoc from) {
  const std::string key(names_all(name) ? kAll : name);
  std::vector<Change>& changes = changes_[key];
  if (changes.empty()) names_hash_ += std::hash<std::string>()(key);
  undo_.push_back({key, changes.empty() ? Choice() : changes.back().choice});
  changes.push_back({from, {++pragma_count_, action}});
}

bool WarningRegions::pop(SourceLoc from) {
  if (pushes_.empty()) return false;
  for (; undo_.size() > pushes_.back(); undo_.pop_back()) {
    changes_[undo_.back().name].push_back({from, undo_.back().earlier});
  }
  pushes_.pop_back();
  return true;
}

WarningRegions::Choice WarningRegions::choice_at(std::string_view name, SourceLoc loc, const Sources& sources) const {
  const auto found = changes_.find(name);
  if (found == changes_.end()) return {};
  const std::vector<Change>& changes = found->second;
  const auto later = std::partition_point(
      changes.begin(), changes.end(), [&](const Change& change) { return !sources.comes_before(loc, change.from); });
  return later == changes.begin() ? Choice() : std::prev(later)->choice;
}

std::optional<WarningAction> WarningRegions::action_at(const Warning& warning, SourceLoc loc,
                                                       const Sources& sources) const {
  Choice last;
  for (const std::string_view name : {warning.name, warning.group, kAll}) {
    const Choice choice = name.empty() ? Choice() : choice_at(name, loc, sources);
    if (choice.serial > last.serial) last = choice;
  }
  return last.serial != 0 ? std::optional(last.action) : std::nullopt;
}

bool WarningRegions::bears_on(const Warning& warning) const {
  return changes_.contains(warning.name) || changes_.contains(warning.group) || changes_.contains(kAll);
}

WarningAction WarningPolicy::action_for(const Warning& warning, SourceLoc loc) const {
  bool shown = warning.on_by_default;
  bool fails = (as_errors && !warning.is_advice) || warning.is_error;
  for (const Rule& rule : rules) {
    if (rule.name != warning.name && !names_all(rule.name) && (warning.group.empty() || rule.name != warning.group))
      continue;
    switch (rule.action) {
      case WarningAction::Ignore: shown = false; break;
      case WarningAction::Warn: shown = true; break;
      case WarningAction::Fail: shown = fails = true; break;
      case WarningAction::NeverFail: fails = false; break;
    }
  }
  if (loc && regions.bears_on(warning)) {
    if (const std::optional<WarningAction> chosen = regions.action_at(warning, loc, *sources)) {
      shown = chosen != WarningAction::Ignore;
      fails = chosen == WarningAction::Fail;
    }
  }
  if (!shown || (silent && !(fails && warning.is_error))) return WarningAction::Ignore;
  return fails ? WarningAction::Fail : WarningAction::Warn;
}

bool WarningPolicy::may_report(const Warning& warning) const {
  return regions.bears_on(warning) || action_for(warning, {}) != WarningAction::Ignore;
}

}  // namespace sheen
