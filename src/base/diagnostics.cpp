#include "base/diagnostics.h"

#include <algorithm>

#include "base/limits.h"
#include "base/warning_policy.h"

namespace sheen {
namespace {

// Inlining, unrolling and templates reach one place many times.
bool repeats(const std::vector<Diagnostic>& messages, Severity severity, SourceLoc loc, std::string_view text) {
  return std::any_of(messages.begin(), messages.end(), [&](const Diagnostic& message) {
    return message.loc == loc && message.severity == severity && message.text == text;
  });
}

}  // namespace

void Diagnostics::report(Severity severity, SourceLoc loc, fmt::string_view text, fmt::format_args args) {
  if (trap_ != nullptr) {
    trap_->caught_error_ |= severity == Severity::Error;
    dropped_last_ = true;
    return;
  }
  if (severity == Severity::Note) {
    if (!dropped_last_) messages_.push_back({severity, loc, fmt::vformat(text, args), {}});
    return;
  }
  std::string formatted = fmt::vformat(text, args);
  dropped_last_ = repeats(messages_, severity, loc, formatted);
  // A repeat still counts: callers compare the count before and after a step.
  if (severity == Severity::Error && ++error_count_ > limits::kErrors) {
    messages_.push_back({severity, loc, "too many errors; stopping here", {}});
    throw CompileAborted{};
  }
  if (!dropped_last_) messages_.push_back({severity, loc, std::move(formatted), {}});
}

void Diagnostics::report(const Warning& warning, SourceLoc loc, fmt::string_view text, fmt::format_args args) {
  dropped_last_ = true;
  if (trap_ != nullptr || !policy_.may_report(warning)) return;
  ++raised_warnings_;
  const WarningAction action = policy_.action_for(warning, loc);
  if (action == WarningAction::Ignore) return;
  if (action == WarningAction::Warn && messages_.size() >= limits::kWarnings) return;
  report(action == WarningAction::Fail ? Severity::Error : Severity::Warning, loc, text, args);
  if (!dropped_last_) messages_.back().warning_name = warning.name;
}

}  // namespace sheen
