#pragma once

// The steps that both targets share. A back end calls them in this order, with its own passes between.

#include "ir/module.h"

namespace sheen::opt {

// Inlines, removes idle copies, splits structs (stage inputs and outputs too), makes statics local, promotes
// variables to SSA and spreads `precise`. Afterwards no Copy remains. A variable whose address goes to a call,
// TraceRay, CallShader, ReportHit or DispatchMesh stays whole.
void prepare(ir::Module& module);

// For DXIL. Spells out the mathematics that it lacks, and splits arithmetic, params, and the loads and stores of
// everything but buffers into scalars. What must stay a vector is then taken only by Extract, and is given only
// by Construct or as a constant.
void scalarize(ir::Module& module);

// Folds, unrolls and cleans up. At -Od it does only what legal output needs.
void optimize(ir::Module& module);

// Leaves every use of a resource with a Handle or HeapHandle as its operand, and every use of a ray query with a
// NewRayQuery, or reports why it cannot. Flags non-uniform handles and removes NonUniform. It follows `optimize`.
void legalize_resources(ir::Module& module);

}  // namespace sheen::opt
