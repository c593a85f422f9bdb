#pragma once

// How each construct of the IR will stand in SPIR-V, where a branch may leave only the innermost selection, the
// innermost switch, or the innermost loop (for its merge or its continue target).

#include <cstdint>
#include <vector>

#include "ir/function.h"

namespace sheen::spirv {

struct ConstructPlan {
  // It is exited from a construct inside it. SPIR-V allows that only for loops and switches, so a Block or an If
  // must then become a switch.
  bool has_deep_exit = false;
  // Its end is the continue target of the loop around it.
  bool ends_loop_body = false;
};

// By instruction. The entry past the last is for the body itself, whose exits are its returns.
std::vector<ConstructPlan> plan_control(const ir::Body& body);

// An If with one arm that only exits an outer construct, which takes one conditional branch and no merge.
struct Guard {
  ir::InstId exit;  // None if the If is no guard.
  bool exits_when = true;
};
Guard guard_of(const ir::Body& body, ir::InstId construct);

// The Continue that directly follows a guard with nothing in its other arm, or none.
ir::InstId continue_after(const ir::Body& body, ir::InstId construct, Guard guard);

}  // namespace sheen::spirv
