#pragma once

#include "base/arena.h"
#include "base/diagnostics.h"
#include "base/options.h"
#include "base/symbols.h"
#include "base/target.h"

namespace sheen {

class Sources;

// What every phase of one compile works with. No two compiles use any of it at the same time.
struct Context {
  const Options& options;
  Arena& arena;
  Symbols& symbols;
  Sources& sources;
  Diagnostics& diags;
  const TargetInfo& target = info(options.target);
};

}  // namespace sheen
