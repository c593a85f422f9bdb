#pragma once

// Finds what happens to the variables that Pointer notes name. Several may share memory, as an `inout` parameter does
// with its argument, and then a store concerns each of them.

#include <vector>

#include "ir/debug.h"
#include "opt/cloner.h"

namespace sheen::opt {

// A variable in one call.
struct FollowedVariable {
  ir::DebugVariableId variable;
  ir::InlineId call;
  Value pointer;
  ir::PointerPath path;
  uint32_t scalars = 0;
  uint32_t from = 0;    // The first instruction of its life.
  uint32_t until = 0;   // The last.
  bool is_new = false;  // Its memory was made for it just now, and holds nothing.
  // It is too large to have a value for each scalar, or is written at run-time indices. A debugger must read memory.
  bool needs_home = false;
};

struct VariableEvent {
  enum class Kind : uint8_t {
    Begin,
    Store,   // Of `value`.
    Load,    // Which gave `value`.
    Change,  // To contents that no value holds, through the pointer `value` if there is one.
    Merge,   // Of paths on which it may differ.
  };

  Kind kind = Kind::Begin;
  uint32_t before = 0;
  uint32_t followed = 0;
  uint32_t first = 0;  // Of the scalars that it concerns.
  uint32_t count = 0;
  Value value;
  ir::Location location;
};

struct VariableEvents {
  std::vector<FollowedVariable> followed;
  PlainVector<VariableEvent> events;  // In order. Only where values are kept do they include merges.
};

// Takes the Pointer notes out of the body: all, or only those of the function's own variables that no call is given.
VariableEvents find_variable_events(ir::Module& module, Body& body, bool only_own);

// As ir/debug.h counts them. Saturates.
uint32_t scalar_count(const Types& types, TypeId type);

}  // namespace sheen::opt
