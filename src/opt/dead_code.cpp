// Marks backwards from the effects, with a bit for each component of a vector or row of a matrix, and then clones
// what is marked. A construct is live if something inside it is, if a result is, or if it can leave a live one.

#include <algorithm>

#include "opt/nesting.h"
#include "opt/passes.h"

namespace sheen::opt {

namespace {

using Mask = uint16_t;
constexpr Mask kWhole = 0xF;

constexpr Mask bit(uint32_t member) { return static_cast<Mask>(1U << member); }

class Liveness {
 public:
  Liveness(const ir::Module& module, const Body& body)
      : module_(module), body_(body), nesting_(body), masks_(body.size()), links_(body.size()) {
    for (const InstId id : body.ids()) seed(id);
    for (swept_ = body.size(); swept_-- > 0;) {
      if (masks_[swept_] != 0) propagate(InstId(swept_));
      while (!pending_.empty()) {
        const InstId id = pending_.back();
        pending_.pop_back();
        propagate(id);
      }
    }
  }

  Mask operator[](InstId id) const { return masks_[id.index]; }

  // Whether a param is still passed. The cases of a switch decide that together.
  bool is_passed(InstId marker, uint32_t position) const {
    if (body_[marker].op == Op::Case) marker = first_case_with_params(body_[marker].target());
    if (!marker) return false;
    const InstId param(marker.index + 1 + position);
    return masks_[param.index] != 0 && !is_invariant(param);
  }

  // A loop's param that never changes.
  bool is_invariant(InstId param) const {
    const InstId loop = nesting_.marker_of(param);
    if (!loop || body_[loop].op != Op::Loop) return false;
    const InstId last(body_[loop].imm - 1);
    if (body_[last].op != Op::Continue) return true;
    const Value next = body_.operand(last, body_[param].imm);
    return next == param || next == body_.operand(loop, body_[param].imm);
  }

  // Whether the instruction goes, or may lose an operand.
  bool may_change(InstId id) const {
    const Op op = body_[id].op;
    if (masks_[id.index] != kWhole) return !has_trait(op, ir::kDivides | ir::kTerminates);
    return op == Op::Shuffle || (op == Op::Param && is_invariant(id));
  }

  bool finds_waste() const {
    for (const InstId id : body_.ids()) {
      const Op op = body_[id].op;
      if (!may_change(id)) continue;
      if (op == Op::Param && masks_[id.index] == 0 && is_case_param(id) &&
          is_passed(nesting_.marker_of(id), body_[id].imm))
        continue;
      if (masks_[id.index] == 0 || (op == Op::Param && is_invariant(id))) return true;
      if (op == Op::Insert && (masks_[id.index] & bit(body_[id].imm)) == 0) return true;
    }
    return false;
  }

 private:
  bool is_case_param(InstId param) const { return body_[nesting_.marker_of(param)].op == Op::Case; }
  InstId first_case_with_params(InstId construct) const { return links_[construct.index]; }

  void seed(InstId id) {
    const Inst& inst = body_[id];
    if (inst.op != Op::Param && !has_trait(inst.op, ir::kControls | ir::kWrites | ir::kBarrier)) return;
    if (inst.op == Op::Store || inst.op == Op::Copy) {
      const Value root = body_.root_of(body_.operand(id, 0));
      if (body_.match(root, Op::Variable)) {
        links_[id.index] = std::exchange(links_[root.inst().index], id);
        return;
      }
    }
    if (inst.op == Op::Case && body_[InstId(id.index + 1)].op == Op::Param && !links_[inst.imm]) links_[inst.imm] = id;
    const bool is_parameter = inst.op == Op::Param && !nesting_.marker_of(id);
    const bool never_ends = inst.op == Op::Loop && !nesting_.last_exit(id);
    if (has_trait(inst.op, ir::kWrites | ir::kBarrier) || inst.op == Op::Return || is_parameter || never_ends) mark(id);
  }

  void mark(Value value, Mask mask = kWhole) {
    if (!value.is_inst() || (mask & ~masks_[value.inst().index]) == 0) return;
    masks_[value.inst().index] |= mask;
    if (value.inst().index >= swept_) pending_.push_back(value.inst());
  }

  void mark_parent(InstId id) {
    if (const InstId parent = nesting_.parent(id)) mark(parent);
  }

  uint32_t width(Value value) const {
    const TypeId type = value.is_inst() ? body_[value.inst()].type : module_.constants[value].type;
    return module_.types[type].kind == TypeKind::Vector ? module_.types[type].columns : 1;
  }

  void propagate(InstId id) {
    const Inst& inst = body_[id];
    mark_parent(id);
    using enum ir::Family;
    if (ir::is_in<Control, Param, Memory, Composite>(inst.op) || masks_[id.index] != kWhole)
      return propagate_in_part(id);
    for (const Value operand : body_.operands(inst)) mark(operand);
  }

