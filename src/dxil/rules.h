#pragma once

// The rules of DXIL's validator that source code can break, other than those of single operations, which the
// translation checks. Sheen signs nothing that breaks one.

#include "dxil/flags.h"
#include "dxil/unit.h"

namespace sheen::dxil {

// Before translation: what the functions that remain take, give and call.
void check_linkage(ir::Module& module);
// After the summary is complete.
void check_rules(Unit& unit, const FlagCauses& causes);
// The part of `check_rules` that concerns each entry point as a whole.
void check_entry_rules(Unit& unit, const FlagCauses& causes);

}  // namespace sheen::dxil
