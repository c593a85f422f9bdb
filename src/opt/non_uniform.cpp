// NonUniform taints what is computed from it, through params and variables too. It stops at resources: what is
// read through a non-uniform handle is ordinary data.

#include "opt/nesting.h"
#include "opt/passes.h"
#include "opt/places.h"

namespace sheen::opt {

namespace {

std::vector<bool> find_tainted(ir::Module& module, const Body& body) {
  const Nesting nesting(body);
  const Places places(module, body);
  // Uses as linked lists, since taint flows forwards, and round loops.
  struct Use {
    InstId user;
    uint32_t next;
  };
  std::vector<Use> uses(1);
  std::vector<uint32_t> first_use(body.size());
  const auto add_use = [&](Value used, Value user) {
    if (!used.is_inst() || !user.is_inst()) return;
    uses.push_back({user.inst(), std::exchange(first_use[used.inst().index], static_cast<uint32_t>(uses.size()))});
  };

  std::vector<InstId> pending;
  for (const InstId id : body.ids()) {
    const Op op = body[id].op;
    if (op == Op::NonUniform) {
      pending.push_back(id);
    } else if (op == Op::Param) {
      nesting.for_each_incoming(id, [&](InstId, Value value) { add_use(value, id); });
    } else if (op == Op::Store || op == Op::Load) {
      const Value root = places[places.of(body.operand(id, 0))].base;
      if (!body.match(root, Op::Variable)) continue;
      add_use(op == Op::Store ? body.operand(id, 1) : root, op == Op::Store ? root : Value(id));
    } else if (!places.of(id) && !has_trait(op, ir::kWave)) {
      for (const Value operand : body.operands(id)) {
        if (operand.is_inst() && module.types[body[operand.inst()].type].is_numeric()) add_use(operand, id);
      }
    }
  }

  std::vector<bool> is_tainted(body.size());
  while (!pending.empty()) {
    const InstId id = pending.back();
    pending.pop_back();
    if (is_tainted[id.index]) continue;
    is_tainted[id.index] = true;
    for (uint32_t at = first_use[id.index]; at != 0; at = uses[at].next) pending.push_back(uses[at].user);
  }
  return is_tainted;
}

class Flagger final : public Cloner {
 public:
  Flagger(Builder& builder, const Body& source)
      : Cloner(builder, source, Folding::NearChanges), is_tainted_(find_tainted(module_, source)) {}

 private:
  Value clone(InstId id) override {
    const Inst& inst = source_[id];
    if (inst.op == Op::NonUniform) return operand(id, 0);
    const bool is_handle = inst.op == Op::Handle || inst.op == Op::HeapHandle;
    if (!is_handle || !is_tainted_[id.index] || operand(id, 0).is_constant()) return copy(id);
    ir::Extras flagged = extras(inst);
    flagged.flags |= ir::kNonUniform;
    return builder_.emit(inst.op, inst.type, {operand(id, 0)}, flagged);
  }

  std::vector<bool> is_tainted_;
};

}  // namespace

bool flag_non_uniform(ir::Module& module, ir::Function& function) {
  if (!contains(function.body, Op::NonUniform)) return false;
  rebuild<Flagger>(module, function);
  return true;
}

}  // namespace sheen::opt
