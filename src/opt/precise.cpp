// `precise` spreads backwards: to operands, through params and memory, into the functions that stay calls, and
// to the conditions that choose between precise values.

#include "opt/nesting.h"
#include "opt/passes.h"
#include "opt/places.h"

namespace sheen::opt {

namespace {

// What spreads between functions.
struct Shared {
  std::vector<bool> results;  // By function.
  std::vector<bool> globals;
  bool grew = false;

  void add(std::vector<bool>& set, uint32_t index) {
    grew |= !set[index];
    set[index] = true;
  }
};

bool is_declared_precise(const ir::Module& module, const ir::Global& global) {
  if (global.is_precise || global.space != ir::Space::Output) return global.is_precise;
  const auto& elements = module.entries[global.entry].interface_data.elements;
  return global.element < elements.size() && elements[global.element].is_precise;
}

class Spreader {
 public:
  Spreader(ir::Module& module, ir::FunctionId function, Shared& shared)
      : module_(module),
        function_(function),
        body_(module[function].body),
        shared_(shared),
        nesting_(body_),
        places_(module, body_),
        is_marked_(body_.size()),
        last_store_(places_.size()),
        previous_store_(body_.size()) {}

  void run() {
    for (const InstId id : body_.ids()) seed(id);
    while (!pending_.empty()) {
      const InstId id = pending_.back();
      pending_.pop_back();
      spread(id);
    }
  }

 private:
  void seed(InstId id) {
    const Inst& inst = body_[id];
    if ((inst.flags & ir::kPrecise) != 0 || (inst.op == Op::Return && shared_.results[function_.index])) mark(id);
    if (inst.op != Op::Store) return;
    const PlaceId place = places_.of(body_.operand(id, 0));
    previous_store_[id.index] = std::exchange(last_store_[places_[place].root.index], id);
    const Value root = places_[place].base;
    if ((root.is_global() && shared_.globals[root.global().index]) || is_in_precise_field(place)) {
      mark_stored(id);
    }
  }

  bool is_in_precise_field(PlaceId id) const {
    for (; places_[id].parent; id = places_[id].parent) {
      const TypeId around = places_[places_[id].parent].type;
      if (module_.types[around].kind != TypeKind::Struct) continue;
      if (module_.types.fields(around)[module_.constants[places_[id].index].bits].is_precise) return true;
    }
    return false;
  }

  void mark(Value value) {
    if (!value.is_inst() || is_marked_[value.inst().index]) return;
    is_marked_[value.inst().index] = true;
    pending_.push_back(value.inst());
  }

  void mark_stores(PlaceId root) {
    if (places_[root].base.is_global()) shared_.add(shared_.globals, places_[root].base.global().index);
    for (InstId store = std::exchange(last_store_[root.index], {}); store; store = previous_store_[store.index]) {
      mark_stored(store);
    }
  }

  void mark_stored(InstId store) {
    mark(body_.operand(store, 1));
    mark_parent(store);
  }

  void mark_parent(InstId id) {
    if (const InstId parent = nesting_.parent(id)) mark(parent);
  }

  void spread(InstId id) {
    Inst& inst = body_[id];
    if (inst.op == Op::Param) {
      nesting_.for_each_incoming(id, [&](InstId edge, Value value) {
        mark(value);
        mark_parent(edge);
      });
    } else if (has_trait(inst.op, ir::kOpens)) {
      if (inst.op == Op::If || inst.op == Op::Switch) mark(body_.operand(id, 0));
      mark_parent(id);
    } else if (const PlaceId root = places_.root_of(id)) {
      mark_stores(root);
    } else {
      if (module_.types[inst.type].is_numeric()) inst.flags |= ir::kPrecise;
      if (inst.op == Op::Call) shared_.add(shared_.results, inst.imm);
      for (const Value operand : body_.operands(id)) {
        if (operand.is_global()) mark_stores(places_.of(operand));
        mark(operand);
      }
    }
  }

  ir::Module& module_;
  ir::FunctionId function_;
  Body& body_;
  Shared& shared_;
  Nesting nesting_;
  Places places_;
  std::vector<bool> is_marked_;
  std::vector<InstId> pending_;
  std::vector<InstId> last_store_;  // By root place.
  std::vector<InstId> previous_store_;
};

}  // namespace

void spread_precise(ir::Module& module) {
  Shared shared{.results = std::vector<bool>(module.functions.size())};
  for (const ir::GlobalId id : module.globals.ids()) {
    shared.globals.push_back(is_declared_precise(module, module.globals[id]));
  }
  do {
    shared.grew = false;
    for (const ir::FunctionId id : module.function_ids()) {
      if (is_defined(module[id])) Spreader(module, id, shared).run();
    }
  } while (shared.grew);
  module.precise_is_pending = false;
}

}  // namespace sheen::opt
