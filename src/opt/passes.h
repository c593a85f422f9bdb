#pragma once

// The shared passes, one to a file. Each is linear, and leaves a body alone when it finds nothing to do. Those
// that give a `bool` say whether they changed anything.

#include <string_view>

#include "ir/module.h"

namespace sheen::opt {

// Inlines every call but those that a DXIL library keeps, and marks the functions left without a caller as dead.
void inline_calls(ir::Module& module);
// Makes statics that are never written constant, and those that only entry points use local. Groupshared memory that
// is never read becomes local too.
void localize_statics(ir::Module& module);
// Makes groupshared memory local whose reads have died since that pass.
bool localize_unread_group_shared(ir::Module& module, ir::Function& function);
// Replaces a variable that holds a struct, under arrays too, by one variable for each leaf. Likewise globals.
void split_structs(ir::Module& module);
// Flags what a precise variable, output or instruction is computed from.
void spread_precise(ir::Module& module);

// With debug info: gives notes of their values to the variables that lie in a function's own memory, before it is
// promoted and inlined.
bool follow_own_variables(ir::Module& module, ir::Function& function);
// Likewise for the rest, once pointers lead to their roots.
bool follow_variables(ir::Module& module, ir::Function& function);
// Keeps `out` arguments that other threads see from being copied back whole.
bool share_arguments(ir::Module& module, ir::Function& function);
// Lets a variable that is only a copy of other memory be that memory.
bool remove_idle_copies(ir::Module& module, ir::Function& function);
// Turns each Copy into loads and stores.
bool expand_copies(ir::Module& module, ir::Function& function);
// Turns variables into SSA values, unless an array in them is indexed at run time or their address escapes.
bool promote_variables(ir::Module& module, ir::Function& function);
// Likewise for a function that is about to be inlined, which will fold it.
void promote_without_folding(ir::Module& module, ir::Function& function);
// Removes the instructions, components, params and constructs that nothing observable depends on.
bool remove_dead_code(ir::Module& module, ir::Function& function);
// Replaces loads by what is known to be there, and removes stores that nothing reads.
bool forward_loads(ir::Module& module, ir::Function& function);
// Turns local arrays that only ever hold constants into Constant globals.
bool hoist_constant_arrays(ir::Module& module, ir::Function& function);
// Turns blocks with early exits into nested `if`s.
bool nest_early_exits(ir::Module& module, ir::Function& function);
// Computes in front of an `if` what both arms, or one arm and the code behind it, would compute.
bool hoist_common_code(ir::Module& module, ir::Function& function);
// Turns small `if`s into selects.
bool convert_ifs(ir::Module& module, ir::Function& function);
// Folds the loads from globals that earlier passes left, unless a rebuild has done so since.
bool fold_loads(ir::Module& module, ir::Function& function);
// Folds and numbers every instruction.
bool fold_all(ir::Module& module, ir::Function& function);
// Regroups sums and products, so that they share and fold more.
bool reassociate(ir::Module& module, ir::Function& function);
// Unrolls the loops that ask for it, need it or run at most once and, for DXIL, small ones with a constant count.
bool unroll_loops(ir::Module& module, ir::Function& function);
// Whether that has a loop to try.
bool may_unroll_loops(ir::Module& module, const ir::Function& function);
// Reports each `[unroll]` loop that remains, where the target demands that it be unrolled.
void report_rolled_loops(ir::Module& module, const ir::Function& function);
// Makes a Barrier of each PendingBarrier, or reports that its flags have not become constants.
bool settle_barriers(ir::Module& module, ir::Function& function);
// Warns of each Uninitialized, and puts its number in its place.
bool replace_uninitialized(ir::Module& module, ir::Function& function);
// Reports a store to memory that cannot be written.
void report_read_only_writes(ir::Module& module, const ir::Function& function);
// Passes indices, not handles, through params, selects and variables, or reports why that cannot be done.
bool merge_handles(ir::Module& module, ir::Function& function);
// Flags the handles whose index derives from a NonUniform, and removes those.
bool flag_non_uniform(ir::Module& module, ir::Function& function);

// For tests: the pass, or step of opt/pipeline.h, with this name; or null.
using ModulePass = void (*)(ir::Module&);
ModulePass find_pass(std::string_view name);

}  // namespace sheen::opt
