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
    const Inst& inst = source_[id];
    if (inst.op == Op::Uninitialized) return module_.constants.integer(inst.type, inst.imm & ~ir::kSurelyUnset);
    for (const Value operand : source_.operands(inst)) {
      if (const Inst* unset = source_.match(operand, Op::Uninitialized)) report(*unset, inst);
    }
    return copy(id);
  }

  // It fails a build only where DXC's validator is sure to refuse the shader too. That passes most divisions, and
  // arithmetic with a constant. With -Od, Sheen keeps dead arithmetic that DXC removes.
  void report(const Inst& unset, const Inst& user) {
    if (std::ranges::count(reported_, unset.location.source) != 0) return;
    reported_.push_back(unset.location.source);
    // What comes only from constants and unset values has been folded by now.
    const auto is_computed = [&](Value operand) { return !map(operand).is_constant(); };
    const Options& options = module_.context.options;
    const bool is_noticed = options.dxil.check_rules && options.optimization > 0 && user.op != Op::Div &&
                            std::ranges::any_of(source_.operands(user), is_computed);
    const bool is_refused = is_noticed && (unset.imm & ir::kSurelyUnset) != 0 &&
                            (user.op == Op::Add || user.op == Op::Sub || user.op == Op::Mul);
    module_.context.diags.warn(
        {.name = "uninitialized", .is_error = is_refused, .is_advice = !is_noticed}, unset.location.source,
        "this computes with a value that was never set, and takes it as {}", unset.imm & ~ir::kSurelyUnset);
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
