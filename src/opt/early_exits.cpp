// A block that is left early only from plain `if`s needs no block: what follows such an `if` moves into the arm
// that goes on.
//
//   block { if (c) { A; exit block }  B }    becomes    if (c) { A } else { B }

#include "opt/nesting.h"
#include "opt/passes.h"

namespace sheen::opt {

namespace {

// How deep the `if`s made here may nest. A longer run of early exits stays flat.
constexpr uint32_t kMaxNewDepth = 64;

class ExitNester final : public Cloner {
 public:
  ExitNester(Builder& builder, const Body& source)
      : Cloner(builder, source, [&](InstId id) { return source[id].op == Op::Block; }), nesting_(source) {}

  bool nests(InstId id) const {
    if (source_[id].op != Op::Block) return false;
    uint32_t exits = 0;
    for (InstId exit = nesting_.last_exit(id); exit; exit = nesting_.previous_exit(exit)) ++exits;
    return exits != 0 && count_tail_exits(InstId(id.index + 1), id, depth_) == exits;
  }

 private:
  InstId control(InstId id) override {
    if (!nests(id)) return Cloner::control(id);
    const Values results = emit_tail(InstId(id.index + 1), id);
    if (builder_.is_reachable()) bind_params(source_[id].target(), results);
    return after(id);
  }

  // An `if` that is left for somewhere further out, and that at most one arm goes on from, at its very end.
  bool is_fork(InstId id) const {
    if (source_[id].op != Op::If || !nesting_.is_escaped(id)) return false;
    const InstId exit = nesting_.last_exit(id);
    return !exit || (!nesting_.previous_exit(exit) && nesting_.parent(exit) == id);
  }

  // The next fork in the region, or its terminator.
  InstId next_stop(InstId id) const {
    while (!is_fork(id) && !has_trait(source_[id].op, ir::kTerminates)) {
      id = has_trait(source_[id].op, ir::kOpens) ? after(id) : InstId(id.index + 1);
    }
    return id;
  }

  bool rejoins(InstId terminator, InstId block) const {
    return source_[terminator].op == Op::Exit && source_[terminator].imm > block.index;
  }

  uint32_t count_tail_exits(InstId first, InstId block, uint32_t depth) const {
    InstId stop = next_stop(first);
    while (rejoins(stop, block)) stop = next_stop(after(source_[stop].target()));
    if (source_[stop].op != Op::If) return source_[stop].op == Op::Exit && source_[stop].target() == block ? 1 : 0;
    if (depth == kMaxNewDepth) return 0;
    return count_tail_exits(InstId(stop.index + 1), block, depth + 1) +
           count_tail_exits(InstId(nesting_.region_end(stop).index + 1), block, depth + 1);
  }

  // Emits everything from `first` to where it leaves the block, and gives what it leaves with.
  Values emit_tail(InstId first, InstId block) {
    InstId stop = next_stop(first);
    for (run(first, stop); builder_.is_reachable() && rejoins(stop, block); run(first, stop)) {
      const InstId fork = source_[stop].target();
      carry_notes(stop);
      bind_params(source_[fork].target(), operands(stop));
      first = after(fork);
      stop = next_stop(first);
    }
    if (!builder_.is_reachable()) return {};
    carry_notes(stop);
    builder_.set_location(source_[stop].location);
    if (source_[stop].op == Op::If) return emit_fork(stop, block);
    if (source_[stop].op == Op::Exit && source_[stop].target() == block) return operands(stop);
    Cloner::control(stop);
    return {};
  }

  Values emit_fork(InstId fork, InstId block) {
    ++depth_;
    const InstId branch = builder_.begin_if(operand(fork, 0), ir::hint_of(source_[fork].mode));
    builder_.exit(branch, emit_tail(InstId(fork.index + 1), block));
    builder_.begin_else();
    builder_.exit(branch, emit_tail(InstId(nesting_.region_end(fork).index + 1), block));
    --depth_;
    return builder_.end();
  }

  Nesting nesting_;
  uint32_t depth_ = 0;
};

}  // namespace

bool nest_early_exits(ir::Module& module, ir::Function& function) {
  if (!contains(function.body, Op::Block)) return false;
  Builder builder(module);
  ExitNester nester(builder, function.body);
  bool is_fruitful = false;
  for (const InstId id : function.body.ids()) is_fruitful = is_fruitful || nester.nests(id);
  if (!is_fruitful) return false;
  nester.run();
  function.body = builder.finish(function.result);
  return true;
}

}  // namespace sheen::opt
