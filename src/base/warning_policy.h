#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostics.h"
#include "base/sources.h"

namespace sheen {

enum class WarningAction : uint8_t {
  Ignore,     // -Wno-NAME
  Warn,       // -WNAME
  Fail,       // -Werror=NAME
  NeverFail,  // -Wno-error=NAME
};

// What the diagnostic pragmas say at each place in the source. They are given in the order in which they are met.
class WarningRegions {
 public:
  void set(std::string_view name, WarningAction action, SourceLoc from);
  void push() { pushes_.push_back(undo_.size()); }
  // False if there is no `push` to match.
  bool pop(SourceLoc from);

  // None where no pragma bears on the warning.
  std::optional<WarningAction> action_at(const Warning& warning, SourceLoc loc, const Sources& sources) const;
  bool bears_on(const Warning& warning) const;
  // Of the set of names that pragmas have given, which decides the warnings that may be raised at all.
  uint64_t names_hash() const { return names_hash_; }

 private:
  struct Choice {
    uint32_t serial = 0;  // Of the pragma, from one. Zero leaves the warning to the command line.
    WarningAction action = WarningAction::Ignore;
  };
  struct Change {
    SourceLoc from;
    Choice choice;
  };
  struct Undo {
    std::string name;
    Choice earlier;
  };

  Choice choice_at(std::string_view name, SourceLoc loc, const Sources& sources) const;

  std::map<std::string, std::vector<Change>, std::less<>> changes_;
  std::vector<Undo> undo_;      // One for each pragma that no `pop` has ended.
  std::vector<size_t> pushes_;  // Positions in `undo_`.
  uint32_t pragma_count_ = 0;
  uint64_t names_hash_ = 0;
};

// What becomes of each warning: the command line's choices, then those of the pragmas that precede it.
struct WarningPolicy {
  struct Rule {
    std::string name;  // "all" and "everything" name every warning.
    WarningAction action;
  };

  // Returns Ignore, Warn or Fail.
  WarningAction action_for(const Warning& warning, SourceLoc loc) const;
  // False if the warning is ignored wherever it arises.
  bool may_report(const Warning& warning) const;

  const Sources* sources = nullptr;  // Needed only if there are regions.
  std::vector<Rule> rules;
  WarningRegions regions;
  bool silent = false;     // -no-warnings
  bool as_errors = false;  // -WX
};

}  // namespace sheen
