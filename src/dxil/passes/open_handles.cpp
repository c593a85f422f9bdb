#include "dxil/passes/passes.h"
#include "opt/cloner.h"
#include "opt/handles.h"
#include "opt/passes.h"

namespace sheen::dxil {
namespace {

class HandleOpener final : public opt::Cloner {
 public:
  using Cloner::Cloner;

 private:
  bool is_resource_value(ir::Value old) { return opt::is_resource_value(module_, source_, old); }

  ir::Value clone(ir::InstId id) override {
    const ir::Inst& inst = source_[id];
    if (inst.op == ir::Op::Handle)
      return builder_.emit(inst.op, inst.type, operands(id), {inst.flags, ir::kUnopened, inst.imm});
    if (inst.op == ir::Op::Coherent && is_resource_value(id)) return operand(id, 0);
    // What is not assigned would be stored as a null handle, which a linker takes for another resource.
    if (inst.op == ir::Op::Store && is_resource_value(source_.operand(id, 1)) && operand(id, 1).is_constant())
      return {};
    if (inst.op == ir::Op::Call) check_arguments(inst);
    if (inst.op == ir::Op::Call || inst.op == ir::Op::Store || inst.op == ir::Op::Select) return copy(id);
    ir::Values given;
    for (const ir::Value old : source_.operands(inst)) given.push_back(is_resource_value(old) ? open(old) : map(old));
    return copy(id, given);
  }

  // Any array of resources that has a size is passed as a copy.
  void check_arguments(const ir::Inst& call) {
    for (const ir::Value argument : source_.operands(call)) {
      const ir::Value root = source_.root_of(argument);
      if (!root.is_global() || module_.globals[root.global()].space != ir::Space::Resource) continue;
      module_.context.diags.error(call.location.source,
                                  "passing resources as an unsized array to another library is not supported");
    }
  }

  ir::Value open(ir::Value old) {
    ir::Flags coherence = 0;
    for (; source_.match(old, ir::Op::Coherent) != nullptr; old = source_.operand(old.inst(), 0))
      coherence |= source_[old.inst()].flags & ir::kCoherence;
    if (!old.is_inst() || !is_handle(source_[old.inst()]))
      return builder_.emit(ir::Op::Coherent, module_.type_of(source_, old), {map(old)}, {.flags = coherence});
    const ir::Inst& made = source_[old.inst()];
    return opt::remake_handle(builder_, made, operand(old.inst(), 0), coherence);
  }
};

}  // namespace

void open_handles(ir::Module& module) {
  for (ir::Function& function : module.functions) {
    if (!opt::is_defined(function)) continue;
    opt::flag_non_uniform(module, function);
    opt::rebuild<HandleOpener>(module, function);
    opt::remove_dead_code(module, function);
  }
}

}  // namespace sheen::dxil
