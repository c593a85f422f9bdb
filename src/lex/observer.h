#pragma once

#include "base/sources.h"
#include "lex/macro.h"
#include "lex/token.h"

namespace sheen::lex {

// Hears what the preprocessor does, for an editor. Text that a store repeats is not read, and so tells it nothing.
class Observer {
 public:
  virtual ~Observer() = default;

  // It follows `named` for the same token.
  virtual void defined(const Token& /*name*/, const Macro& /*macro*/) {}
  // The name is expanded, or stands in a directive. `macro` is null if it has no definition.
  virtual void named(const Token& /*name*/, const Macro* /*macro*/) {}
  // `header` is where the file's name begins. The file is not read if its guard leaves it out.
  virtual void included(SourceLoc /*header*/, FileId /*file*/, bool /*is_read*/) {}
  // The lines between these two places in one file, the first in a directive, are left out.
  virtual void skipped(SourceLoc /*from*/, SourceLoc /*to*/) {}
  virtual void finished(const MacroTable& /*macros*/) {}
};

}  // namespace sheen::lex
