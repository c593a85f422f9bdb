// The flags of `Barrier` may come through a parameter, a variable or the counter of an unrolled loop.

#include "ir/flagged_barrier.h"
#include "opt/nesting.h"
#include "opt/passes.h"

namespace sheen::opt {

namespace {

class BarrierSettler final : public Cloner {
 public:
  using Cloner::Cloner;

 private:
  Value clone(InstId id) override {
    if (source_[id].op != Op::PendingBarrier) return copy(id);
    if (!ir::emit_flagged_barrier(builder_, operand(id, 0), operand(id, 1))) {
      module_.context.diags.error(source_[id].location.source, "the flags of 'Barrier' must be constants");
      module_.note_call_chain(source_[id].location);
    }
    return {};
  }
};

}  // namespace

bool settle_barriers(ir::Module& module, ir::Function& function) {
  if (!contains(function.body, Op::PendingBarrier)) return false;
  rebuild<BarrierSettler>(module, function);
  return true;
}

}  // namespace sheen::opt
