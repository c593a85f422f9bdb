#include "opt/liveness.h"

namespace sheen::opt {

Liveness::Liveness(const ir::Module& module, const Body& body)
    : module_(module), body_(body), nesting_(body), masks_(body.size()) {
  sweep();
}

[[gnu::noinline]] void Liveness::note_raise(InstId id) { raised_.push_back({id, masks_[id.index]}); }

[[gnu::always_inline]] inline void Liveness::mark(Value value, Mask mask) {
  if (!value.is_inst() || (mask & ~masks_[value.inst().index]) == 0) return;
  if (is_on_trial_) note_raise(value.inst());
  masks_[value.inst().index] |= mask;
  if (value.inst().index >= swept_) pending_.push_back(value.inst());
}

InstId Liveness::deciding_case(InstId construct) const {
  for (InstId id(construct.index + 1); body_[id].op == Op::Case; id = nesting_.region_end(id)) {
    if (body_[InstId(id.index + 1)].op == Op::Param) return id;
  }
  return {};
}

bool Liveness::try_to_keep(InstId id, const std::vector<bool>& is_refused) {
  swept_ = 0;
  is_on_trial_ = true;
  raised_.clear();
  mark(id);
  while (!pending_.empty() && !is_refused[pending_.back().index]) {
    const InstId next = pending_.back();
    pending_.pop_back();
    propagate(next);
  }
  if (pending_.empty()) return true;
  pending_.clear();
  for (; !raised_.empty(); raised_.pop_back()) masks_[raised_.back().id.index] = raised_.back().before;
  return false;
}

void Liveness::sweep() {
  constexpr ir::Traits kMayBeSeed = ir::kWrites | ir::kBarrier | ir::kPinned | ir::kOpens | ir::kTerminates;
  Mask* const masks = masks_.data();
  const Inst* const insts = body_.insts.data();
  const Value* const pool = body_.operand_pool.data();
  InstId marked_region;
  for (uint32_t at = body_.size(); at-- > 0;) {
    const InstId id(at);
    const Inst& inst = insts[at];
    const bool may_be_seed = has_trait(inst.op, kMayBeSeed);
    if (masks[at] == 0 && (!may_be_seed || inst.op == Op::Exit)) continue;
    const bool needs_all = masks[at] == kWhole && (!moves_members(inst.op) || inst.op == Op::Construct);
    if (!may_be_seed && (needs_all || inst.op == Op::Extract)) {
      // Most instructions are like this. All that they need lies ahead of the sweep.
      const Mask needed = needs_all ? kWhole : bit(inst.imm);
      for (const Value operand : std::span(pool + inst.first_operand, inst.operand_count)) {
        if (operand.is_inst()) masks[operand.inst().index] |= needed;
      }
      const InstId region = nesting_.region_of(id);
      if (region && std::exchange(marked_region, region) != region) masks[nesting_.parent(id).index] = kWhole;
      continue;
    }
    swept_ = at;
    if (may_be_seed) seed(id);
    if (masks[at] != 0) propagate(id);
    while (!pending_.empty()) {
      const InstId passed = pending_.back();
      pending_.pop_back();
      propagate(passed);
    }
  }
}

void Liveness::seed(InstId id) {
  const Inst& inst = body_[id];
  if (inst.op == Op::Store || inst.op == Op::Copy) {
    const Value root = body_.root_of(body_.operand(id, 0));
    if (body_.match(root, Op::Variable)) {
      stores_.resize(body_.size());
      stores_[id.index] = std::exchange(stores_[root.inst().index], id);
      return;
    }
  }
  if (inst.op == Op::Discard) {
    const Value condition = body_.operand(id, 0);
    if (condition.is_constant() && module_.constants[condition].bits == 0) return;
  }
  const bool is_parameter = inst.op == Op::Param && !nesting_.marker_of(id);
  const bool never_ends = inst.op == Op::Loop && !nesting_.last_exit(id);
  if (has_trait(inst.op, ir::kWrites | ir::kBarrier) || inst.op == Op::Return || is_parameter || never_ends)
    masks_[id.index] = kWhole;
}

void Liveness::mark_parent(InstId id) {
  if (const InstId parent = nesting_.parent(id)) mark(parent);
}

uint32_t Liveness::width(Value value) const {
  const TypeId type = value.is_inst() ? body_[value.inst()].type : module_.constants[value].type;
  return module_.types[type].kind == TypeKind::Vector ? module_.types[type].columns : 1;
}

void Liveness::propagate(InstId id) {
  const Inst& inst = body_[id];
  const Mask mask = masks_[id.index];
  const auto operands = body_.operands(inst);
  mark_parent(id);
  switch (inst.op) {
    case Op::If:
    case Op::Switch: mark(operands[0]); [[fallthrough]];
    case Op::Block:
    case Op::Loop:
      for (InstId exit = nesting_.last_exit(id); exit; exit = nesting_.previous_exit(exit)) mark_parent(exit);
      return;
    case Op::Param: return propagate_param(id, mask);
    case Op::Variable:
      if (stores_.empty()) return;
      for (InstId store = stores_[id.index]; store; store = stores_[store.index]) mark(store);
      return;
    case Op::Extract: return mark(operands[0], bit(inst.imm));
    case Op::Insert:
      mark(operands[0], width(id) > kMembers ? kWhole : mask & ~bit(inst.imm));
      if (has_member(id, inst.imm)) mark(operands[1]);
      return;
    case Op::Construct:
      for (uint32_t member = 0; member < operands.size(); ++member) {
        if (has_member(id, member)) mark(operands[member]);
      }
      return;
    case Op::Shuffle: return propagate_shuffle(id, mask);
    default: break;
  }
  const bool is_lanewise = mask != kWhole && has_trait(inst.op, ir::kLanewise) && width(id) > 1;
  for (const Value operand : operands) {
    if (operand.is_inst()) mark(operand, is_lanewise && width(operand) > 1 ? mask : kWhole);
  }
}

void Liveness::propagate_param(InstId param, Mask mask) {
  const InstId marker = nesting_.marker_of(param);
  if (!marker) return;
  const InstId construct = nesting_.construct_of(marker);
  mark(construct);
  if (body_[marker].op == Op::Case && marker != deciding_case(construct))
    return mark(InstId(deciding_case(construct).index + 1 + body_[param].imm), mask);
  nesting_.for_each_incoming(param, [&](InstId, Value value) { mark(value, mask); });
  for (InstId at = marker; body_[at].op == Op::Case; at = nesting_.region_end(at)) {
    const InstId edge(at.index - 1);
    if (body_[edge].op == Op::Fallthrough) mark(body_.operand(edge, body_[param].imm), mask);
  }
}

void Liveness::propagate_shuffle(InstId id, Mask mask) {
  const uint32_t first_width = width(body_.operand(id, 0));
  const uint32_t length = width(id);
  for (uint32_t lane = 0; lane < length; ++lane) {
    if ((mask & bit(lane)) == 0) continue;
    const uint32_t pick = (body_[id].imm >> (8 * lane)) & 0xFF;
    const bool is_first = pick < first_width;
    mark(body_.operand(id, is_first ? 0 : 1), bit(is_first ? pick : pick - first_width));
  }
}

}  // namespace sheen::opt
