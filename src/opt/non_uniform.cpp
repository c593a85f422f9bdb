// NonUniform taints what is computed from it or looked up with it, through params and memory too. Whether it
// also taints what is read through a non-uniform handle depends on the target.

#include "ir/edit.h"
#include "opt/nesting.h"
#include "opt/passes.h"

namespace sheen::opt {

namespace {

// Walks backwards from the handles, which few values lead to, and then forwards along the edges that it found.
class Taint {
 public:
  Taint(const ir::Module& module, const Body& body)
      : module_(module), body_(body), nesting_(body), nodes_(body.size() + module.globals.size()) {
    for (const InstId id : body.ids()) {
      if (is_handle(body[id])) {
        reach(id);
      } else if (const InstId variable = body[id].op == Op::Store ? variable_of(id) : InstId()) {
        nodes_[id.index].stores = std::exchange(nodes_[variable.index].stores, id);
      }
    }
    while (!pending_.empty()) find_sources(take_pending());
    pending_ = origins_;
    while (!pending_.empty()) {
      Node& node = nodes_[take_pending().index];
      if (std::exchange(node.is_tainted, true)) continue;
      for (UseId use = node.uses; use; use = uses_[use.index].next) pending_.push_back(uses_[use.index].user);
    }
  }

  bool holds(InstId handle) const { return nodes_[handle.index].is_tainted; }

 private:
  using UseId = Id<struct UseTag>;
  struct Use {
    InstId user;
    UseId next;
  };
  struct Node {
    UseId uses;
    InstId stores;  // From a variable to its last store, and on from there.
    bool is_reached = false;
    bool is_tainted = false;
  };

  // A global has a node behind those of the instructions.
  InstId variable_of(InstId access) const {
    const Value root = body_.root_of(body_.operand(access, 0));
    if (root.is_global()) return InstId(body_.size() + root.global().index);
    return body_.match(root, Op::Variable) ? root.inst() : InstId();
  }

  InstId take_pending() {
    const InstId id = pending_.back();
    pending_.pop_back();
    return id;
  }

  void reach(InstId id) {
    if (!std::exchange(nodes_[id.index].is_reached, true)) pending_.push_back(id);
  }

  void add_use(Value used, InstId user) {
    if (!used.is_inst()) return;
    const UseId added(static_cast<uint32_t>(uses_.size()));
    uses_.push_back({user, std::exchange(nodes_[used.inst().index].uses, added)});
    reach(used.inst());
  }

  void find_sources(InstId id) {
    const Op op = id.index < body_.size() ? body_[id].op : Op::Variable;
    if (op == Op::NonUniform) {
      origins_.push_back(id);
    } else if (op == Op::Param) {
      nesting_.for_each_incoming(id, [&](InstId, Value value) { add_use(value, id); });
    } else if (op == Op::Load) {
      if (const InstId variable = variable_of(id)) add_use(variable, id);
      add_use(body_.operand(id, 0), id);
    } else if (op == Op::Variable) {
      for (InstId store = nodes_[id.index].stores; store; store = nodes_[store.index].stores) {
        add_use(body_.operand(store, 1), id);
        add_use(body_.operand(store, 0), id);
      }
    } else if (op != Op::WaveReadFirst && op != Op::WaveReduce) {
      const bool passes_handles = module_.context.target.marks_non_uniform_reads;
      for (const Value operand : body_.operands(id)) {
        if (operand.is_inst() && (passes_handles || module_.types[body_[operand.inst()].type].kind != TypeKind::Object))
          add_use(operand, id);
      }
    }
  }

  const ir::Module& module_;
  const Body& body_;
  Nesting nesting_;
  PlainVector<Node> nodes_;
  PlainVector<Use> uses_;
  PlainVector<InstId> pending_;
  PlainVector<InstId> origins_;
};

}  // namespace

bool flag_non_uniform(ir::Module& module, ir::Function& function) {
  Body& body = function.body;
  if (!contains(body, Op::NonUniform)) return false;
  const Taint taint(module, body);
  for (const InstId id : body.ids()) {
    Inst& inst = body[id];
    if (inst.op == Op::NonUniform) ir::replace(inst, body.operand(id, 0));
    if (is_handle(inst) && taint.holds(id)) inst.flags |= ir::kNonUniform;
  }
  ir::compact(body);
  return true;
}

}  // namespace sheen::opt
