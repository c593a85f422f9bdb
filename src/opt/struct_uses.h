#pragma once

// What a body does with the structs in its variables and in globals. An engine's structs have many fields, of which one
// shader reads few, so it pays to know which before they are split.

#include <vector>

#include "opt/struct_leaves.h"

namespace sheen::opt {

class StructUses {
 public:
  StructUses(ir::Module& module, const Body& body, StructLeaves& leaves);

  // Whether it makes, enters or stores to a variable or global that holds a struct, or is any Copy.
  bool concerns(InstId id) const { return pointers_[id.index].concerns; }
  bool has_variables() const { return has_variables_; }
  // The globals that hold a struct and are used, some of them several times.
  std::span<const ir::GlobalId> globals() const { return globals_; }
  // The variables and globals that must not be split: a struct in them goes to something other than an Access or a
  // Copy, or a debugger reads them whole.
  std::span<const Value> kept_whole() const { return kept_whole_; }
  // For each leaf of a variable that holds a struct: whether anything may see what is stored there.
  std::span<const uint8_t> read_leaves(InstId variable) const;

 private:
  using VariableId = Id<struct StructVariableTag>;

  // The leaves of all the variables are numbered together.
  struct Variable {
    uint32_t first_leaf;
    uint32_t leaf_count;
    bool is_copied_from = false;  // So far.
  };
  struct Pointer {
    VariableId variable;  // None if it leads into no such variable.
    uint32_t first_leaf = 0;
    bool concerns = false;
  };
  struct LeafCopy {
    uint32_t to;
    uint32_t from;
    uint32_t count;
  };

  Pointer pointer(Value value) const { return value.is_inst() ? pointers_[value.inst().index] : Pointer(); }
  TypeId pointee(Value value) const { return types_[module_.type_of(body_, value)].element; }
  Pointer note(InstId id);
  bool note_global(Value value);
  Pointer note_variable(InstId id);
  Pointer note_access(Value base, Value index);
  void note_copy(Value destination, Value source);
  void note_other_use(Value operand);
  void mark_read(uint32_t first_leaf, uint32_t count);

  ir::Module& module_;
  const Types& types_;
  const Body& body_;
  StructLeaves& leaves_;
  PlainVector<Pointer> pointers_;  // By instruction.
  PlainVector<Variable> variables_;
  PlainVector<uint8_t> is_read_;  // By leaf.
  PlainVector<LeafCopy> copies_;
  PlainVector<ir::GlobalId> globals_;
  PlainVector<Value> kept_whole_;
  bool has_variables_ = false;
};

}  // namespace sheen::opt
