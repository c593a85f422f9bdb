#pragma once

// Tells a debugger where the variables' values are.

#include <bitset>
#include <unordered_set>

#include "ir/notes.h"
#include "spirv/emitter.h"

namespace sheen::spirv {

class NoteEmitter {
 public:
  explicit NoteEmitter(Emitter& emitter);

  // Writes the notes that stand before this instruction of the body.
  void emit_until(uint32_t position) {
    for (const ir::Note& note : cursor_.take_until(position)) emit(note);
  }

 private:
  void emit(const ir::Note& note);
  void emit_home(const ir::Note& note);
  // Writes some of the note's first scalars, and says how many.
  uint32_t emit_start(const ir::Note& note);
  void emit_bit_fields(const ir::Note& note, ir::DebugCell cell);
  SpvId whole_value(Value value);
  SpvId scalar_value(const ir::Note& note);
  SpvId unknown(const ir::DebugType& type, bool is_whole);
  bool is_given_whole(const ir::Note& note, const ir::DebugType& type) const;
  bool gives_part_of_matrix(const ir::Note& note) const;
  bool can_name(const ir::DebugType& type) const;

  Emitter& e_;
  const ir::DebugInfo& debug_;
  ir::NoteCursor cursor_;
  std::bitset<kScalarCount> computed_scalars_;
  std::unordered_set<uint32_t> told_by_scalar_;  // The variables with a matrix that some note gives in part.
};

// Once every function is written.
void describe_globals(Backend& backend, const GlobalRoots& roots);

}  // namespace sheen::spirv
