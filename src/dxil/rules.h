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

// Checks the model and stage of each use. It comes before any pass, since even one that is never read is an error.
void check_hit_objects(ir::Module& module);

// Reports each use of output records that may follow their OutputComplete.
void check_completed_records(const Unit& unit, const ir::Body& body);

// The stage as a message names it. A thread node differs from the other nodes in what it may do.
inline std::string_view stage_name(const iface::EntryPoint& entry) {
  return entry.stage == Stage::Node && !entry.has_group() ? "thread node" : name_of(entry.stage);
}

}  // namespace sheen::dxil
