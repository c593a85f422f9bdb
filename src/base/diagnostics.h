#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/arena.h"
#include "base/source_loc.h"

namespace sheen {

enum class Severity : uint8_t { Note, Warning, Error };

// A warning's `-W` name. Declare each beside its use.
struct Warning {
  std::string_view name;
  bool on_by_default = true;
  bool is_error = false;   // Until -Wno-NAME or -Wno-error=NAME; -no-warnings does not hide it.
  std::string_view group;  // A wider name that covers it too.
  bool is_advice = false;  // -WX leaves it a warning, since DXC builds such code under -WX.
};

struct Diagnostic {
  Severity severity;
  SourceLoc loc;
  std::string text;
  std::string_view warning_name;
  std::string suggestion;  // What to write for the token at `loc`, if the text says so.
};

// A warning, or a note on one, as it was raised: before its place or the earlier messages had any bearing on it.
struct RaisedMessage {
  Warning warning;  // Without a name for a note.
  SourceLoc loc;
  std::string_view text;
};

// Thrown when going on is pointless. The error that explains it has been reported.
struct CompileAborted {};

struct WarningPolicy;

// Collects the messages of one compile. A note belongs to the message before it, and is dropped with it.
class Diagnostics {
 public:
  explicit Diagnostics(WarningPolicy& policy) : policy_(policy) {}

  template <typename... Args>
  void error(SourceLoc loc, fmt::format_string<Args...> text, Args&&... args) {
    report(Severity::Error, loc, text, fmt::make_format_args(args...));
  }

  template <typename... Args>
  [[noreturn]] void fatal(SourceLoc loc, fmt::format_string<Args...> text, Args&&... args) {
    report(Severity::Error, loc, text, fmt::make_format_args(args...));
    throw CompileAborted{};
  }

  // As `fatal`, but an editor's compile goes on, muted.
  template <typename... Args>
  void stop(SourceLoc loc, fmt::format_string<Args...> text, Args&&... args) {
    report(Severity::Error, loc, text, fmt::make_format_args(args...));
    stop_or_mute();
  }
  template <typename... Args>
  void warn(const Warning& warning, SourceLoc loc, fmt::format_string<Args...> text, Args&&... args) {
    report(warning, loc, text, fmt::make_format_args(args...));
  }

  template <typename... Args>
  void note(SourceLoc loc, fmt::format_string<Args...> text, Args&&... args) {
    report(Severity::Note, loc, text, fmt::make_format_args(args...));
  }

  // For the message that was just reported.
  void suggest(std::string_view spelling) {
    if (!dropped_last_) messages_.back().suggestion = spelling;
  }

  // An editor wants all the text read, even where a compile would stop.
  void persist() { persists_ = true; }
  bool persists() const { return persists_; }
  // From now on errors are counted, but no message is kept.
  void mute() { is_muted_ = true; }
  // Whether a message would be dropped, so that no work need go into it.
  bool drops_messages() const { return is_muted_ || trap_ != nullptr; }

  uint32_t error_count() const { return error_count_; }
  // Counts those that were dropped for their place too: as repeats, or in the region of a pragma.
  uint32_t raised_warnings() const { return raised_warnings_; }
  bool has_errors() const { return error_count_ != 0; }
  const std::vector<Diagnostic>& messages() const { return messages_; }
  WarningPolicy& policy() { return policy_; }

  // Work that is kept for later compiles keeps a log of the warnings that it raised.
  void begin_log() { is_logging_ = true; }
  std::span<const RaisedMessage> copy_log(Arena& arena) const;
  void end_log();
  void raise_again(std::span<const RaisedMessage> log);

  // While a trap lives, messages are discarded and errors only mark it: for substitution failure and
  // tentative parsing.
  class Trap {
   public:
    explicit Trap(Diagnostics& diags) : diags_(diags), outer_(diags.trap_) { diags.trap_ = this; }
    Trap(const Trap&) = delete;
    Trap& operator=(const Trap&) = delete;
    ~Trap() { diags_.trap_ = outer_; }
    bool caught_error() const { return caught_error_; }

   private:
    friend Diagnostics;
    Diagnostics& diags_;
    Trap* outer_;
    bool caught_error_ = false;
  };

 private:
  void report(Severity severity, SourceLoc loc, fmt::string_view text, fmt::format_args args);
  void report(const Warning& warning, SourceLoc loc, fmt::string_view text, fmt::format_args args);
  void add(Severity severity, SourceLoc loc, fmt::string_view text, fmt::format_args args);
  void stop_or_mute();
  void log(const Warning& warning, SourceLoc loc, fmt::string_view text, fmt::format_args args);

  WarningPolicy& policy_;
  std::vector<Diagnostic> messages_;
  Trap* trap_ = nullptr;
  uint32_t error_count_ = 0;
  uint32_t raised_warnings_ = 0;
  bool dropped_last_ = false;
  bool persists_ = false;
  bool is_muted_ = false;
  bool is_logging_ = false;
  std::vector<RaisedMessage> log_;
  Arena log_texts_;
  bool logged_last_ = false;
};

}  // namespace sheen
