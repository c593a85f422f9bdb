#pragma once

// Chooses the SPIR-V for an instruction, by its row in select.def.

#include "base/by_class.h"
#include "spirv/emitter.h"

namespace sheen::spirv {

// Emits any instruction but control flow and params, and notes its result in `e.values`.
void emit_instruction(Emitter& e, InstId id);

// The expansions that the rows name. Each stands in the emit_*.cpp file of its subject.
#define SHEEN_SELECT(operation, form)
#define SHEEN_EXPAND(operation, function) SpvId function(Emitter& e, const Inst& inst);
#define SHEEN_EFFECT(operation, function) void function(Emitter& e, const Inst& inst);
#include "spirv/select.def"
#undef SHEEN_SELECT
#undef SHEEN_EXPAND
#undef SHEEN_EFFECT

}  // namespace sheen::spirv
