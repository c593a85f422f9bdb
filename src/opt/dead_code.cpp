// Erases what `Liveness` does not mark, where it stands.

#include "ir/edit.h"
#include "ir/notes.h"
#include "opt/dead_notes.h"
#include "opt/liveness.h"
#include "opt/passes.h"

namespace sheen::opt {

namespace {

// A loop's param that never changes.
bool is_invariant(const Body& body, InstId loop, uint32_t position) {
  const InstId last(body[loop].imm - 1);
  if (body[last].op != Op::Continue) return true;
  const Value next = body.operand(last, position);
  return next == InstId(loop.index + 1 + position) || next == body.operand(loop, position);
}

bool has_invariant_param(const Body& body, InstId id) {
  if (body[id].op != Op::Loop) return false;
  for (uint32_t position = 0; position < body[id].operand_count; ++position) {
    if (is_invariant(body, id, position)) return true;
  }
  return false;
}

// Has the users of such a param take its first value, which leaves it dead. They may fold, so this is a rebuild.
class InvariantBypass final : public Cloner {
 public:
  InvariantBypass(Builder& builder, const Body& source)
      : Cloner(builder, source, [&](InstId id) { return has_invariant_param(source, id); }) {}

 private:
  void bind_params(InstId marker, std::span<const Value> values) override {
    Cloner::bind_params(marker, values);
    if (source_[marker].op != Op::Loop) return;
    for (const InstId param : source_.params_after(marker)) {
      if (is_invariant(source_, marker, source_[param].imm)) set(param, operand(marker, source_[param].imm));
    }
  }
};

class Sweeper {
 public:
  Sweeper(ir::Module& module, Body& body, const Liveness& live) : module_(module), body_(body), live_(live) {}

  // Says whether anything went.
  bool run() {
    for (InstId id(0); id.index < body_.size(); ++id.index) {
      Inst& inst = body_[id];
      if (is_control(inst.op)) {
        id = sweep_control(id);
      } else if (inst.op == Op::Param && id.index != inst.imm) {
        id = sweep_params(InstId(id.index - 1));
      } else if (live_[id] == 0) {
        remove(inst);
      } else if (moves_members(inst.op)) {
        sweep_members(id);
      }
    }
    return has_removed_;
  }

 private:
  void remove(Inst& inst, Value replacement = {}) {
    ir::replace(inst, replacement);
    has_removed_ = true;
  }

  // A live instruction may name a dead one, for components that nothing reads.
  Value surviving(Value value) {
    return value.is_inst() && live_[value.inst()] == 0 ? module_.constants.undefined(body_[value.inst()].type) : value;
  }

  void sweep_members(InstId id) {
    Inst& inst = body_[id];
    if (inst.op == Op::Insert && !live_.has_member(id, inst.imm)) return remove(inst, body_.operand(id, 0));
    for (Value& operand : body_.operands(inst)) operand = surviving(operand);
  }

  // These two give the last instruction that they dealt with.
  InstId sweep_control(InstId id) {
    Inst& inst = body_[id];
    if (has_trait(inst.op, ir::kOpens) && live_[id] == 0) {
      const uint32_t past_results = body_.params_after(inst.target()).last;
      ir::blur_notes(body_, id, inst.target());
      for (const InstId inside : IdRange<InstId>{id.index, past_results}) remove(body_[inside]);
      return InstId(past_results - 1);
    }
    switch (inst.op) {
      case Op::Loop: keep_passed(inst, 0, id); break;
      case Op::Continue: keep_passed(inst, 0, inst.target()); break;
      case Op::Exit: keep_passed(inst, 0, body_[inst.target()].target()); break;
      case Op::Switch: keep_passed(inst, 1, live_.deciding_case(id)); break;
      case Op::Fallthrough: keep_passed(inst, 0, live_.deciding_case(inst.target())); break;
      default: break;
    }
    return id;
  }

  InstId sweep_params(InstId marker) {
    const InstId decider = body_[marker].op == Op::Case ? live_.deciding_case(body_[marker].target()) : marker;
    const IdRange<InstId> params = body_.params_after(marker);
    uint32_t rank = 0;
    for (const InstId param : params) {
      if (is_passed(decider, body_[param].imm)) {
        body_[param].imm = rank++;
      } else {
        remove(body_[param]);
      }
    }
    return InstId(params.last - 1);
  }

  bool is_passed(InstId marker, uint32_t position) const {
    return marker && live_[InstId(marker.index + 1 + position)] != 0;
  }

  // Of the operands from `first` on, keeps those that go to a live param of the marker.
  void keep_passed(Inst& edge, uint32_t first, InstId marker) {
    const std::span<Value> passed = body_.operands(edge).subspan(first);
    uint32_t kept = 0;
    for (uint32_t position = 0; position < passed.size(); ++position) {
      if (is_passed(marker, position)) passed[kept++] = surviving(passed[position]);
    }
    edge.operand_count = first + kept;
  }

  ir::Module& module_;
  Body& body_;
  const Liveness& live_;
  bool has_removed_ = false;
};

}  // namespace

bool remove_dead_code(ir::Module& module, ir::Function& function) {
  Body& body = function.body;
  bool has_invariants = false;
  for (const InstId id : body.ids()) has_invariants |= has_invariant_param(body, id);
  if (has_invariants) rebuild<InvariantBypass>(module, function);

  Liveness live(module, body);
  if (keeps_values(module)) keep_for_debugger(module, body, live);
  if (!body.notes.empty()) trim_notes(module, body, live);
  if (!Sweeper(module, body, live).run()) return has_invariants;
  ir::compact(body);
  return true;
}

}  // namespace sheen::opt
