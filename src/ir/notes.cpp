#include "ir/notes.h"

#include <algorithm>

namespace sheen::ir {

void blur_notes(Body& body, InstId first, InstId last) {
  Note* note = std::ranges::upper_bound(body.notes, first.index, {}, &Note::before);
  for (; note != body.notes.end() && note->before <= last.index; ++note) note->value = {};
}

std::optional<DebugLeaf> held_leaf(const DebugInfo& debug, const Note& home) {
  const bool is_whole = home.first == Note::kEveryLeaf;
  if (debug.type_of(home.variable).leaves == 0) return std::nullopt;
  DebugLeaf leaf = debug.find_leaf(debug.variables[home.variable].type, is_whole ? 0 : home.first);
  return is_whole && !leaf.fields.empty() ? std::nullopt : std::optional(std::move(leaf));
}

Value constant_lane(Module& module, Value constant, uint32_t lane) {
  const Constant& whole = module.constants[constant];
  if (whole.kind == ConstantKind::Undefined) return {};
  if (whole.kind == ConstantKind::Scalar) return constant;
  const Type& type = module.types[whole.type];
  const uint32_t width = type.kind == TypeKind::Matrix ? type.columns : 1;
  return constant_lane(module, whole.members[lane / width], lane % width);
}

std::span<const Note> NoteCursor::take_until(uint32_t position) {
  const auto take = [&](uint32_t last) {
    size_t count = 0;
    while (count < rest_.size() && rest_[count].before <= last) ++count;
    return std::exchange(rest_, rest_.subspan(count)).first(count);
  };
  for (; reached_ <= position && !rest_.empty(); ++reached_) {
    if (has_trait(body_.insts[reached_].op, kDivides)) take(reached_);
  }
  return take(position);
}

}  // namespace sheen::ir
