#include "opt/struct_uses.h"

#include <algorithm>

#include "base/limits.h"
#include "ir/debug.h"
#include "opt/places.h"

namespace sheen::opt {

StructUses::StructUses(ir::Module& module, const Body& body, StructLeaves& leaves)
    : module_(module), types_(module.types), body_(body), leaves_(leaves) {
  Pointer* const pointers = pointers_.spare(body.size());
  pointers_.adopt(body.size());
  for (const InstId id : body.ids()) pointers[id.index] = may_mention_memory(body[id].op) ? note(id) : Pointer();

  for (; !copies_.empty(); copies_.pop_back()) {
    const LeafCopy copy = copies_.back();
    for (uint32_t leaf = 0; leaf < copy.count; ++leaf) is_read_[copy.from + leaf] |= is_read_[copy.to + leaf];
  }
}

std::span<const uint8_t> StructUses::read_leaves(InstId variable) const {
  const Variable& known = variables_[pointers_[variable.index].variable.index];
  return std::span(is_read_).subspan(known.first_leaf, known.leaf_count);
}

StructUses::Pointer StructUses::note(InstId id) {
  const auto operands = body_.operands(id);
  switch (body_[id].op) {
    case Op::Variable: return note_variable(id);
    case Op::Access: return note_access(operands[0], operands[1]);
    case Op::Store: return {.concerns = pointer(operands[0]).concerns};
    case Op::Load:
      if (const Pointer from = pointer(operands[0]); from.variable) mark_read(from.first_leaf, 1);
      return {};
    case Op::Copy: note_copy(operands[0], operands[1]); return {.concerns = true};
    default:
      for (const Value operand : operands) note_other_use(operand);
      return {};
  }
}

// Says whether it is a global that holds a struct.
bool StructUses::note_global(Value value) {
  if (!value.is_global() || !is_struct_under_arrays(types_, module_.globals[value.global()].type)) return false;
  globals_.push_back(value.global());
  return true;
}

StructUses::Pointer StructUses::note_variable(InstId id) {
  const Inst& inst = body_[id];
  const TypeId type = types_[inst.type].element;
  if (!is_struct_under_arrays(types_, type)) return {};
  has_variables_ = true;
  const bool stays_whole = is_mirror(inst) && module_.context.target.keeps_mirrors_whole;
  if (stays_whole) kept_whole_.push_back(id);
  const uint32_t count = types_.leaf_count(type);
  if (count > limits::kFlatComponents) return {.concerns = true};  // It cannot be split.
  const auto first = static_cast<uint32_t>(is_read_.size());
  // A debugger may read any leaf, and `precise` spreads from what is stored.
  const bool is_watched = stays_whole || keeps_values(module_) || holds_precise(types_, inst);
  is_read_.resize(first + count, is_watched ? 1 : 0);
  const VariableId variable(static_cast<uint32_t>(variables_.size()));
  variables_.push_back({first, count});
  return {variable, first, true};
}

StructUses::Pointer StructUses::note_access(Value base, Value index) {
  if (note_global(base)) return {.concerns = true};
  Pointer member = pointer(base);
  if (member.variable && types_[pointee(base)].kind == TypeKind::Struct)
    member.first_leaf += leaves_.count_before(pointee(base), static_cast<uint32_t>(module_.constants[index].bits));
  return member;
}

void StructUses::note_copy(Value destination, Value source) {
  note_global(destination);
  note_global(source);
  const Pointer to = pointer(destination);
  const Pointer from = pointer(source);
  if (!from.variable) return;
  const uint32_t count = types_.leaf_count(pointee(source));
  // Copies are followed once, from the last to the first. In a loop, an earlier one may pass on what this one brings.
  if (to.variable && !variables_[to.variable.index].is_copied_from) {
    copies_.push_back({to.first_leaf, from.first_leaf, count});
  } else {
    mark_read(from.first_leaf, count);
  }
  variables_[from.variable.index].is_copied_from = true;
}

void StructUses::note_other_use(Value operand) {
  const Pointer used = pointer(operand);
  if (!note_global(operand) && !used.concerns) return;
  const bool escapes = is_struct_under_arrays(types_, pointee(operand));
  if (escapes) kept_whole_.push_back(body_.root_of(operand));
  if (!used.variable) return;
  const Variable& whole = variables_[used.variable.index];
  mark_read(escapes ? whole.first_leaf : used.first_leaf, escapes ? whole.leaf_count : 1);
}

void StructUses::mark_read(uint32_t first_leaf, uint32_t count) { std::fill_n(is_read_.data() + first_leaf, count, 1); }

}  // namespace sheen::opt
