#pragma once

#include "base/id.h"

namespace sheen {

// A position in a file or in a macro expansion. `Sources` turns it into a name, line and column.
using SourceLoc = Id<struct SourceLocTag>;

}  // namespace sheen
