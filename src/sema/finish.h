#pragma once

// What waits for the end of the file.
//
// It reads no source: all that it needs is in the unit.

#include "sema/checker.h"

namespace sheen::sema {

// Instantiates the bodies that calls have asked for, and checks the entry points.
void finish(Checker& c);

}  // namespace sheen::sema
