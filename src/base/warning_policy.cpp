#include "base/warning_policy.h"

namespace sheen {

WarningAction WarningPolicy::action_for(const Warning& warning, SourceLoc loc) const {
  bool shown = warning.on_by_default;
  bool fails = as_errors || warning.is_error;
  for (const Rule& rule : rules) {
    if (rule.name != warning.name && rule.name != "all" && rule.name != "everything") continue;
    if (rule.from && (!loc || sources->comes_before(loc, rule.from))) continue;
    if (rule.until && !sources->comes_before(loc, rule.until)) continue;
    switch (rule.action) {
      case WarningAction::Ignore: shown = false; break;
      case WarningAction::Warn:
        shown = true;
        if (rule.from) fails = false;
        break;
      case WarningAction::Fail: shown = fails = true; break;
      case WarningAction::NeverFail: fails = false; break;
    }
  }
  if (!shown || (silent && !(fails && warning.is_error))) return WarningAction::Ignore;
  return fails ? WarningAction::Fail : WarningAction::Warn;
}

}  // namespace sheen
