#pragma once

// Edits to a body where it stands, for work that only takes instructions away or puts older values in their places.
// That costs a fraction of a rebuild, but folds nothing. Ids keep their meaning until `compact`, which must follow.

#include "ir/function.h"

namespace sheen::ir {

inline bool is_erased(const Inst& inst) { return (inst.flags & kErased) != 0; }

// Takes the instruction away, and has its users take `replacement`, which must be visible to each of them. If that is
// replaced too, it must be the earlier of the two.
inline void replace(Inst& inst, Value replacement) {
  inst.flags |= kErased;
  inst.imm = replacement.bits();
}

// For an instruction that nothing left will use. A construct goes with all its markers and exits.
inline void erase(Inst& inst) { replace(inst, {}); }

void set_operands(Body& body, Inst& inst, std::span<const Value> operands);

// Closes the gaps, and renames the operands.
void compact(Body& body);

}  // namespace sheen::ir