  void propagate_in_part(InstId id) {
    const Inst& inst = body_[id];
    const Mask mask = masks_[id.index];
    const auto operands = body_.operands(inst);
    if (has_trait(inst.op, ir::kOpens)) {
      if (inst.op == Op::If || inst.op == Op::Switch) mark(operands[0]);
      for (InstId exit = nesting_.last_exit(id); exit; exit = nesting_.previous_exit(exit)) mark_parent(exit);
    } else if (inst.op == Op::Param) {
      propagate_param(id, mask);
    } else if (inst.op == Op::Variable) {
      for (InstId store = links_[id.index]; store; store = links_[store.index]) mark(store);
    } else if (inst.op == Op::Extract) {
      mark(operands[0], inst.imm < 4 ? bit(inst.imm) : kWhole);
    } else if (inst.op == Op::Insert) {
      mark(operands[0], mask & ~bit(inst.imm));
      if ((mask & bit(inst.imm)) != 0) mark(operands[1]);
    } else if (inst.op == Op::Construct) {
      for (uint32_t i = 0; i < operands.size(); ++i) {
        if (i >= 4 || (mask & bit(i)) != 0) mark(operands[i]);
      }
    } else if (inst.op == Op::Shuffle) {
      propagate_shuffle(id, mask);
    } else {
      const bool is_lanewise = mask != kWhole && has_trait(inst.op, ir::kLanewise) && width(id) > 1;
      for (const Value operand : operands) {
        if (operand.is_inst()) mark(operand, is_lanewise && width(operand) > 1 ? mask : kWhole);
      }
    }
  }

  void propagate_param(InstId param, Mask mask) {
    const InstId marker = nesting_.marker_of(param);
    if (!marker) return;
    const InstId construct = nesting_.construct_of(marker);
    mark(construct);
    if (body_[marker].op == Op::Case && marker != first_case_with_params(construct)) {
      mark(InstId(first_case_with_params(construct).index + 1 + body_[param].imm), mask);
      return;
    }
    nesting_.for_each_incoming(param, [&](InstId, Value value) { mark(value, mask); });
    // The cases of a switch keep the same params.
    for (InstId at = marker; body_[at].op == Op::Case; at = nesting_.region_end(at)) {
      const InstId edge(at.index - 1);
      if (body_[edge].op == Op::Fallthrough) mark(body_.operand(edge, body_[param].imm), mask);
    }
  }

  void propagate_shuffle(InstId id, Mask mask) {
    const uint32_t first_width = width(body_.operand(id, 0));
    for (uint32_t i = 0; i < width(id); ++i) {
      if ((mask & bit(i)) == 0) continue;
      const uint32_t pick = (body_[id].imm >> (8 * i)) & 0xFF;
      const bool is_first = pick < first_width;
      mark(body_.operand(id, is_first ? 0 : 1), bit(is_first ? pick : pick - first_width));
    }
  }

  const ir::Module& module_;
  const Body& body_;
  Nesting nesting_;
  std::vector<Mask> masks_;
  // From a variable to its last store, and on from there. From a switch to its first case with params.
  std::vector<InstId> links_;
  // Operands point backwards, so one sweep from the end finds nearly all. What it has passed waits in a list.
  uint32_t swept_ = UINT32_MAX;
  PlainVector<InstId> pending_;
};

class Sweeper final : public Cloner {
 public:
  Sweeper(Builder& builder, const Body& source, const Liveness& live)
      : Cloner(builder, source, [&](InstId id) { return live.may_change(id); }), live_(live) {}

 private:
  // A live instruction may name a dead one, for components that nothing reads.
  Value surviving(Value old) {
    if (old.is_inst() && live_[old.inst()] == 0) return module_.constants.undefined(source_[old.inst()].type);
    return map(old);
  }

  Value clone(InstId id) override {
    if (live_[id] == 0) return {};
    const Inst& inst = source_[id];
    if (inst.op == Op::Insert && (live_[id] & bit(inst.imm)) == 0) return operand(id, 0);
    const auto old_operands = source_.operands(inst);
    const auto is_dead = [&](Value old) { return old.is_inst() && live_[old.inst()] == 0; };
    if (!moves_members(inst.op) || std::none_of(old_operands.begin(), old_operands.end(), is_dead)) return copy(id);
    SmallVector<Value, ir::kTextureOperandCount> mapped;
    for (const Value old : old_operands) mapped.push_back(surviving(old));
    return copy(id, mapped);
  }

  InstId control(InstId id) override {
    return has_trait(source_[id].op, ir::kOpens) && live_[id] == 0 ? after(id) : Cloner::control(id);
  }

  InstId marker_fed_by(InstId edge) const {
    const Inst& inst = source_[edge];
    if (inst.op == Op::Exit) return source_[inst.target()].target();
    if (inst.op == Op::Continue) return inst.target();
    return inst.op == Op::Loop ? edge : InstId(edge.index + 1);
  }

  void pass_values(InstId edge, Values& values) override {
    const auto passed = passed_by(edge);
    for (uint32_t i = 0; i < passed.size(); ++i) {
      if (live_.is_passed(marker_fed_by(edge), i)) values.push_back(surviving(passed[i]));
    }
  }

  void bind_params(InstId marker, std::span<const Value> values) override {
    size_t next = 0;
    for (const InstId param : source_.params_after(marker)) {
      if (live_.is_passed(marker, source_[param].imm)) {
        set(param, values[next++]);
      } else if (live_[param] != 0) {
        set(param, surviving(source_.operand(marker, source_[param].imm)));
      }
    }
  }

  const Liveness& live_;
};

}  // namespace

bool remove_dead_code(ir::Module& module, ir::Function& function) {
  const Liveness live(module, function.body);
  if (!live.finds_waste()) return false;
  rebuild<Sweeper>(module, function, live);
  return true;
}

}  // namespace sheen::opt
