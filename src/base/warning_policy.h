#pragma once

#include <cstdint>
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

// What becomes of each warning: the command line's choices, then those of the pragmas that precede it.
struct WarningPolicy {
  struct Rule {
    std::string name;  // "all" and "everything" name every warning.
    WarningAction action;
    SourceLoc from;   // None on the command line.
    SourceLoc until;  // The `pop` that ends it, if any.
  };

  // Returns Ignore, Warn or Fail.
  WarningAction action_for(const Warning& warning, SourceLoc loc) const;

  const Sources* sources = nullptr;  // Needed only for rules that come from pragmas.
  std::vector<Rule> rules;
  bool silent = false;     // -no-warnings
  bool as_errors = false;  // -WX
};

}  // namespace sheen
