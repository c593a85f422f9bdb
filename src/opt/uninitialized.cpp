// Float arithmetic on a value that nothing has set reads an Uninitialized. One that is still there when dead code has
// gone bears on the shader's results.

#include <algorithm>

#include "opt/nesting.h"
#include "opt/passes.h"

namespace sheen::opt {

namespace {

class UninitializedReplacer final : public Cloner {
 public:
  using Cloner::Cloner;

 private:
  Value clone(InstId id) override {
    static constexpr Warning kUninitializedArithmetic{"uninitialized"};
    const Inst& inst = source_[id];
    if (inst.op != Op::Uninitialized) return copy(id);
    if (std::ranges::count(reported_, inst.location.source) == 0) {
      reported_.push_back(inst.location.source);
      module_.context.diags.warn(kUninitializedArithmetic, inst.location.source,
                                 "this computes with a value that was never set, and takes it as {}", inst.imm);
    }
    return module_.constants.integer(inst.type, inst.imm);
  }

  SmallVector<SourceLoc> reported_;
};

}  // namespace

bool replace_uninitialized(ir::Module& module, ir::Function& function) {
  if (!contains(function.body, Op::Uninitialized)) return false;
  rebuild<UninitializedReplacer>(module, function);
  return true;
}

}  // namespace sheen::opt
