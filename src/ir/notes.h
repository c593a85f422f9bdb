#pragma once

// Work on a body's notes, which `Note` in ir/function.h describes.

#include <span>

#include "ir/debug.h"

namespace sheen::ir {

// For the instructions in (first, last], when they no longer run only where the source says: their construct has gone,
// or always runs. What they assigned is unknown from there on.
void blur_notes(Body& body, InstId first, InstId last);

// Gives up the memory of each variable for whose home `is_stale(root)` holds.
template <typename IsStale>
void forget_homes(Module& module, const Body& body, IsStale is_stale) {
  for (const Note& note : body.notes) {
    if (note.kind != Note::Kind::Home || !is_stale(note.value)) continue;
    DebugVariable& variable = module.debug->variables[note.variable];
    variable.has_stale_memory = true;
    if (variable.origin) module.debug->variables[variable.origin].has_stale_memory = true;
  }
}

// What the memory of a home holds. None if that is a struct which was not split.
std::optional<DebugLeaf> held_leaf(const DebugInfo& debug, const Note& home);

// One component of a constant, counted row by row.
Value constant_lane(Module& module, Value constant, uint32_t lane);

// What a back end writes of a finished body: notes that assign, and homes. They say the same to a debugger that
// replays them as they run (PIX) and to one that takes the last before its place in the code (RenderDoc), since each
// region and each merge states anew what may differ there.
PlainVector<Note> settle_notes(Module& module, const Body& body);

// Hands settled notes to a back end as it comes to them.
class NoteCursor {
 public:
  NoteCursor(const Body& body, std::span<const Note> notes) : body_(body), rest_(notes) {}

  // Those to write before the code of this instruction. Control may pass through a region without any code, and so
  // without a place for its notes. They are left out, since the next region supersedes them.
  std::span<const Note> take_until(uint32_t position);

 private:
  const Body& body_;
  std::span<const Note> rest_;
  uint32_t reached_ = 0;
};

}  // namespace sheen::ir
