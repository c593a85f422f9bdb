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
  logged_last_ &= severity == Severity::Note && trap_ == nullptr;
  if (logged_last_) log({}, loc, text, args);
  if (trap_ == nullptr) return add(severity, loc, text, args);
  trap_->caught_error_ |= severity == Severity::Error;
  dropped_last_ = true;
}

void Diagnostics::add(Severity severity, SourceLoc loc, fmt::string_view text, fmt::format_args args) {
  if (is_muted_) {
    dropped_last_ = true;
    if (severity == Severity::Error && ++error_count_ > limits::kEditorErrors) throw CompileAborted{};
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
    return stop_or_mute();
  }
  if (!dropped_last_) messages_.push_back({severity, loc, std::move(formatted), {}});
}

void Diagnostics::report(const Warning& warning, SourceLoc loc, fmt::string_view text, fmt::format_args args) {
  dropped_last_ = true;
  logged_last_ = false;
  if (trap_ != nullptr || !policy_.may_report(warning)) return;
  ++raised_warnings_;
  if (is_logging_) log(warning, loc, text, args);
  const WarningAction action = policy_.action_for(warning, loc);
  if (action == WarningAction::Ignore) return;
  if (action == WarningAction::Warn && messages_.size() >= limits::kWarnings) return;
  add(action == WarningAction::Fail ? Severity::Error : Severity::Warning, loc, text, args);
  if (!dropped_last_) messages_.back().warning_name = warning.name;
}

void Diagnostics::stop_or_mute() {
  if (!persists_) throw CompileAborted{};
  dropped_last_ = is_muted_ = true;
}

void Diagnostics::log(const Warning& warning, SourceLoc loc, fmt::string_view text, fmt::format_args args) {
  log_.push_back({warning, loc, log_texts_.copy_text(fmt::vformat(text, args))});
  logged_last_ = true;
}

std::span<const RaisedMessage> Diagnostics::copy_log(Arena& arena) const {
  const std::span<RaisedMessage> copies = arena.copy(log_);
  for (RaisedMessage& message : copies) message.text = arena.copy_text(message.text);
  return copies;
}

void Diagnostics::end_log() {
  is_logging_ = logged_last_ = false;
  log_.clear();
}

void Diagnostics::raise_again(std::span<const RaisedMessage> log) {
  for (const RaisedMessage& message : log) {
    if (message.warning.name.empty()) {
      note(message.loc, "{}", message.text);
    } else {
      warn(message.warning, message.loc, "{}", message.text);
    }
  }
}

}  // namespace sheen
